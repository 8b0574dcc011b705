"""Passes games to tengen and reads its rows of numbers. docs/training.md gives the formats."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]


def label_width(size: int) -> int:
    """A label has the policy with a pass, the win rate, the lead and the ownership."""
    return 2 * size * size + 3


def export(tengen: str, games: bytes, *arguments: str) -> Bytes:
    """Runs `tengen export`, and returns one row for each marked position."""
    output = subprocess.check_output([tengen, "export", *arguments], input=games)
    return np.frombuffer(output, np.uint8).reshape(games.count(b"?"), -1)


def write_whole(path: Path, content: bytes) -> None:
    """Replaces a file in one step, so that a kill leaves either the old content or the new."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)
