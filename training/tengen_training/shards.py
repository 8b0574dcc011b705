"""The files that pass between the single stages. docs/training.md gives their format."""

import argparse
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
# Of each shard's games, every so-manieth is held out, whole.
HELD_OUT_EVERY = 50


def label_width(size: int) -> int:
    return 2 * size * size + 3


def export(tengen: str, games: bytes, *arguments: str) -> Bytes:
    """One row for each marked position."""
    output = subprocess.check_output([tengen, "export", *arguments], input=games)
    return np.frombuffer(output, np.uint8).reshape(games.count(b"?"), -1)


def write_whole(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, whenever this is killed."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


@dataclass
class Shard:
    size: int
    games: bytes
    labels: Floats
    held_out: NDArray[np.bool_]

    @staticmethod
    def read(labels: Path) -> "Shard":
        games = labels.with_suffix(".games").read_bytes()
        lines = games.splitlines()
        size = int(lines[0].split()[0])
        numbers = np.repeat(np.arange(len(lines)), [line.count(b"?") for line in lines])
        rows = np.fromfile(labels, "<f4").reshape(len(numbers), label_width(size))
        return Shard(size, games, rows, numbers % HELD_OUT_EVERY == 0)

    def export(self, tengen: str, *arguments: str) -> Bytes:
        return export(tengen, self.games, *arguments)


def read_folders(folders: Iterable[Path]) -> Iterator[Shard]:
    paths = [path for folder in folders for path in sorted(folder.glob("*.labels"))]
    if not paths:
        raise SystemExit("found no shards")
    return map(Shard.read, paths)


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


def make(
    args: argparse.Namespace,
    source: str,
    selfplay: list[str],
    label: Callable[[bytes, np.random.Generator], Floats],
) -> None:
    """Plays and labels each shard that is asked for and not yet there. One whose labels exist is whole."""
    args.out.mkdir(parents=True, exist_ok=True)
    for shard in args.shards:
        path = args.out / f"{source}-{args.size}-{args.seed}-{shard:05}.labels"
        if path.exists():
            continue
        started, rng = time.monotonic(), np.random.default_rng([args.seed, args.size, shard])
        extent = [f"--size={args.size}", f"--positions={args.positions}", f"--seed={rng.integers(1 << 62)}"]
        games = subprocess.check_output(selfplay + extent)
        labels = label(games, rng)
        path.with_suffix(".games").write_bytes(games)
        write_whole(path, labels.astype("<f4").tobytes())
        rate = len(labels) / (time.monotonic() - started)
        print(
            f"{path.name}: {len(games.splitlines())} games, {len(labels)} positions, {rate:.0f}/s", flush=True
        )
