"""Plays games to the end, and checks the moments at which tengen would have resigned."""

import argparse
import re
import tempfile
from pathlib import Path

from gtp import Engine, black_lead, opponent


def play(engines: dict[str, Engine], game: int) -> float:
    """A first stone anywhere above the edge varies the games, and makes some one-sided."""
    color, passes = "W", 0
    for engine in engines.values():
        engine.ask(f"play B {'BCDEFGH'[game // 2 % 7]}{2 + game // 2 * 3 // 7 % 7}")
    while passes < 2:
        move = engines[color].ask(f"genmove {color}")
        engines[opponent(color)].ask(f"play {color} {move}")
        color, passes = opponent(color), passes + 1 if move == "pass" else 0
    return black_lead(engines["B"].ask("final_score"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", nargs=2, help="the commands that start the two sides, with their levels")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()

    wins = given_up = comebacks = routs = routs_given_up = 0
    for game in range(args.games):
        colors = "BW" if game % 2 == 0 else "WB"
        with tempfile.NamedTemporaryFile("a") as log:
            engines = {
                color: Engine(f"env RUST_LOG=info {command} --no-resign --seed {game}", log)
                for color, command in zip(colors, args.tengen, strict=True)
            }
            lead = play(engines, game)
            for engine in engines.values():
                engine.ask("quit")
            lost = {name[0].upper() for name in re.findall(r"(\w+) is lost", Path(log.name).read_text())}
        winner = "B" if lead > 0 else "W"
        wins += winner == colors[0]
        given_up += bool(lost)
        comebacks += winner in lost
        routs += abs(lead) > 15
        routs_given_up += abs(lead) > 15 and opponent(winner) in lost
        print(
            f"{game + 1} games, {wins} won by the first; {given_up} would have been resigned, "
            f"{comebacks} of them by the winner; {routs_given_up} of the {routs} lost by over 15 points",
            flush=True,
        )


if __name__ == "__main__":
    main()
