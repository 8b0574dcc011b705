"""Plays matches between levels and other engines, and fits ratings to all results so far.

A pairing is FIRST:SECOND:GAMES. A player is a tengen level or rating, or a name given with --engine.
Results are added to a file, one match a line: first, second, wins of the first, wins of the second.
"""

import argparse
import math
import re
import subprocess
from pathlib import Path

Result = tuple[str, str, float, float]
PER_LOGIT = 400 / math.log(10)


def play(tengen: str, commands: list[str], games: str, seed: int) -> tuple[str, str]:
    arguments = [tengen, "match", *commands, "--games", games, "--seed", str(seed)]
    summary = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    wins, losses = re.findall(r"(\d+) wins, (\d+) losses", summary)[0]
    if int(wins) + int(losses) != int(games):
        print(summary)
    return wins, losses


def invert(matrix: list[list[float]]) -> list[list[float]]:
    """Needs no pivoting, as the matrix is positive definite."""
    rows = [row + [float(i == j) for j in range(len(matrix))] for i, row in enumerate(matrix)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[value - row[i] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[len(matrix) :] for row in rows]


def fit(results: list[Result], anchor: str) -> dict[str, tuple[float, float]]:
    """Each player's distance from the anchor and its 95% margin, by maximum likelihood."""
    names = sorted({name for result in results for name in result[:2]})
    linked = {anchor}
    for _ in names:
        linked |= {name for result in results if linked & {*result[:2]} for name in result[:2]}
    if apart := set(names) - linked:
        raise SystemExit(f"no games link {', '.join(sorted(apart))} to {anchor}")
    logits = [0.0] * len(names)
    for _ in range(50):
        slope, curvature = [0.0] * len(names), [[0.0] * len(names) for _ in names]
        curvature[names.index(anchor)][names.index(anchor)] = 1e9
        for first, second, wins, losses in results:
            # A tenth of a game each way keeps a clean sweep finite.
            a, b, games = names.index(first), names.index(second), wins + losses + 0.2
            expected = 1 / (1 + math.exp(logits[b] - logits[a]))
            for own, other, sign in ((a, b, 1), (b, a, -1)):
                slope[own] += sign * (wins + 0.1 - games * expected)
                curvature[own][own] += games * expected * (1 - expected)
                curvature[own][other] -= games * expected * (1 - expected)
        covariance = invert(curvature)
        for i, row in enumerate(covariance):
            logits[i] += sum(value * by for value, by in zip(row, slope, strict=True)) / 2
    return {
        name: (PER_LOGIT * logits[i], 1.96 * PER_LOGIT * math.sqrt(covariance[i][i]))
        for i, name in enumerate(names)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("pairings", nargs="*")
    parser.add_argument("--tengen", default="tengen", help="the tengen binary")
    parser.add_argument("--engine", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--anchor", default="gnugo=1800", metavar="NAME=RATING")
    args = parser.parse_args()

    others = dict(engine.split("=", 1) for engine in args.engine)
    args.results.touch()
    for pairing in args.pairings:
        *players, games = pairing.split(":")
        commands = [others.get(name, f"{args.tengen} --threads 1 --level {name}") for name in players]
        score = play(args.tengen, commands, games, seed=args.results.stat().st_size)
        with args.results.open("a") as file:
            for stream in (file, None):
                print(*players, *score, file=stream, flush=True)

    lines = map(str.split, args.results.read_text().splitlines())
    results = [(first, second, float(wins), float(losses)) for first, second, wins, losses in lines]
    anchor, rating = args.anchor.split("=")
    print(f"{sum(wins + losses for _, _, wins, losses in results):.0f} games")
    for name, (distance, margin) in sorted(fit(results, anchor).items(), key=lambda item: item[1]):
        print(f"{name:>10} {float(rating) + distance:6.0f} ± {margin:.0f}")


if __name__ == "__main__":
    main()
