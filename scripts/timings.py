"""Times tengen's features through each interface that users call, and prints a table in Markdown.

Each record gives a column, and another with --model. It should be a whole even game on a square board.
"""

import argparse
import json
import re
import shlex
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE

from gtp import Engine

Timings = Iterator[tuple[str, float]]


@dataclass
class Case:
    tengen: str
    flags: str
    record: Path
    size: int
    moves: list[list[str]]

    def command(self, words: str) -> str:
        return f"{self.tengen} {words} {self.flags}"

    def run(self, words: str, typed: str = "") -> None:
        command = shlex.split(self.command(words))
        subprocess.run(command, input=typed, text=True, capture_output=True, check=True)


def read_case(tengen: str, flags: str, record: Path) -> Case:
    engine = Engine(tengen)
    engine.ask(f"loadsgf {record}")
    sgf = engine.ask("printsgf")
    engine.close()
    moves = [
        [color, f"({ord(point[0]) - 97},{ord(point[1]) - 97})"]
        for color, point in re.findall(r";([BW])\[([a-s]{2})\]", sgf)
    ]
    return Case(tengen, flags, record, int(re.findall(r"SZ\[(\d+)\]", sgf)[0]), moves)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def self_play(case: Case, level: str) -> Timings:
    """Three seeded games, which are played until both sides pass."""
    times = []
    for seed in range(3):
        engine, moves = Engine(case.command(f"{level} --no-resign --seed {seed}")), ["", ""]
        engine.new_game(case.size)
        while moves[-2:] != ["pass", "pass"]:
            started = time.perf_counter()
            moves.append(engine.ask(f"genmove {'bw'[len(moves) % 2]}"))
            times.append(time.perf_counter() - started)
        engine.close()
    yield f"GTP: a game of `{level}` against itself", sum(times) / 3
    yield f"GTP: the slowest move of `{level}`", max(times)


def gtp(case: Case) -> Timings:
    started = time.perf_counter()
    engine = Engine(case.command("--playouts 1000 --no-resign --seed 1"))
    engine.new_game(case.size)
    engine.ask("kata-raw-nn 0")
    yield "GTP: from the start to the first evaluation", time.perf_counter() - started
    times = []
    for number in range(len(case.moves) // 5, len(case.moves), len(case.moves) // 5)[:4]:
        engine.ask(f"loadsgf {case.record} {number + 1}")
        times.append(seconds(engine.ask, f"genmove {case.moves[number][0]}"))
    yield "GTP: a move of 1,000 playouts", sum(times) / len(times)
    engine.ask(f"loadsgf {case.record}")
    yield "GTP: `final_score`", seconds(engine.ask, "final_score")
    engine.close()
    for level in ("--level easy", "--rank 5k") if "--model" not in case.flags else ():
        yield from self_play(case, level)


def analysis(case: Case) -> Timings:
    game = {"boardXSize": case.size, "boardYSize": case.size, "rules": "chinese", "moves": case.moves}
    extras = {"includeOwnership": True, "includeMovesOwnership": True, "includePolicy": True}
    for name, every, fields in (
        ("every turn at 1 visit", 1, {"maxVisits": 1}),
        ("every turn at 25 visits, as KaTrain asks", 1, {"maxVisits": 25, **extras}),
        ("every tenth turn at 100 visits", 10, {"maxVisits": 100}),
    ):
        query = {"id": "game", "analyzeTurns": list(range(0, len(case.moves), every)), **game, **fields}
        yield f"`analysis`: {name}", seconds(case.run, "analysis", json.dumps(query) + "\n")


def terminal(case: Case) -> Timings:
    with tempfile.TemporaryDirectory() as folder:
        yield "`review`", seconds(case.run, f"review {case.record} --data-dir {folder}")
        play = f"play --from {case.record} --move {len(case.moves) // 2} --data-dir {folder}"
        yield "Terminal: opening a game", seconds(case.run, play, "quit\n")
        yield "Terminal: opening it, and `estimate`", seconds(case.run, play, "estimate\nquit\n")
        yield "Terminal: the first problem", seconds(case.run, f"problems --data-dir {folder}", "quit\n")


def page(case: Case) -> Timings:
    """The server's part alone, without a browser."""

    def load(address: str, body: bytes | None = None) -> str:
        with urllib.request.urlopen(address, body) as reply:
            return str(reply.read().decode())

    with tempfile.TemporaryDirectory() as folder:
        started, command = time.perf_counter(), case.command(f"web --no-open --data-dir {folder}")
        with subprocess.Popen(shlex.split(command), stdout=PIPE, stderr=DEVNULL, text=True) as server:
            try:
                assert server.stdout
                load(home := server.stdout.readline().strip())
                yield "Page: from the start to the home screen", time.perf_counter() - started
                form = f"opponent=easy&size={case.size}".encode()
                yield "Page: a new game", seconds(load, home + "new", form)
                started = time.perf_counter()
                load(home + load(home + "import", case.record.read_bytes()))
                yield "Page: from a record to the first screen of its review", time.perf_counter() - started
            finally:
                server.terminate()


def main() -> None:
    interfaces = {interface.__name__: interface for interface in (gtp, analysis, terminal, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", help="the program, without flags")
    parser.add_argument("records", type=Path, nargs="+")
    parser.add_argument("--model", help="one of KataGo's networks")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--only", choices=interfaces, nargs="+", default=list(interfaces))
    args = parser.parse_args()
    networks = {"": ""} | ({" with the model": f" --model {args.model}"} if args.model else {})
    table: dict[str, dict[str, float]] = {}
    for network, flag in networks.items():
        for record in args.records:
            case = read_case(args.tengen, f"--threads {args.threads}{flag}", record)
            column = f"{case.size}x{case.size}{network}"
            table[column] = {row: took for name in args.only for row, took in interfaces[name](case)}
    print(f"| Milliseconds | {' | '.join(table)} |\n|{'---|' * (1 + len(table))}")
    for row in next(iter(table.values())):
        cells = (f"{1000 * column[row]:,.0f}" if row in column else "" for column in table.values())
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
