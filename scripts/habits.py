"""Shows how much a level's moves look like a person's, in games against itself."""

import argparse
from collections import Counter

from gtp import Engine, opponent

COLUMNS = "ABCDEFGHJKLMNOPQRST"
Point = tuple[int, int]


def point(vertex: str) -> Point:
    return COLUMNS.index(vertex[0]), int(vertex[1:]) - 1


def last_liberties(stones: set[Point], others: set[Point], size: int) -> set[Point]:
    """Of the chains of `stones` that are in atari."""
    found, unseen = set(), set(stones)
    while unseen:
        chain, liberties = [unseen.pop()], set()
        for x, y in chain:
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if near in unseen:
                    unseen.remove(near)
                    chain.append(near)
                elif min(near) >= 0 and max(near) < size and near not in stones | others:
                    liberties.add(near)
        if len(liberties) == 1:
            found |= liberties
    return found


def watch(engine: Engine, size: int, moves: int, tally: Counter[str]) -> None:
    engine.new_game(size)
    color, last = "B", None
    for number in range(moves):
        own, other = (
            {point(v) for v in engine.vertices(f"list_stones {c}")} for c in (color, opponent(color))
        )
        captures, rescues = last_liberties(other, own, size), last_liberties(own, other, size)
        captures &= {point(vertex) for vertex in engine.vertices(f"all_legal {color}")}
        vertex = engine.ask(f"genmove {color}")
        if vertex in ("pass", "resign"):
            return
        x, y = played = point(vertex)
        line = 1 + min(x, y, size - 1 - x, size - 1 - y)
        is_early = number < 20
        tally.update(
            {
                "first ten moves of each side": is_early,
                "  on the first two lines": is_early and line <= 2,
                "  on the first, without a capture or rescue": is_early
                and line == 1
                and played not in captures | rescues,
                "moves": 1,
                "  within two lines of the last": bool(last and max(abs(x - last[0]), abs(y - last[1])) <= 2),
                "chances to capture": bool(captures),
                "  taken": played in captures,
            }
        )
        color, last = opponent(color), played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="the command that starts tengen")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--moves", type=int, default=40, help="of each game")
    args = parser.parse_args()

    engine, tally = Engine(args.player), Counter[str]()
    for _ in range(args.games):
        watch(engine, args.size, args.moves, tally)
    for name, count in tally.items():
        print(f"{name}: {int(count)}")


if __name__ == "__main__":
    main()
