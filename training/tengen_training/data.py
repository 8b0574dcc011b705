"""Labelled positions in memory, and the batches that are drawn from them."""

import functools
import math
from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor

from . import shards
from .model import PLANES, RECENT_PLANES
from .targets import Notes, targets

# Positions that are offered for each one that is drawn.
CHOICE = 3


@functools.cache
def symmetries(size: int, device: torch.device) -> Tensor:
    """For each of the eight, which column of a label comes to stand in each column."""
    area = size * size
    grids = [torch.rot90(torch.arange(area).view(size, size), turns) for turns in range(4)]
    orders = [grid.flatten() for grid in grids + [grid.T for grid in grids]]
    return torch.stack([torch.cat([order, area + torch.arange(3), area + 3 + order]) for order in orders]).to(
        device
    )


class Pool:
    """The latest positions of one size. In a folder, they outlast the process."""

    def __init__(self, size: int, capacity: int, device: torch.device, folder: Path | None = None) -> None:
        def make(name: str, dtype: torch.dtype, *shape: int) -> Tensor:
            if folder is None:
                return torch.zeros(shape, dtype=dtype, device=device if len(shape) > 1 else None)
            folder.mkdir(exist_ok=True)
            path = folder / f"{size}-{capacity}-{PLANES}.{name}"
            return torch.from_file(str(path), True, math.prod(shape), dtype=dtype).view(shape)

        self.size, self.counts = size, make("counts", torch.int64, 2)
        self.planes = make("planes", torch.uint8, capacity, size * size, PLANES)
        self.labels = make("labels", torch.float16, capacity, shards.label_width(size))
        self.draws = make("draws", torch.int32, capacity, 1)[:, 0]

    @property
    def added(self) -> int:
        return int(self.counts[0])

    @property
    def drawn(self) -> int:
        return int(self.counts[1])

    def __len__(self) -> int:
        return min(self.added, len(self.labels))

    def add(self, planes: Tensor, labels: Tensor) -> None:
        capacity = len(self.labels)
        planes, labels = planes[-capacity:], labels[-capacity:]
        rows = (self.added + torch.arange(len(labels), device=self.labels.device)) % capacity
        self.planes[rows], self.labels[rows] = planes.to(rows.device), labels.to(rows.device).half()
        self.draws[rows] = 0
        self.counts[0] += len(labels)

    def batch(self, rows: Tensor, symmetry: Tensor) -> tuple[Tensor, Tensor]:
        columns = symmetries(self.size, self.labels.device)[symmetry]
        # Eight planes move as one number.
        planes = self.planes.view(torch.int64)[rows[:, None], columns[:, : self.size**2]].view(torch.uint8)
        return planes.view(-1, self.size, self.size, PLANES), self.labels[rows[:, None], columns].float()

    def sample(self, count: int) -> tuple[Tensor, Tensor]:
        """The least used of some random positions. Otherwise the first to come would be learnt by heart."""
        offered = torch.randint(len(self), (count, CHOICE), device=self.labels.device)
        rows = offered.gather(1, self.draws[offered].argmin(1, keepdim=True))[:, 0]
        self.draws[rows] += 1
        planes, labels = self.batch(rows, torch.randint_like(rows, 8))
        self.counts[1] += count
        planes[: count // 16, :, :, RECENT_PLANES] = 0  # set-up positions have no last moves
        return planes, labels


def batch_length(batch: int, size: int) -> int:
    """As many points as `batch` positions of 9x9 have."""
    return max(2, batch * 81 // size**2)


def load(tengen: str, folders: Iterable[Path], device: torch.device) -> tuple[list[Pool], list[Pool]]:
    """The positions of shards to train on and those held out, each by size."""
    parts: dict[tuple[bool, int], list[tuple[Tensor, Tensor]]] = {}
    for shard in shards.read_folders(folders):
        planes = torch.tensor(shard.export(tengen, "group-planes")).view(-1, shard.size**2, PLANES)
        notes = Notes.parse(torch.tensor(shard.export(tengen, "notes")))
        labels = targets(torch.tensor(shard.labels), planes, notes)
        for held_out in (False, True):
            rows = torch.tensor(shard.held_out == held_out)
            if rows.any():
                parts.setdefault((held_out, shard.size), []).append((planes[rows], labels[rows]))
    sets: tuple[list[Pool], list[Pool]] = ([], [])
    for held_out, size in sorted(parts):
        pool = Pool(size, sum(len(labels) for _, labels in parts[held_out, size]), device)
        for planes, labels in parts.pop((held_out, size)):
            pool.add(planes, labels)
        sets[held_out].append(pool)
    return sets
