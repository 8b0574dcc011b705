"""The loop of a run. It decides whether to label or to train next, and when to measure and save."""

import argparse
import math
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from . import data, quantize, state, yardstick
from .katago_net import KataGoNet
from .learner import ERRORS, Learner
from .players import Played, Players
from .shards import write_whole
from .targets import surprise, targets

# The most times that a position is trained on, on average. A GPU reuses more, so that it waits less.
CPU_REUSE, GPU_REUSE = 8, 10
# How many batches of positions are kept, and how many are collected before the first step.
POOL, HEAD_START = 3000, 12
# The built-in network plays the games until the student's policy is this near the teacher's. With a GPU it
# always plays them, because a large student would play too slowly to keep the GPU supplied.
PLAYS_WITHIN_KL = 0.4
# A size with at least this share of the run is a main size.
MAIN_SHARE = 0.1
# One new position in this many is tested before it is trained on, to show the errors on unseen data.
TESTED_EVERY = 24


def cpu_seconds() -> float:
    return sum(os.times()[:4])


class Loop:
    def __init__(
        self,
        args: argparse.Namespace,
        status: state.Status,
        learner: Learner,
        teachers: list[KataGoNet],
        players: Players,
        judgement: dict[int, Tensor] | None,
    ) -> None:
        self.args, self.status, self.learner = args, status, learner
        self.teachers, self.players, self.judgement = teachers, players, judgement
        self.machine, self.rng = learner.machine, np.random.default_rng([args.seed, status.steps])
        self.shares = players.shares
        # The sizes that are reported and that the quantiser looks at, with the largest share first.
        self.main_sizes = sorted(
            (size for size in self.shares if self.shares[size] >= MAIN_SHARE),
            key=lambda size: -self.shares[size],
        )
        kept = POOL * args.batch
        folder = None if self.machine.is_gpu else args.state / "pool"
        least = players.recipe.points_a_job // 81
        self.pools = {
            size: data.Pool(
                size, data.batch_length(int(kept * share) + least, size), self.machine.device, folder
            )
            for size, share in self.shares.items()
        }
        self.steps: Counter[int] = Counter()
        self.new_interval()

    def new_interval(self) -> None:
        self.began, self.cpu_began = time.monotonic(), cpu_seconds()
        self.counts: Counter[tuple[str, int]] = Counter()
        self.seconds: dict[tuple[str, int], float] = {}
        self.errors = {size: torch.zeros(len(ERRORS), device=self.machine.device) for size in self.shares}
        self.unseen = {size: errors.clone() for size, errors in self.errors.items()}

    def run(self, minutes: float, folder: Path, anneal: bool) -> None:
        """Trains, and saves to `folder`. With `anneal`, the learning rate falls to 0 as time runs out."""
        left, last = 60 * minutes, time.monotonic()
        while left > 0:
            self.feed()
            if size := self.next_size():
                self.train(size, self.status.rate * (left / (60 * minutes) if anneal else 1))
            left -= time.monotonic() - last
            last = time.monotonic()
            if left <= 0 or last - self.began >= self.args.save_seconds:
                self.save(folder, max(left, 0))
            last += self.pause()

    def pause(self) -> float:
        """Waits while the state's folder has a file named `pause`. Returns the seconds waited."""
        started, flag = time.monotonic(), self.args.state / "pause"
        if flag.exists():
            self.take(self.players.finished(len(self.players.pending)))
            print(f"paused until {flag} is removed", flush=True)
            while flag.exists():
                time.sleep(0.5)
        paused = time.monotonic() - started
        self.began += paused
        return paused

    def next_size(self) -> int | None:
        """Of the sizes whose positions are not used up, returns the one furthest behind its share."""
        reuse = GPU_REUSE if self.machine.is_gpu else CPU_REUSE

        def is_fresh(size: int) -> bool:
            pool, length = self.pools[size], data.batch_length(self.args.batch, size)
            # A small pool is reused less, as it would soon be learnt by heart.
            times = min(reuse, 1.5 + pool.added / (length * self.shares[size] * POOL / 10))
            return pool.drawn + length <= times * (pool.added - length * HEAD_START * self.shares[size] / 2)

        return min(
            filter(is_fresh, self.shares),
            key=lambda size: (self.steps[size] + 0.5) / self.shares[size],
            default=None,
        )

    def feed(self) -> None:
        """Keeps self-play going, and waits for its games if there is nothing left to train on."""
        is_hungry, cores = self.next_size() is None, self.args.cores
        if self.machine.is_gpu:
            self.players.fill_queue(3 * cores)
            self.take(self.players.finished(int(is_hungry)))
        elif is_hungry:
            self.players.fill_queue(2 * cores)
            self.take(self.players.finished(2 * cores))
            # The next games fill the moments in which a step leaves a core idle.
            self.players.fill_queue(2 * cores)

    def take(self, games: list[Played]) -> None:
        """Labels the positions of finished games, and adds them to the pools."""
        for played in games:
            with self.timed("labels", played.size, len(played.rows)):
                planes, inputs, notes = played.parts(self.machine.device)
                # A CPU saves time by asking one random teacher. Over many jobs, the student learns the mean.
                asked = (
                    self.teachers
                    if self.machine.is_gpu
                    else [self.teachers[self.rng.integers(len(self.teachers))]]
                )
                views = [teacher.label(inputs, int(self.rng.integers(8))) for teacher in asked]
                labels = targets(torch.stack(views).mean(0), planes, notes)
                self.pools[played.size].add(planes, labels)
            # The count is fixed, since a GPU benchmarks its kernels anew for each length of batch.
            count = math.ceil(self.players.recipe.points_a_job / played.size**2 / TESTED_EVERY)
            tested = torch.randint(len(labels), (count,), device=labels.device)
            self.test(played.size, planes[tested], labels[tested])
            self.players.look_closer(played, surprise(labels, notes))
            self.status.positions[str(played.size)] = self.status.positions.get(str(played.size), 0) + len(
                labels
            )

    def test(self, size: int, planes: Tensor, labels: Tensor) -> None:
        self.unseen[size] += len(labels) * self.learner.test(torch.unflatten(planes, 1, (size, size)), labels)
        self.counts["tests", size] += len(labels)

    def train(self, size: int, rate: float) -> None:
        length = data.batch_length(self.args.batch, size)
        with self.timed("samples", size, length):
            self.errors[size] += self.learner.step(*self.pools[size].sample(length), rate, self.status.steps)
        self.steps[size] += 1
        self.status.steps += 1
        self.status.samples += length

    @contextmanager
    def timed(self, work: str, size: int, count: int) -> Iterator[None]:
        started = time.process_time()
        yield
        self.counts[work, size] += count
        self.seconds[work, size] = self.seconds.get((work, size), 0) + time.process_time() - started

    def export(self, path: Path, careful: bool) -> None:
        pools = [self.pools[size] for size in self.main_sizes if len(self.pools[size])]
        points = quantize.CALIBRATION_POINTS if careful else 5000
        batches = [pool.sample(points // pool.size**2)[0] for pool in pools]
        write_whole(path, quantize.weights_file(self.learner.averaged, batches, careful))

    def measure(self, weights: Path) -> None:
        if judgement := {size: rows for size, rows in (self.judgement or {}).items() if size in self.shares}:
            self.status.yardstick = yardstick.measure(self.args.tengen, weights, judgement)
            self.status.yardstick_samples = self.status.samples
            print(yardstick.describe(self.status.yardstick), flush=True)

    def save(self, folder: Path, left: float) -> None:
        status, elapsed = self.status, time.monotonic() - self.began
        status.core_hours = round(status.core_hours + (cpu_seconds() - self.cpu_began) / 3600, 4)
        status.gpu_hours = round(status.gpu_hours + self.machine.is_gpu * elapsed / 3600, 4)
        print(f"{status.samples:,} samples, {status.core_hours:.2f} core-hours, {left / 60:.1f} minutes left")
        status.errors = {size: errors for size, errors in status.errors.items() if int(size) in self.shares}
        for size in self.main_sizes:
            self.report(size, elapsed)
        self.new_interval()
        if len(self.pools[self.main_sizes[0]]):
            weights = self.players.folder / "latest.weights"
            self.export(weights, careful=False)
            divergence = status.errors.get(str(self.main_sizes[0]), {}).get("policy KL", np.inf)
            if divergence < PLAYS_WITHIN_KL and not self.machine.is_gpu:
                self.players.weights = weights
            self.measure(weights)
        state.save(folder, status, self.learner.net, self.learner.averaged)

    def report(self, size: int, elapsed: float) -> None:
        parts = []
        for work in ("labels", "samples"):
            if count := self.counts[work, size]:
                seconds = elapsed if self.machine.is_gpu else self.seconds[work, size]
                parts.append(
                    f"{count / seconds:,.0f} {work} a {'second' if self.machine.is_gpu else 'core-second'}"
                )
        if steps := self.counts["samples", size] / data.batch_length(self.args.batch, size):
            means = (round(total / steps, 4) for total in self.errors[size].tolist())
            self.status.errors[str(size)] = dict(zip(ERRORS, means, strict=True))
            parts += [f"{name} {value:.3f}" for name, value in self.status.errors[str(size)].items()]
        if parts:
            print(f"  {size}x{size}: {', '.join(parts)}", flush=True)
        if tests := self.counts["tests", size]:
            unseen = zip(ERRORS, self.unseen[size].tolist(), strict=True)
            print(
                f"    unseen: {', '.join(f'{name} {total / tests:.3f}' for name, total in unseen)}",
                flush=True,
            )

    def release(self, folder: Path) -> None:
        while not all(len(self.pools[size]) for size in self.main_sizes):
            self.feed()
        folder.mkdir(parents=True, exist_ok=True)
        self.export(folder / "tengen.weights", careful=True)
        self.measure(folder / "tengen.weights")
        state.save(folder, self.status, self.learner.net, self.learner.averaged)
