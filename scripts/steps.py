"""Measures the Elo between each tengen and the next, on 9x9, in a fraction of the time of a match.

A game ends when a player first passes or finds the board settled, as the checks of the ending cost more
than all moves before. A clock cuts the first such check short. A short search by the judge then says who
has won.
"""

import argparse
import itertools
import math
import random
import re

from gtp import Engine, opponent

OWN_CHOICES = ("search's choice", "on purpose")
OPENINGS = [column + row for column in "CDEFG" for row in "34567"]


def lead(judge: Engine, color: str) -> float:
    """For `color`, who is to move."""
    assert judge.process.stdin and judge.process.stdout
    print(f"kata-analyze {color} 1", file=judge.process.stdin, flush=True)
    while not (found := re.search(r"scoreLead (\S+)", judge.process.stdout.readline())):
        pass
    print(file=judge.process.stdin, flush=True)
    while judge.process.stdout.readline().strip():
        pass
    return float(found[1])


def black_wins(players: dict[str, Engine], judge: Engine, opening: list[str]) -> bool:
    engines = [*players.values(), judge]
    for engine in engines:
        engine.new_game()
        engine.ask(f"play B {opening[0]}")
        engine.ask(f"play W {opening[1]}")
    for engine in players.values():
        engine.ask("kata-time_settings byoyomi 0 0.25 1")
    color = "B"
    while (move := players[color].ask(f"genmove {color}")) != "pass":
        _, _, reason = players[color].ask("gomill-explain_last_move").partition(", as ")
        if reason and not any(choice in reason for choice in OWN_CHOICES):
            break
        for engine in (players[opponent(color)], judge):
            engine.ask(f"play {color} {move}")
        color = opponent(color)
    return (lead(judge, color) > 0) == (color == "B")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judge", help="the command that starts the tengen that judges")
    parser.add_argument("players", nargs="+", help="the commands that start the players, weakest first")
    parser.add_argument("--pairs", type=int, default=50, help="the openings, each played with both colours")
    args = parser.parse_args()

    judge = Engine(f"{args.judge} --no-resign")
    for commands in itertools.pairwise(args.players):
        weak, strong = (Engine(f"{command} --no-resign") for command in commands)
        wins, games = 0, 2 * args.pairs
        for _ in range(args.pairs):
            opening = random.sample(OPENINGS, 2)
            wins += black_wins({"B": strong, "W": weak}, judge, opening)
            wins += not black_wins({"B": weak, "W": strong}, judge, opening)
        won, lost = wins + 0.5, games - wins + 0.5
        elo, margin = 400 * math.log10(won / lost), 1.96 * 400 / math.log(10) * math.sqrt(1 / won + 1 / lost)
        print(
            f"{commands[1]}: {wins} of {games} against the one before, {elo:+.0f} ± {margin:.0f}", flush=True
        )
        for engine in (weak, strong):
            engine.ask("quit")


if __name__ == "__main__":
    main()
