"""Plays random games, and compares two engines' `all_legal` before every move."""

import argparse
import random

from gtp import Engine, opponent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, help="the commands that start them")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()

    engines, rng, compared = [Engine(command) for command in args.engines], random.Random(1), 0
    for game in range(args.games):
        size, color = (2, 3, 4, 5, 7, 9, 9, 9, 13, 19)[game % 10], "B"
        for engine in engines:
            engine.new_game(size)
        for _ in range(min(400, 8 * size * size)):
            first, second = (engine.vertices(f"all_legal {color}") for engine in engines)
            if first != second:
                raise SystemExit(f"{color} at {first ^ second} in {engines[0].ask('printsgf')}")
            move = rng.choice([*sorted(first), "pass"])
            for engine in engines:
                engine.ask(f"play {color} {move}")
            color, compared = opponent(color), compared + 1
    print(f"agreed on {compared} positions in {args.games} games")


if __name__ == "__main__":
    main()
