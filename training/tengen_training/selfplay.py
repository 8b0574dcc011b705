"""Lets tengen play itself, and labels the positions with a network file of KataGo's."""

import argparse
import subprocess
import time
from pathlib import Path

import numpy as np
import torch

from . import shards
from .katago_net import KataGoNet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--teacher", type=Path, required=True, help="KataGo's network, a .bin.gz file")
    parser.add_argument("--weights", help="for tengen to play with, in place of the built-in ones")
    parser.add_argument("--playouts", type=int, default=16)
    parser.add_argument("--compile", action="store_true", help="faster, and needs a C++ compiler")
    parser.add_argument("--float32", action="store_true", help="for a CPU without bfloat16, such as AVX2")
    shards.add_arguments(parser)
    args = parser.parse_args()

    teacher = KataGoNet(
        args.teacher, args.size, torch.float32 if args.float32 else torch.bfloat16, args.compile
    )
    for path, rng in shards.missing(args, "selfplay"):
        started = time.monotonic()
        flags = [f"--{name}={getattr(args, name)}" for name in ("size", "positions", "playouts")]
        flags += [f"--seed={rng.integers(1 << 62)}"] + [f"--weights={args.weights}"] * bool(args.weights)
        games = subprocess.check_output([args.tengen, "selfplay", *flags])
        inputs = subprocess.check_output([args.tengen, "export", "katago"], input=games)
        labels = teacher.label(np.frombuffer(inputs, np.uint8).reshape(games.count(b"?"), -1))
        shards.write(path, games.decode().splitlines(), labels, started)


if __name__ == "__main__":
    main()
