"""The files that pass between the stages.

A shard is two files with one stem. `STEM.games` has one game a line: the board size, then the words
`komi=7.5`, `B=E5`, `W=pass`, and `B?` or `W?` wherever the position so far is labelled with that
colour to move. `STEM.labels` has one row of little-endian f32 for each such mark: policy (points
from the top left, then pass), win probability, lead and ownership, all from the mover's side.
The labels are renamed into place last, so a shard whose labels exist is whole.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
COLUMNS = "ABCDEFGHJKLMNOPQRST"


def vertex(index: int, size: int) -> str:
    """The GTP name of a policy index."""
    if index == size * size:
        return "pass"
    return f"{COLUMNS[index % size]}{size - index // size}"


def label_width(size: int) -> int:
    return 2 * size * size + 3


def shard_range(text: str) -> range:
    """Reads `FIRST..END` (without END), as the stages take it on the command line."""
    first, end = text.split("..")
    return range(int(first), int(end))


def write(labels_path: Path, games: Sequence[str], labels: Sequence[Floats]) -> None:
    labels_path.parent.mkdir(parents=True, exist_ok=True)
    labels_path.with_suffix(".games").write_text("".join(game + "\n" for game in games))
    partial = labels_path.with_suffix(".partial")
    np.stack(labels).astype("<f4").tofile(partial)
    partial.replace(labels_path)
