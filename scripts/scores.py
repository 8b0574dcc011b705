"""Compares two engines' `final_score` on finished games, such as `tengen match --sgf-dir` saves."""

import argparse
from pathlib import Path

from gtp import Engine, black_lead


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, help="the commands that start them")
    parser.add_argument("games", type=Path, nargs="+")
    args = parser.parse_args()

    engines, agreed, same_winner = [Engine(command) for command in args.engines], 0, 0
    for game in args.games:
        for engine in engines:
            engine.ask(f"loadsgf {game}")
        first, second = (black_lead(engine.ask("final_score")) for engine in engines)
        agreed += first == second
        same_winner += (first > 0) == (second > 0)
        if first != second:
            print(f"{game}: {first:+} against {second:+}", flush=True)
    print(f"of {len(args.games)} games, the same score in {agreed} and the same winner in {same_winner}")


if __name__ == "__main__":
    main()
