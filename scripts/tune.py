"""Tunes the constants of `src/search/tuning.rs` together, by playing `tengen match`.

The method is SPSA, simultaneous perturbation stochastic approximation. For each pair of games, every
constant is raised by one step for a random side and lowered for the other. The constants then drift
towards the winner's values. Run it again with the same journal to resume.
"""

import argparse
import json
import math
import random
import re
import shlex
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple


class Constant(NamedTuple):
    name: str
    start: float
    # A good step costs about 10 Elo when it is taken away from the best value.
    step: float
    low: float = 0
    high: float = math.inf

    @staticmethod
    def parse(text: str) -> "Constant":
        name, numbers = text.split("=")
        return Constant(name, *map(float, numbers.split(":")))

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)


class Tuner:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.lock = args, threading.Lock()
        self.constants: list[Constant] = args.constants
        self.values = {constant.name: constant.start for constant in self.constants}
        self.done: set[int] = set()
        for line in args.journal.read_text().splitlines() if args.journal.exists() else []:
            self.learn(**json.loads(line))

    def learn(self, pair: int, signs: dict[str, int], lead: int, **_: object) -> None:
        self.done.add(pair)
        for each in self.constants:
            drift = self.args.rate * lead * signs.get(each.name, 0) * each.step
            self.values[each.name] = each.clamp(self.values[each.name] + drift)

    def setting(self, signs: dict[str, int], side: int) -> str:
        def value(each: Constant) -> float:
            return each.clamp(self.values[each.name] + side * signs.get(each.name, 0) * each.step)

        return ",".join(f"{each.name}={value(each):.3f}" for each in self.constants)

    def play(self, pair: int, opening: Path) -> None:
        rng = random.Random(pair)
        signs = {constant.name: rng.choice((-1, 1)) for constant in self.constants}
        settings = [self.setting(signs, side) for side in (1, -1)]
        engines = [f"env TENGEN_TUNING={setting} {self.args.tengen}" for setting in settings]
        runner = [shlex.split(self.args.tengen)[0], "match", *engines, "--games=2", f"--openings={opening}"]
        match = subprocess.run([*runner, f"--size={self.args.size}"], capture_output=True, text=True)
        score = re.search(r"(\d+) wins?, (\d+) loss", match.stdout)
        if match.returncode or not score:
            raise SystemExit(match.stderr)
        lead = int(score[1]) - int(score[2])
        with self.lock, self.args.journal.open("a") as journal:
            print(
                json.dumps({"pair": pair, "signs": signs, "lead": lead, "settings": settings}), file=journal
            )
            self.learn(pair, signs, lead)
            print(f"{len(self.done)} pairs: {self.setting({}, 0)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tengen", help="the command, with its flags, of a build with the feature `tuning`")
    add("constants", type=Constant.parse, nargs="+", metavar="NAME=START:STEP[:LOW:HIGH]")
    add("--openings", type=Path, required=True, help="a folder from openings.py")
    add("--journal", type=Path, required=True)
    add("--pairs", type=int, default=1000)
    add("--size", type=int, default=9)
    add("--jobs", type=int, default=1)
    add("--rate", type=float, default=0.012, help="the steps that a constant drifts for each game won")
    args = parser.parse_args()

    tuner, openings = Tuner(args), sorted(args.openings.glob("*.sgf"))
    if not openings:
        parser.error(f"{args.openings} has no .sgf files")
    pairs = [pair for pair in range(args.pairs) if pair not in tuner.done]
    with ThreadPoolExecutor(args.jobs) as threads:
        list(threads.map(lambda pair: tuner.play(pair, openings[pair % len(openings)]), pairs))
    print(tuner.setting({}, 0))


if __name__ == "__main__":
    main()
