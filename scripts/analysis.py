"""Compares and times engines that speak KataGo's JSON analysis protocol.

Each engine is given as the command that starts it. The timing reads /proc, so it needs Linux.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
TRANSCRIPT = Path(__file__).resolve().parent.parent / "gtp-tests/analysis/as-katago.txt"
# KataGo searches one of several symmetric moves and names the others. tengen searches them all.
NOT_COMPARED = {"isSymmetryOf"}


class Engine:
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            shlex.split(command), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )
        self.send(json.dumps({"id": "ready", "action": "query_version"}))
        self.next()

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def next(self) -> Json:
        assert self.process.stdout
        reply: Json = json.loads(self.process.stdout.readline())
        return reply

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def matches(pattern: Any, value: Any) -> bool:
    """Whether a reply fits a pattern of the transcript. tests/analysis.rs explains the patterns."""
    if isinstance(pattern, dict):
        if isinstance(value, list):
            value = {"len": len(value), **{str(index): item for index, item in enumerate(value)}}
        return isinstance(value, dict) and all(matches(part, value.get(key)) for key, part in pattern.items())
    if isinstance(pattern, str) and isinstance(value, str) and pattern.startswith("~"):
        return re.fullmatch(pattern[1:], value, re.DOTALL) is not None
    if isinstance(pattern, str) and isinstance(value, int | float):
        low, _, high = pattern.partition("..")
        return bool(high) and float(low) <= value <= float(high)
    return bool(pattern == value)


def shape(value: Any, path: str = "") -> Iterator[str]:
    """Yields the path and the type of each field in a reply."""
    if isinstance(value, dict):
        for key in value.keys() - NOT_COMPARED:
            yield from shape(value[key], f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shape(item, f"{path}[]")
    else:
        yield f"{path}: {type(value).__name__}"


def compare(args: argparse.Namespace) -> None:
    """Sends the tests' transcript to both engines, and lists where their replies differ."""
    engines, requests, replies, faults = [Engine(args.engine), Engine(args.peer)], 0, 0, 0
    for line in TRANSCRIPT.read_text().splitlines():
        if line.startswith("> "):
            requests += 1
            for engine in engines:
                engine.send(line[2:])
        elif line.startswith("< "):
            ours, theirs = (engine.next() for engine in engines)
            complaints = [f"only the engine has {field}" for field in set(shape(ours)) - set(shape(theirs))]
            complaints += [f"only the peer has {field}" for field in set(shape(theirs)) - set(shape(ours))]
            for name, reply in ("engine", ours), ("peer", theirs):
                if not matches(json.loads(line[2:]), reply):
                    complaints.append(f"the {name} misses the pattern: {json.dumps(reply)[:400]}")
            replies, faults = replies + 1, faults + bool(complaints)
            for complaint in sorted(complaints):
                print(f"{ours.get('id')}: {complaint}")
    print(f"{requests} requests; {replies - faults} of {replies} replies agree")
    sys.exit(faults > 0)


def game(args: argparse.Namespace) -> None:
    """Sends a query for each turn at once, as KaTrain does, and waits for all replies."""
    moves = [
        [color, "pass" if point in ("", "tt") else f"({ord(point[0]) - 97},{ord(point[1]) - 97})"]
        for color, point in re.findall(r";\s*([BW])\[([a-t]*)\]", args.record.read_text())
    ]
    query = {"boardXSize": 19, "boardYSize": 19, "rules": "chinese", "komi": 7.5, "maxVisits": args.visits}
    if args.ownership:
        query |= {"includeOwnership": True, "includeMovesOwnership": True, "includePolicy": True}
    count = args.queries or len(moves) + 1
    lines = [
        json.dumps({"id": str(index), "moves": moves[: index % (len(moves) + 1)], **query})
        for index in range(0, count, args.every)
    ]
    for command in args.engines:
        engine = Engine(command)
        started, loading = time.monotonic(), engine.cpu_seconds()
        threading.Thread(target=engine.send, args=["\n".join(lines)]).start()
        replies = (engine.next() for _ in lines)
        visits = {reply["id"]: reply["rootInfo"]["visits"] for reply in replies}
        print(
            f"{command}: {len(visits)} of {len(lines)} answered with {min(visits.values())} visits or more, "
            f"in {time.monotonic() - started:.1f} s, {engine.cpu_seconds() - loading:.1f} CPU-s "
            f"and {engine.peak_megabytes():.0f} MB",
            flush=True,
        )
        engine.process.communicate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("compare", help=compare.__doc__)
    command.add_argument(
        "engine", help="like the peer, it must run one search at a time: numAnalysisThreads=1"
    )
    command.add_argument("peer")
    command.set_defaults(run=compare)
    command = commands.add_parser("game", help=game.__doc__)
    command.add_argument("record", type=Path, help="an even 19x19 game without variations, as SGF")
    command.add_argument("engines", nargs="+")
    command.add_argument("--visits", type=int, default=100)
    command.add_argument("--queries", type=int, help="go through the game until so many are sent")
    command.add_argument("--every", type=int, default=1, metavar="N", help="send only every Nth query")
    command.add_argument("--ownership", action="store_true", help="ask for all that KaTrain does")
    command.set_defaults(run=game)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
