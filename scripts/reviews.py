"""Measures `tengen review`: how many mistakes get a reason, and how far two seeds agree on the top five.

usage: reviews.py TENGEN GAME.sgf...
"""

import json
import resource
import subprocess
import sys
from collections import Counter
from typing import Any

TOP = 5


def review(binary: str, game: str, seed: int) -> tuple[Any, float]:
    """The review on one thread, and the processor's seconds for it."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    flags = ["--json", "--mistakes", str(TOP), "--threads", "1", "--seed", str(seed)]
    output = subprocess.run([binary, "review", game, *flags], capture_output=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    binary, *games = sys.argv[1:]
    causes: Counter[str] = Counter()
    explained = listed = 0
    for game in games:
        (first, seconds), (second, _) = review(binary, game, 1), review(binary, game, 2)
        numbers = [{mistake["number"] for mistake in run["mistakes"]} for run in (first, second)]
        print(
            f"{game}: {len(numbers[0] & numbers[1])} of {len(numbers[0])} shared, {seconds:.1f} s", flush=True
        )
        for mistake in first["mistakes"]:
            listed += 1
            explained += bool(mistake["causes"])
            causes.update(mistake["causes"])
    print(f"{explained} of {listed} mistakes have a reason: {dict(causes.most_common())}")


if __name__ == "__main__":
    main()
