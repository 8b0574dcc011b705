"""Writes openings that tengen finds even, for `tengen match --openings`.

A lopsided opening is won by the same colour in both of its games, and tells nothing about the engines.
"""

import argparse
import random
import re
from pathlib import Path

from gtp import Engine

COLUMNS = "ABCDEFGHJKLMNOPQRST"
# Moves are drawn from the policy raised to this power, which flattens it so that the openings differ.
FLATNESS = 0.45


def look(engine: Engine, size: int) -> tuple[float, list[float]]:
    """Returns the network's win rate for White, and its policy row by row from the top left."""
    words = engine.ask("kata-raw-nn 0").split()
    policy = words[words.index("policy") + 1 :][: size * size]
    return float(words[words.index("whiteWin") + 1]), [0 if word == "NAN" else float(word) for word in policy]


def searched_win(engine: Engine, color: str) -> float:
    found = re.search(r"winrate (\S+)", engine.ask(f"kata-genmove_analyze {color} 1000"))
    assert found
    return float(found[1])


def draw(engine: Engine, size: int, moves: int, rng: random.Random) -> list[tuple[int, int]]:
    """Plays a random opening, and returns the row and the column of each move."""
    engine.ask("clear_board")
    played = []
    for number in range(moves):
        weights = [prior**FLATNESS * (prior > 0.002) for prior in look(engine, size)[1]]
        row, column = divmod(rng.choices(range(size * size), weights)[0], size)
        engine.ask(f"play {'BW'[number % 2]} {COLUMNS[column]}{size - row}")
        played.append((row, column))
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", help="its command, such as 'tengen --threads 1 --playouts 60'")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--moves", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    engine, rng, found = Engine(args.tengen), random.Random(args.seed), set[str]()
    engine.ask(f"boardsize {args.size}")
    args.folder.mkdir(parents=True, exist_ok=True)
    while len(found) < args.count:
        played = draw(engine, args.size, args.moves, rng)
        if (
            abs(look(engine, args.size)[0] - 0.5) < 0.15
            and abs(searched_win(engine, "BW"[args.moves % 2]) - 0.5) < 0.1
        ):
            moves = "".join(
                f";{'BW'[number % 2]}[{chr(97 + column)}{chr(97 + row)}]"
                for number, (row, column) in enumerate(played)
            )
            found.add(moves)
            (args.folder / f"{len(found):05}.sgf").write_text(f"(;GM[1]SZ[{args.size}]KM[7.5]{moves})\n")
    engine.close()


if __name__ == "__main__":
    main()
