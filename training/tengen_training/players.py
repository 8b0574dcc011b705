"""Keeps `tengen selfplay` running on some cores, and hands over what it has played."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterable
from concurrent import futures
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .katago_net import GLOBALS
from .machine import Machine
from .model import PLANES
from .targets import Notes

# The share of each board size in a run. It counts points of the board, which are proportional to time.
SHARES = {9: 0.34, 13: 0.32, 19: 0.30, 7: 0.005, 11: 0.02, 16: 0.015}
# This share of the positions comes from branches. A branch is a few moves that are played on from a position
# where the student and the teacher disagreed most.
BRANCH_SHARE = 0.2
BRANCH_MOVES = 6


def shares(sizes: Iterable[int]) -> dict[int, float]:
    """Scales the `SHARES` of these sizes so that they add up to 1."""
    chosen = {size: SHARES[size] for size in sizes}
    return {size: share / sum(chosen.values()) for size, share in chosen.items()}


class Recipe(NamedTuple):
    """The size of one job of self-play, and its flags for `tengen selfplay`."""

    points_a_job: int
    playouts: int
    searched: float
    asides: float
    # The share of a game's positions that are labelled, times the lines of the board.
    marked: float


# With a GPU, self-play on the cores is the bottleneck, so it searches less and marks more positions.
ON_CPU, ON_GPU = Recipe(60_000, 16, 0.35, 0.25, 1.8), Recipe(440_000, 12, 0.025, 0.8, 7)


class Played(NamedTuple):
    size: int
    games: bytes
    rows: Tensor

    def parts(self, device: torch.device) -> tuple[Tensor, Tensor, Notes]:
        """Splits the rows into tengen's planes, the teacher's input, and the notes."""
        area = self.size**2
        planes, inputs, notes = torch.split(
            self.rows.to(device), [area * PLANES, 4 * (area + GLOBALS), area + 16], 1
        )
        return planes.reshape(-1, area, PLANES), inputs, Notes.parse(notes)


class Players:
    def __init__(
        self, tengen: str, cores: int, machine: Machine, seed: list[int], folder: Path, sizes: list[int]
    ) -> None:
        self.tengen, self.folder, self.rng = tengen, folder, np.random.default_rng(seed)
        self.recipe = ON_GPU if machine.is_gpu else ON_CPU
        self.weights: Path | None = None
        self.threads = futures.ThreadPoolExecutor(cores)
        self.pending: list[futures.Future[Played]] = []
        self.shares = shares(sizes)
        self.points = dict.fromkeys(sizes, 0)
        self.starts = {size: deque[bytes](maxlen=2000) for size in sizes}

    def fill_queue(self, jobs: int) -> None:
        points_a_job = self.recipe.points_a_job
        while len(self.pending) < jobs:
            size = min(
                self.shares, key=lambda size: (self.points[size] + points_a_job / 2) / self.shares[size]
            )
            self.points[size] += points_a_job
            positions, waiting = max(1, points_a_job // size**2), self.starts[size]
            starts = [waiting.pop() for _ in range(min(len(waiting), self.branches(positions)))]
            flags = [f"--{name}={getattr(self.recipe, name)}" for name in ("playouts", "searched", "asides")]
            flags += [f"--size={size}", f"--positions={positions}", f"--seed={self.rng.integers(1 << 62)}"]
            flags += [f"--marked={min(1, self.recipe.marked / size)}"]
            flags += [f"--weights={self.weights}"] * bool(self.weights)
            self.pending.append(self.threads.submit(self.play, size, flags, starts))

    def finished(self, at_least: int) -> list[Played]:
        while sum(job.done() for job in self.pending) < at_least:
            futures.wait([job for job in self.pending if not job.done()], 1, futures.FIRST_COMPLETED)
        done = [job for job in self.pending if job.done()]
        self.pending = [job for job in self.pending if job not in done]
        results = [job.result() for job in done]
        for size, _, rows in results:
            self.points[size] += len(rows) * size**2 - self.recipe.points_a_job
        return results

    def branches(self, positions: int) -> int:
        return round(BRANCH_SHARE * positions / (BRANCH_MOVES * (1 + self.recipe.asides)))

    def look_closer(self, played: Played, surprise: Tensor) -> None:
        """Keeps the most surprising positions for later games to start from."""
        ends = np.flatnonzero(np.frombuffer(played.games, np.uint8) == ord("?")) + 1
        for end in ends[surprise.topk(self.branches(len(surprise))).indices.cpu().numpy()]:
            self.starts[played.size].append(played.games[played.games.rfind(b"\n", 0, end) + 1 : end])

    def play(self, size: int, flags: list[str], starts: list[bytes]) -> Played:
        # This uses files, because reading a pipe would keep taking the interpreter lock from the training.
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            begun, games, rows = (Path(name, file) for file in ("starts", "games", "rows"))
            begun.write_bytes(b"\n".join(starts))
            self.call(["selfplay", f"--starts={begun}", *flags], begun, games)
            self.call(["export", "group-planes", "katago", "notes"], games, rows)
            text = games.read_bytes()
            return Played(
                size, text, torch.from_numpy(np.fromfile(rows, np.uint8)).view(text.count(b"?"), -1)
            )

    def call(self, arguments: list[str], source: Path, target: Path) -> None:
        with source.open("rb") as stdin, target.open("wb") as stdout:
            process = subprocess.Popen([self.tengen, *arguments], stdin=stdin, stdout=stdout)
        # Lowering its priority may fail: it may have ended already, and some containers forbid it.
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            if sys.platform == "linux":
                os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
        if process.wait():
            raise SystemExit(f"tengen {arguments[0]} failed with status {process.returncode}")

    def close(self) -> None:
        self.threads.shutdown(cancel_futures=True)
