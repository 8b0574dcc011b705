"""Plays 9x9 games against the wall clock, and reports losses on time and the share of time used.

The clock is `absolute MAIN`, `canadian MAIN PERIOD STONES` or `byoyomi MAIN PERIOD PERIODS`.
Every second pair of games goes without `time_left`.
"""

import argparse
import time

from gtp import Engine, opponent


class Clock:
    def __init__(self, setting: str) -> None:
        self.system, *numbers = setting.split()
        self.main, self.full_period, self.full_count = [*map(int, numbers), 0, 0][:3]
        self.left, self.count = float(self.main), 0
        self.granted, self.used, self.closest = float(self.main), 0.0, float("inf")

    def spend(self, seconds: float) -> bool:
        """Returns whether the move was in time. Using up a Japanese period counts as late."""
        self.used += seconds
        self.left -= seconds
        if self.left < 0 and self.count == 0 and self.full_count > 0:
            self.next_period(self.left)
        if self.count > 0 or self.full_count == 0:
            self.closest = min(self.closest, self.left)
        in_time = self.left >= 0
        if self.count > 0 and (self.system == "byoyomi" or self.count == 1):
            self.next_period(0)
        elif self.count > 0:
            self.count -= 1
        return in_time

    def next_period(self, carried: float) -> None:
        self.left, self.count = self.full_period + carried, self.full_count
        self.granted += self.full_period


def play(engine: Engine, other: Engine, color: str, setting: str, tell_time: bool) -> Clock:
    clock, mover, passes = Clock(setting), "B", 0
    engine.ask(f"kgs-time_settings {setting}")
    for player in (engine, other):
        player.new_game()
    while passes < 2:
        if mover == color and tell_time:
            engine.ask(f"time_left {color} {int(clock.left)} {clock.count}")
        started = time.monotonic()
        move = (engine if mover == color else other).ask(f"genmove {mover}").lower()
        if mover == color and not clock.spend(time.monotonic() - started) or move == "resign":
            break
        (other if mover == color else engine).ask(f"play {mover} {move}")
        mover, passes = opponent(mover), passes + 1 if move == "pass" else 0
    return clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command that starts the engine on the clock")
    parser.add_argument("opponent", help="the command that starts its opponent, which has none")
    parser.add_argument("clock")
    parser.add_argument("--games", type=int, default=20)
    args = parser.parse_args()

    engine, other = Engine(args.engine), Engine(args.opponent)
    clocks = [play(engine, other, "BW"[game % 2], args.clock, game % 4 < 2) for game in range(args.games)]
    shares = [clock.used / clock.granted for clock in clocks]
    print(
        f"{args.clock}: {sum(clock.closest < 0 for clock in clocks)} of {len(clocks)} lost on time; "
        f"closest call {min(clock.closest for clock in clocks):.2f} s; "
        f"time used {sum(shares) / len(shares):.0%}, at least {min(shares):.0%}"
    )


if __name__ == "__main__":
    main()
