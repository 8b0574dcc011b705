"""A GTP engine that plays random legal moves outside its own eyes. Its argument starts tengen."""

import random
import sys

from gtp import Engine, Refused

COLUMNS = "ABCDEFGHJKLMNOPQRST"


def choose(rules: Engine, color: str, size: int) -> str:
    own = {(COLUMNS.index(stone[0]), int(stone[1:]) - 1) for stone in rules.vertices(f"list_stones {color}")}

    def is_eye(vertex: str) -> bool:
        x, y = COLUMNS.index(vertex[0]), int(vertex[1:]) - 1
        neighbors = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        return all(point in own for point in neighbors if min(point) >= 0 and max(point) < size)

    return random.choice(
        [v for v in sorted(rules.vertices(f"all_legal {color}")) if not is_eye(v)] or ["pass"]
    )


def main() -> None:
    rules, size = Engine(sys.argv[1]), 9
    random.seed(1)
    for line in sys.stdin:
        name, *arguments = line.split()
        try:
            if name in ("genmove", "kgs-genmove_cleanup"):
                reply = choose(rules, arguments[0], size)
                rules.ask(f"play {arguments[0]} {reply}")
            else:
                reply = "random" if name == "name" else rules.ask(line.strip())
                size = int(arguments[0]) if name == "boardsize" else size
            print(f"= {reply}\n", flush=True)
        except Refused as refusal:
            print(f"? {refusal}\n", flush=True)


if __name__ == "__main__":
    main()
