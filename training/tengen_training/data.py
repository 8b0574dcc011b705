"""Labelled positions in memory, and the batches that are drawn from them."""

import functools
import math
from pathlib import Path

import torch
from torch import Tensor

from . import shards
from .model import PLANES, RECENT_PLANES

# Each drawn position is the least used of this many random ones.
CHOICE = 3


@functools.cache
def symmetries(size: int, device: torch.device) -> Tensor:
    """A row for each of the board's eight symmetries, which reorders the columns of a label."""
    area = size * size
    grids = [torch.rot90(torch.arange(area).view(size, size), turns) for turns in range(4)]
    orders = [grid.flatten() for grid in grids + [grid.T for grid in grids]]
    return torch.stack([torch.cat([order, area + torch.arange(3), area + 3 + order]) for order in orders]).to(
        device
    )


class Pool:
    """A ring buffer of the latest positions of one size. Given a folder, it is mapped to files there."""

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
        # Viewed as int64, eight planes are copied at once.
        planes = self.planes.view(torch.int64)[rows[:, None], columns[:, : self.size**2]].view(torch.uint8)
        return planes.view(-1, self.size, self.size, PLANES), self.labels[rows[:, None], columns].float()

    def sample(self, count: int) -> tuple[Tensor, Tensor]:
        """Draws a batch that favours little-used positions, so that the oldest are not learnt by heart."""
        offered = torch.randint(len(self), (count, CHOICE), device=self.labels.device)
        rows = offered.gather(1, self.draws[offered].argmin(1, keepdim=True))[:, 0]
        self.draws[rows] += 1
        planes, labels = self.batch(rows, torch.randint_like(rows, 8))
        self.counts[1] += count
        planes[: count // 16, :, :, RECENT_PLANES] = 0  # set-up positions have no last moves
        return planes, labels


def batch_length(batch: int, size: int) -> int:
    """The number of positions of this size that have as many points as `batch` positions of 9x9."""
    return max(2, batch * 81 // size**2)
