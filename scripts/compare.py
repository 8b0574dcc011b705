#!/usr/bin/env python3
"""Compares tengen with a real KataGo on the same network. Both are started with the same arguments.

    compare.py answers --tengen CMD --katago CMD --model FILE [--cache FILE]
    compare.py speed   --tengen CMD --katago CMD --model FILE [--threads N]

`answers` asks both for `kata-raw-nn` on seeded positions, and exits with 1 if they differ by more than
rounding to 8 bits explains. `speed` measures visits a second, start-up time and peak memory, so run it on an
idle machine. A command names the program without a subcommand, as in "env TENGEN_KERNEL=avx2 tengen".
"""

import argparse
import json
import math
import os
import random
import re
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from gtp import Engine

SIZES = (9, 13, 19)
RULES_AND_KOMI = (("chinese", 7.5), ("japanese", 6.5), ("tromp-taylor", 7.0), ("aga", 5.5))
POSITIONS_PER_GAME = 5
OPPONENT = {"B": "W", "W": "B"}
COLUMNS = "ABCDEFGHJKLMNOPQRST"
# The most that the mean policy KL and the rms errors of the win rate and the lead may be.
LIMITS = {"policy KL": 0.005, "whiteWin": 0.02, "whiteLead": 0.4}

Move = tuple[str, str]


class Case(TypedDict):
    """The commands that set up a position, the symmetry to see it through, and KataGo's answer."""

    commands: list[str]
    symmetry: int
    answer: str


def start(program: str, mode: str, options: argparse.Namespace, **settings: object) -> Engine:
    """Starts either engine with KataGo's command line."""
    settings |= {"rules": "chinese", "logAllGTPCommunication": "false", "logSearchInfo": "false"}
    settings |= {"logToStderr": "false", "numAnalysisThreads": 1, "nnCacheSizePowerOfTwo": 17}
    for name in ("numSearchThreads", "numEigenThreadsPerModel", "nnMaxBatchSize"):
        settings[name] = options.threads
    options.config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
    arguments = [mode, "-model", options.model, "-config", str(options.config)]
    arguments += ["-human-model", options.human_model] if options.human_model else []
    arguments += ["-override-config", options.settings] if options.settings else []
    return Engine(f"{program} {shlex.join(arguments)}")


def parse(answer: str) -> dict[str, list[float]]:
    """Reads a reply to `kata-raw-nn`. The pass becomes the last entry of the policy."""
    fields: dict[str, list[float]] = {}
    for word in answer.replace("policyPass", "").split():
        if word[0].islower():
            numbers = fields[word] = []
        else:
            numbers.append(float(word))
    return fields


def play_by_policy(engine: Engine, size: int, color: str, rng: random.Random) -> Iterator[Move]:
    """Plays moves that are drawn from the network's policy, and yields each. It never passes."""
    while True:
        policy = parse(engine.ask("kata-raw-nn 0"))["policy"][:-1]
        weights = [0.0 if math.isnan(prior) else prior + 1e-9 for prior in policy]
        row, column = divmod(rng.choices(range(size * size), weights)[0], size)
        vertex = f"{COLUMNS[column]}{size - row}"
        engine.ask(f"play {color} {vertex}")
        yield color, vertex
        color = OPPONENT[color]


