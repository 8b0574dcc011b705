"""How many points more tengen's moves lose when it is far ahead or behind, as KataGo sees it.

tengen plays even games, and is asked about their positions again with the komi moved. KataGo values each
answer at the even komi, where its lead is most exact. Equal moves cancel, and with them most of the noise.
"""

import argparse
import random
from collections.abc import Iterator
from statistics import mean, stdev

import judge
from gtp import Engine

KOMI = 7.5
# Points that the mover is given.
GIFTS = (-40, -15, 0, 15, 40)
# A position is even if KataGo's lead is within this.
EVEN = 6


def set_up(engine: Engine, size: int, komi: float, moves: list[judge.Move]) -> None:
    engine.new_game(size, komi)
    for color, vertex in moves:
        engine.ask(f"play {color} {vertex}")


def positions(tengen: Engine, size: int, rng: random.Random) -> Iterator[list[judge.Move]]:
    """One in five, from games that begin with two random moves."""
    inner = [f"{column}{row}" for column in "CDEFGHJKLMNOPQR"[: size - 4] for row in range(3, size - 1)]
    while True:
        moves = list(zip("BW", rng.sample(inner, 2), strict=True))
        while moves[-1][1].lower() not in ("pass", "resign") and len(moves) < size * size * 0.6:
            if rng.random() < 0.2:
                yield moves
            set_up(tengen, size, KOMI, moves)
            color = "BW"[len(moves) % 2]
            moves = [*moves, (color, tengen.ask(f"genmove {color}"))]


def losses(tengen: Engine, katago: Engine, size: int, moves: list[judge.Move]) -> list[float]:
    """For each gift, against the move that was played at the even komi."""
    color, sign = ("B", 1) if len(moves) % 2 == 0 else ("W", -1)

    def answer(gift: int) -> str:
        set_up(tengen, size, KOMI - sign * gift, moves)
        return tengen.ask(f"reg_genmove {color}")

    def worth(vertex: str) -> float:
        set_up(katago, size, KOMI, [*moves, (color, vertex)])
        return sign * judge.black_lead(katago)

    answers = {gift: answer(gift) for gift in GIFTS}
    different = set(answers.values())
    leads = {vertex: worth(vertex) if len(different) > 1 else 0 for vertex in different}
    return [leads[answers[0]] - leads[answers[gift]] for gift in GIFTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tengen", help="its command, such as 'tengen --threads 1 --playouts 200 --seed 1'")
    parser.add_argument("katago", help="the command that starts KataGo")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--size", type=int, choices=(9, 13, 19), default=9)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.positions < 2:
        parser.error("--positions must be 2 or more")

    tengen, katago = Engine(args.tengen), Engine(args.katago)
    rows: list[list[float]] = []
    for moves in positions(tengen, args.size, random.Random(args.seed)):
        set_up(katago, args.size, KOMI, moves)
        if abs(judge.black_lead(katago)) <= EVEN:
            rows.append(losses(tengen, katago, args.size, moves))
        if len(rows) == args.positions:
            break
    for gift, lost in zip(GIFTS, zip(*rows, strict=True), strict=True):
        if gift:
            margin, blunders = 1.96 * stdev(lost) / len(lost) ** 0.5, sum(loss > 5 for loss in lost)
            print(
                f"{gift:+} points: {mean(lost):.2f} ± {margin:.2f} more a move; {blunders} lose over 5 more"
            )
    tengen.close()
    katago.close()


if __name__ == "__main__":
    main()
