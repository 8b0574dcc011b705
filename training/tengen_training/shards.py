"""The files that pass between the stages. docs/training.md gives their format."""

import argparse
import time
from collections.abc import Iterator, Sequence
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="the folder for the shards")
    parser.add_argument("--shards", type=shard_range, required=True, help="FIRST..END")
    parser.add_argument("--positions", type=int, default=10_000, help="at least, in each shard")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--seed", type=int, default=1)


def missing(args: argparse.Namespace, source: str) -> Iterator[tuple[Path, np.random.Generator]]:
    """The labels' path and the random numbers of each shard that is asked for and not yet there."""
    for shard in args.shards:
        path = args.out / f"{source}-{args.size}-{args.seed}-{shard:05}.labels"
        if not path.exists():
            yield path, np.random.default_rng([args.seed, args.size, shard])


def write(labels_path: Path, games: Sequence[str], labels: Floats, started: float) -> None:
    """The labels are renamed into place last, so a shard whose labels exist is whole."""
    labels_path.parent.mkdir(parents=True, exist_ok=True)
    labels_path.with_suffix(".games").write_text("".join(game + "\n" for game in games))
    partial = labels_path.with_suffix(".partial")
    labels.astype("<f4").tofile(partial)
    partial.replace(labels_path)
    rate = len(labels) / (time.monotonic() - started)
    print(f"{labels_path.name}: {len(games)} games, {len(labels)} positions, {rate:.0f}/s", flush=True)
