"""Loads shards into memory, through `tengen export`, and draws batches from them."""

import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from . import shards
from .model import KOMI_AGAINST, KOMI_FOR, PLANES, RECENT_PLANES

# Of each shard's games, every so-manieth is held out, whole.
HELD_OUT_EVERY = 50


@dataclass
class Shard:
    size: int
    games: Path
    labels: shards.Floats
    held_out: NDArray[np.bool_]

    @staticmethod
    def read(labels: Path) -> "Shard":
        games = labels.with_suffix(".games")
        lines = games.read_text().splitlines()
        size = int(lines[0].split()[0])
        numbers = np.repeat(np.arange(len(lines)), [line.count("?") for line in lines])
        rows = np.fromfile(labels, "<f4").reshape(len(numbers), shards.label_width(size))
        return Shard(size, games, rows, numbers % HELD_OUT_EVERY == 0)

    def export(self, tengen: str, *arguments: str) -> NDArray[np.uint8]:
        """One row of bytes for each position."""
        with self.games.open() as games:
            output = subprocess.check_output([tengen, "export", *arguments], stdin=games)
        return np.frombuffer(output, np.uint8).reshape(len(self.labels), -1)


def read_folders(folders: Iterable[Path]) -> Iterator[Shard]:
    paths = [path for folder in folders for path in sorted(folder.glob("*.labels"))]
    if not paths:
        raise SystemExit("found no shards")
    return map(Shard.read, paths)


@dataclass
class Positions:
    """Labelled positions of one size."""

    size: int
    planes: NDArray[np.uint8]
    labels: NDArray[np.float16]

    def __len__(self) -> int:
        return len(self.labels)

    def batch(self, rows: NDArray[np.int64] | slice, symmetry: int = 0) -> tuple[Tensor, Tensor]:
        area = self.size**2
        grid = np.rot90(np.arange(area).reshape(self.size, self.size), symmetry % 4)
        order = (grid.T if symmetry >= 4 else grid).ravel()
        columns = np.concatenate([order, area + np.arange(3), area + 3 + order])
        planes = self.planes[rows].take(order, 1).reshape(-1, self.size, self.size, PLANES)
        labels = torch.from_numpy(self.labels[rows].take(columns, 1))
        return torch.from_numpy(planes), labels.float()

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
        planes, labels = self.batch(rng.integers(len(self), size=count), int(rng.integers(8)))
        planes[: count // 10, :, :, RECENT_PLANES] = 0  # set-up positions have no last moves
        return planes, labels


def recount(labels: shards.Floats, planes: NDArray[np.uint8]) -> shards.Floats:
    """A small teacher miscounts settled boards whose ownership it has right. The more settled a
    position is, the more its lead and its win rate are taken from that ownership."""
    area = planes.shape[1]
    win, lead, ownership = (
        labels[:, area + 1].clip(1e-5, 1 - 1e-5),
        labels[:, area + 2],
        labels[:, area + 3 :],
    )
    count = ownership.sum(1) + (planes[:, 0, KOMI_FOR].astype(np.float32) - planes[:, 0, KOMI_AGAINST]) / 4
    open_points = (1 - ownership**2).sum(1)
    near, settled = (1 / (1 + (open_points / half_way) ** 2) for half_way in (12, 3))
    shifted = np.log(win / (1 - win)) + near * (count - lead) / np.sqrt(1 + open_points)
    counted = (1.7 * count / (0.1 + np.sqrt(open_points))).clip(-7, 7)
    better = labels.copy()
    better[:, area + 1] = 1 / (1 + np.exp(-shifted - settled * (counted - shifted)))
    better[:, area + 2] += near * (count - lead)
    return better


def load(tengen: str, folders: Iterable[Path]) -> tuple[list[Positions], list[Positions]]:
    """The positions to train on and those held out, each by size."""
    parts: dict[tuple[bool, int], list[tuple[NDArray[np.uint8], NDArray[np.float16]]]] = {}
    for shard in read_folders(folders):
        planes = shard.export(tengen, "planes").reshape(-1, shard.size**2, PLANES)
        labels = recount(shard.labels, planes).astype(np.float16)
        for held_out in (False, True):
            rows = shard.held_out == held_out
            part = (planes[rows], labels[rows])
            parts.setdefault((held_out, shard.size), []).append(part)
    sets: tuple[list[Positions], list[Positions]] = ([], [])
    for held_out, size in sorted(parts):
        all_planes, all_labels = zip(*parts.pop((held_out, size)), strict=True)
        sets[held_out].append(Positions(size, np.concatenate(all_planes), np.concatenate(all_labels)))
    return sets
