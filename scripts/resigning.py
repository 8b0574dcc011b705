"""Lets tengen play itself to the end, and checks the moments at which it would have resigned."""

import argparse
import re
import tempfile
from pathlib import Path

from gtp import Engine, black_lead, opponent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", help="the command that starts tengen, with a level and a budget")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()

    given_up = comebacks = routs = routs_given_up = 0
    for game in range(args.games):
        with tempfile.NamedTemporaryFile("w") as log:
            engine = Engine(f"env RUST_LOG=info {args.tengen} --no-resign --seed {game}", log)
            # A first stone anywhere above the edge varies the games, and makes some one-sided.
            engine.ask(f"play B {'BCDEFGH'[game % 7]}{2 + game // 7 % 7}")
            color, passes = "W", 0
            while passes < 2:
                passes = passes + 1 if engine.ask(f"genmove {color}") == "pass" else 0
                color = opponent(color)
            lead = black_lead(engine.ask("final_score"))
            engine.ask("quit")
            lost = re.findall(r"(black|white) is lost", Path(log.name).read_text())
        loser = "white" if lead > 0 else "black"
        given_up += bool(lost)
        comebacks += bool(lost) and lost[0] != loser
        routs += abs(lead) > 15
        routs_given_up += abs(lead) > 15 and loser in lost
    print(
        f"of {args.games} games, {given_up} would have been resigned, {comebacks} of them by the winner; "
        f"{routs_given_up} of the {routs} lost by over 15 points"
    )


if __name__ == "__main__":
    main()
