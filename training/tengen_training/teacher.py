"""KataGo as a source of labels, asked over GTP."""

import shlex
import subprocess
from dataclasses import dataclass

import numpy as np

from .shards import Floats


@dataclass
class Label:
    """One evaluation, from the mover's side."""

    policy: Floats
    legal: Floats
    win: float
    lead: float
    ownership: Floats

    def row(self) -> Floats:
        return np.concatenate([self.policy, [self.win, self.lead], self.ownership]).astype("f4")


class Engine:
    """Any GTP program."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        lines = []
        while (line := self.process.stdout.readline()).strip():
            lines.append(line)
        reply = "".join(lines)
        if not reply.startswith("="):
            raise RuntimeError(f"the engine answered {command!r} with {reply or 'nothing'!r}")
        return reply[1:]


class Teacher(Engine):
    def evaluate(self, size: int, mover: str, symmetry: int) -> Label:
        """`mover` must be the opponent of whoever moved last: KataGo takes no colour here."""
        words = self.ask(f"kata-raw-nn {symmetry}").split()

        def field(name: str, count: int = 1) -> Floats:
            start = words.index(name) + 1
            return np.array(words[start : start + count], dtype=np.float32)

        policy = np.concatenate([field("policy", size * size), field("policyPass")])
        white_win = float(field("whiteWin")[0])
        side = 1 if mover == "W" else -1
        return Label(
            policy=np.nan_to_num(policy),
            legal=np.isfinite(policy).astype(np.float32),
            win=white_win if mover == "W" else 1 - white_win,
            lead=side * float(field("whiteLead")[0]),
            ownership=side * field("whiteOwnership", size * size),
        )
