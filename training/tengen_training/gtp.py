"""A GTP client, for the trainer and for `scripts/`."""

import shlex
import subprocess
from typing import IO


class Refused(Exception):
    """The engine answered with `?`, or not at all."""


class Engine:
    def __init__(self, command: str, stderr: IO[str] | int = subprocess.DEVNULL) -> None:
        self.process = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise Refused(f"{command}: {reply.strip() or 'no answer'}")
        return reply[1:].strip()

    def vertices(self, command: str) -> set[str]:
        return set(self.ask(command).upper().split())

    def new_game(self, size: int = 9, komi: float = 7.5) -> None:
        for command in (f"boardsize {size}", "clear_board", f"komi {komi}"):
            self.ask(command)

    def close(self) -> None:
        self.process.communicate()