def new_cases(katago: Engine, count: int, rng: random.Random) -> list[Case]:
    """Takes positions from all stages of games that cycle through the sizes and the rules."""
    cases: list[Case] = []
    for game in range(math.ceil(count / POSITIONS_PER_GAME)):
        size, (rules, komi) = SIZES[game % len(SIZES)], RULES_AND_KOMI[game % len(RULES_AND_KOMI)]
        has_handicap = game % 5 == 1
        commands = [f"boardsize {size}", "clear_board", f"kata-set-rules {rules}"]
        commands.append(f"komi {0.5 if has_handicap else komi}")
        for command in commands:
            katago.ask(command)
        if has_handicap:
            commands.append("set_free_handicap " + katago.ask(f"fixed_handicap {rng.randint(2, 4)}"))
        moves, played = play_by_policy(katago, size, "W" if has_handicap else "B", rng), 0
        for turn in sorted(rng.sample(range(size * size * 3 // 4), POSITIONS_PER_GAME)):
            commands += ["play " + " ".join(next(moves)) for _ in range(turn - played)]
            played = turn
            cases.append({"commands": list(commands), "symmetry": len(cases) % 8, "answer": ""})
    return cases[:count]


def answer(engine: Engine, case: Case, options: argparse.Namespace) -> str:
    for command in case["commands"]:
        engine.ask(command)
    return engine.ask(f"{'kata-raw-human-nn' if options.human_model else 'kata-raw-nn'} {case['symmetry']}")


def read_cache(path: Path, count: int) -> list[Case]:
    cases: list[Case] = json.loads(path.read_text())
    return cases[:count]


def katagos_cases(options: argparse.Namespace) -> list[Case]:
    """The positions with KataGo's answers, from the cache if there is one."""
    if options.cache and options.cache.exists():
        return read_cache(options.cache, options.positions)
    katago = start(options.katago, "gtp", options)
    if options.positions_from:
        cases = read_cache(options.positions_from, options.positions)
    else:
        cases = new_cases(katago, options.positions, random.Random(options.seed))
    # KataGo loads its network again whenever the size changes.
    for case in sorted(cases, key=lambda case: case["commands"][0]):
        case["answer"] = answer(katago, case, options)
    katago.close()
    if options.cache:
        options.cache.write_text(json.dumps(cases))
    return cases


def divergence(theirs: list[float], ours: list[float]) -> float:
    """The KL divergence of our policy from theirs. A prior that prints as 0 counts as half the last digit."""
    return sum(p * math.log(p / (q if q > 0 else 5e-7)) for p, q in zip(theirs, ours, strict=True) if p > 0)


def compare_answers(options: argparse.Namespace) -> bool:
    cases = katagos_cases(options)
    if not options.tengen:
        return True
    tengen = start(options.tengen, "gtp", options)
    pairs = [(parse(case["answer"]), parse(answer(tengen, case, options))) for case in cases]
    tengen.close()
    if any(list(theirs) != list(ours) for theirs, ours in pairs):
        sys.exit("the replies do not have the same fields")
    divergences = [divergence(theirs["policy"], ours["policy"]) for theirs, ours in pairs]
    errors = {"policy KL": statistics.fmean(divergences)}
    for name in (name for name in pairs[0][0] if name not in ("symmetry", "policy")):
        gaps = [a - b for theirs, ours in pairs for a, b in zip(theirs[name], ours[name], strict=True)]
        errors[name] = math.sqrt(statistics.fmean(gap**2 for gap in gaps))
    illegal = [[[math.isnan(prior) for prior in reply["policy"]] for reply in pair] for pair in pairs]
    disputed = sum(theirs != ours for theirs, ours in illegal)
    print(f"{len(pairs)} positions, {disputed} with other legal moves. The mean KL, and rms errors:")
    for name, error in errors.items():
        print(f"{name:22} {error:12.6f}" + (f"  (limit {LIMITS[name]})" if name in LIMITS else ""))
    worst = divergences.index(max(divergences))
    print(f"The largest KL is {divergences[worst]:.6f}, in position {worst}.")
    return not disputed and all(errors.get(name, 0.0) <= limit for name, limit in LIMITS.items())


def peak_megabytes(engine: Engine) -> float:
    """Ends the engine, and returns the most memory that it has held."""
    assert engine.process.stdin
    engine.process.stdin.close()
    return os.wait4(engine.process.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def time_genmove(
    program: str, size: int, games: list[list[Move]], options: argparse.Namespace
) -> list[float]:
    """The visits a second, the seconds from the start to the first evaluation, and the peak memory."""
    started = time.monotonic()
    engine = start(program, "gtp", options, defaultBoardSize=size, maxTime=options.seconds)
    engine.ask("kata-raw-nn 0")
    start_up, visits, seconds = time.monotonic() - started, 0, 0.0
    for moves in games:
        engine.new_game(size)
        for command in [f"play {color} {vertex}" for color, vertex in moves] + ["clear_cache"]:
            engine.ask(command)
        started = time.monotonic()
        reply = engine.ask(f"kata-genmove_analyze {OPPONENT[moves[-1][0]]} 100000 rootInfo true")
        seconds += time.monotonic() - started
        visits += int(re.findall(r"rootInfo visits (\d+)", reply)[-1])
    return [visits / seconds, start_up, peak_megabytes(engine)]


def time_analysis(
    program: str, size: int, games: list[list[Move]], options: argparse.Namespace
) -> list[float]:
    """The visits a second, and the peak memory."""
    # Without these settings KataGo would pad a small board to 19x19.
    buffer = {
        "maxBoardXSizeForNNBuffer": size,
        "maxBoardYSizeForNNBuffer": size,
        "requireMaxBoardSize": "true",
    }
    engine = start(program, "analysis", options, maxTime=options.seconds, **buffer)

    def search(moves: list[Move], limit: int) -> int:
        assert engine.process.stdin and engine.process.stdout
        query = {"id": "q", "boardXSize": size, "boardYSize": size, "rules": "chinese", "komi": 7.5}
        print(json.dumps(query | {"moves": moves, "maxVisits": limit}), file=engine.process.stdin, flush=True)
        return int(json.loads(engine.process.stdout.readline())["rootInfo"]["visits"])

    search([], 1)
    started = time.monotonic()
    visits = sum(search(moves, 10**9) for moves in games)
    return [visits / (time.monotonic() - started), peak_megabytes(engine)]


def compare_speed(options: argparse.Namespace) -> bool:
    print(
        f"{Path(options.model).name}, {options.threads} thread(s), {options.seconds} s on each of 3 positions"
    )
    titles = ("genmove visits/s", "start-up s", "genmove MB", "analysis visits/s", "analysis MB")
    print(" " * 16 + "".join(f"{title:>19}" for title in titles))
    for size in options.sizes:
        player = start(options.tengen, "gtp", options, defaultBoardSize=size)
        moves = play_by_policy(player, size, "B", random.Random(options.seed))
        game = [next(moves) for _ in range(size * size // 3)]
        player.close()
        games = [game[: len(game) * third // 3] for third in (1, 2, 3)]
        ours, theirs = (
            time_genmove(program, size, games, options) + time_analysis(program, size, games, options)
            for program in (options.tengen, options.katago)
        )
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        for name, row in (("tengen", ours), ("KataGo", theirs), ("ratio", ratios)):
            print(f"{f'{size}x{size} {name}':16}" + "".join(f"{value:19.2f}" for value in row), flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("answers", "speed"))
    parser.add_argument("--tengen", help="without it, `answers` only fills the cache")
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--model", required=True)
    parser.add_argument("--human-model", help="compare `kata-raw-human-nn`; set humanSLProfile in --settings")
    parser.add_argument("--settings", help="NAME=VALUE,... for both engines")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--cache", type=Path, help="KataGo's answers for this model and these settings")
    parser.add_argument("--positions-from", type=Path, help="a faster network's cache, to save playing games")
    parser.add_argument("--sizes", type=int, nargs="+", default=[19, 9], help="the boards for `speed`")
    parser.add_argument("--seconds", type=float, default=5.0, help="the length of each search of `speed`")
    options = parser.parse_args()
    if options.what == "speed" and not options.tengen:
        parser.error("speed needs --tengen")
    with tempfile.TemporaryDirectory() as folder:
        options.config = Path(folder, "settings.cfg")
        sys.exit(0 if (compare_answers if options.what == "answers" else compare_speed)(options) else 1)


if __name__ == "__main__":
    main()
