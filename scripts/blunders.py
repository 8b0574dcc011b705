"""Plants one blunder in each of some games, and checks that `tengen review` finds it.

tengen plays both sides. At a random move, a random stone is played instead that loses at least ten
points by a search of KataGo's, and the game goes on from there.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import tempfile
import time

import judge
from gtp import Engine, opponent

BLUNDER = 10


def searched_lead(katago: Engine, color: str) -> float:
    """For `color`, who is to move."""
    return float(re.findall(r"scoreLead (\S+)", katago.ask(f"kata-search_analyze {color} 1000"))[0])


def find_blunder(katago: Engine, color: str, points: list[str]) -> str | None:
    sign = 1 if color == "B" else -1
    glance = sign * judge.black_lead(katago)
    for point in points:
        katago.ask(f"play {color} {point}")
        suspect = glance - sign * judge.black_lead(katago) >= BLUNDER
        after = -searched_lead(katago, opponent(color)) if suspect else None
        katago.ask("undo")
        if after is not None and searched_lead(katago, color) - after >= BLUNDER:
            return point
    return None


def play(player: Engine, katago: Engine, rng: random.Random) -> int | None:
    """Returns the number of the planted move."""
    for engine in (player, katago):
        engine.new_game()
    color, passes, number, planted, earliest = "B", 0, 0, None, rng.randint(6, 40)
    while passes < 2:
        number += 1
        move = rng.choice("CDEFG") + rng.choice("34567") if number == 1 else None
        if planted is None and number >= earliest:
            points = sorted(player.vertices(f"all_legal {color}"))
            move = find_blunder(katago, color, rng.sample(points, min(3, len(points))))
            planted = number if move else None
        if move:
            player.ask(f"play {color} {move}")
        move = move or player.ask(f"genmove {color}")
        katago.ask(f"play {color} {move}")
        color, passes = opponent(color), passes + 1 if move == "pass" else 0
    return planted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("review", help="the command that reviews a game, without the file")
    parser.add_argument("player", help="the command that starts the tengen that plays the games")
    parser.add_argument("katago", help="the command that starts KataGo")
    parser.add_argument("--games", type=int, default=50)
    args = parser.parse_args()

    player, katago, rng = Engine(f"{args.player} --no-resign"), Engine(args.katago), random.Random(1)
    found = 0
    for game in range(1, args.games + 1):
        while (planted := play(player, katago, rng)) is None:
            pass
        with tempfile.TemporaryDirectory() as folder:
            player.ask(f"printsgf {folder}/game.sgf")
            started = time.monotonic()
            command = [*shlex.split(args.review), "--json", f"{folder}/game.sgf"]
            review = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        top = {mistake["number"]: mistake["points_lost"] for mistake in review["mistakes"][:3]}
        found += planted in top
        print(f"{found} of {game}: move {planted}, top {top}, {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
