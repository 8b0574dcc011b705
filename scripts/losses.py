"""The points that the two engines of a match lose per move, by third of the game, as KataGo sees it."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean, quantiles

import judge
from gtp import Engine

RANDOM_OPENING = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katago", help="the command that starts KataGo")
    parser.add_argument("games", type=Path, nargs="+", help="saved by `tengen match --sgf-dir`")
    args = parser.parse_args()

    katago = Engine(args.katago)
    thirds: dict[str, list[list[float]]] = defaultdict(lambda: [[], [], []])
    worst: dict[str, list[float]] = defaultdict(list)
    for game in args.games:
        moves = judge.read_moves(game)
        first = "B" if "(first)]PW" in game.read_text() else "W"
        losses = judge.losses(katago, moves)
        for name in ("first", "second"):
            own = [
                n for n in range(RANDOM_OPENING, len(moves)) if (moves[n][0] == first) == (name == "first")
            ]
            worst[name].append(max(losses[n] for n in own))
            for n in own:
                thirds[name][3 * n // len(moves)].append(losses[n])
    for name, parts in thirds.items():
        print(
            f"{name}: by third {' '.join(f'{mean(part):.1f}' for part in parts)}; "
            f"99th percentile {quantiles([loss for part in parts for loss in part], n=100)[-1]:.1f}; "
            f"a game's largest {mean(worst[name]):.1f}"
        )


if __name__ == "__main__":
    main()
