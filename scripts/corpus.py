"""Checks an engine against a file of test positions, which has one JSON object on each line.

Each has `id`, `size`, `komi`, set-up stones `black` and `white`, optional `moves` such as "B E5",
and `to_move`. The checks read these further fields:

  superko   `vertex` and whether it is `legal`
  moves     the `allowed` answers, or the `forbidden` ones
  dead      the `dead` stones of a finished game, and `open` ones that may go either way
  seki      the stones that must be among those in `seki`
  cleanup   none: in a finished game, the clean-up must capture all dead stones and keep the score
  passing   none: in a finished game, the side that leads must answer a pass with a pass
"""

import argparse
import json
import re
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any

from gtp import Engine

Case = dict[str, Any]


def opponent(color: str) -> str:
    return "W" if color == "B" else "B"


def black_lead(score: str) -> float:
    """Reads a reply to `final_score`."""
    return 0.0 if score == "0" else float(score[2:]) * (1 if score[0] == "B" else -1)


def set_up(engine: Engine, case: Case) -> None:
    engine.new_game(case["size"], case["komi"])
    for pair in zip_longest(case["black"], case["white"]):
        for color, vertex in zip("BW", pair, strict=True):
            if vertex:
                engine.ask(f"play {color} {vertex}")
    for move in case.get("moves", []):
        engine.ask(f"play {move}")


def superko(engine: Engine, case: Case) -> str:
    legal = engine.ask(f"is_legal {case['to_move']} {case['vertex']}") == "1"
    return "" if legal == case["legal"] else f"legal is {legal}"


def moves(engine: Engine, case: Case) -> str:
    move = engine.ask(f"genmove {case['to_move']}").upper()
    listed = move in {vertex.upper() for vertex in case.get("allowed") or case["forbidden"]}
    return "" if listed == bool(case.get("allowed")) and move != "RESIGN" else f"played {move}"


def dead(engine: Engine, case: Case) -> str:
    engine.ask(f"play {case['to_move']} pass")
    engine.ask(f"play {opponent(case['to_move'])} pass")
    wrong = (engine.vertices("final_status_list dead") ^ set(case["dead"])) - set(case["open"])
    return " ".join(sorted(wrong))


def seki(engine: Engine, case: Case) -> str:
    return " ".join(sorted(set(case["seki"]) - engine.vertices("final_status_list seki")))


def cleanup(engine: Engine, case: Case) -> str:
    before = black_lead(engine.ask("final_score"))
    neutral = int(re.findall(r"neutral: (\d+)", engine.ask("tengen-count"))[0])
    color, passes = case["to_move"], 0
    for _ in range(3 * case["size"] ** 2):
        move = engine.ask(f"kgs-genmove_cleanup {color}")
        if move == "resign":
            return "resigned; this check needs --no-resign"
        passes = passes + 1 if move == "pass" else 0
        color = opponent(color)
        if passes == 2:
            left, after = engine.ask("final_status_list dead"), black_lead(engine.ask("final_score"))
            kept = not left and abs(after - before) <= neutral
            return "" if kept else f"{before:+} became {after:+}, {neutral} neutral, dead {left!r}"
    return "did not end"


def passing(engine: Engine, case: Case) -> str:
    score = engine.ask("final_score")
    if score == "0":
        return ""
    engine.ask(f"play {opponent(score[0])} pass")
    move = engine.ask(f"genmove {score[0]}")
    return "" if move == "pass" else f"played {move} at {score}"


# Each check returns what went wrong, or an empty string.
CHECKS: dict[str, Callable[[Engine, Case], str]] = {
    check.__name__: check for check in (superko, moves, dead, seki, cleanup, passing)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("file", type=Path)
    parser.add_argument("engine", help="the command that starts the engine")
    parser.add_argument("--size", type=int, help="only positions of this size")
    args = parser.parse_args()

    engine = Engine(args.engine)
    results: dict[int, list[tuple[bool, float, float]]] = defaultdict(list)
    for case in map(json.loads, args.file.read_text().splitlines()):
        if args.size in (None, case["size"]):
            set_up(engine, case)
            started, cpu_before = time.monotonic(), float(engine.ask("cputime"))
            miss = CHECKS[args.check](engine, case)
            seconds, cpu_seconds = time.monotonic() - started, float(engine.ask("cputime")) - cpu_before
            results[case["size"]].append((not miss, seconds, cpu_seconds))
            if miss:
                print(f"{case['id']}: {miss}", flush=True)
    for size, rows in sorted(results.items()):
        right, wall, cpu = zip(*rows, strict=True)
        slowest = f"slowest {max(wall):.2f} s, {max(cpu):.2f} s of CPU time"
        print(f"{size}x{size}: {sum(right)} of {len(rows)} right, {slowest}")


if __name__ == "__main__":
    main()
