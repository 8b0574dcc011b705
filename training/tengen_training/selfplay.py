"""Lets tengen play itself, and labels the positions with a network file of KataGo's."""

import argparse
from pathlib import Path

import numpy as np
import torch

from . import shards
from .katago_net import KataGoNet
from .machine import Machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--teacher", type=Path, required=True, help="KataGo's network, a .bin.gz file")
    parser.add_argument("--weights", help="for tengen to play with, in place of the built-in ones")
    parser.add_argument("--playouts", type=int, default=16)
    parser.add_argument("--compile", action="store_true", help="faster, and needs a C++ compiler")
    parser.add_argument("--float32", action="store_true", help="even where bfloat16 is faster")
    shards.add_arguments(parser)
    args = parser.parse_args()

    machine = Machine.choose(float32=args.float32)
    teacher = KataGoNet(args.teacher, machine, args.compile)

    def label(games: bytes, rng: np.random.Generator) -> shards.Floats:
        inputs = torch.tensor(shards.export(args.tengen, games, "katago"), device=machine.device)
        return teacher.label(inputs, int(rng.integers(8))).cpu().numpy()

    flags = [f"--playouts={args.playouts}"] + [f"--weights={args.weights}"] * bool(args.weights)
    shards.make(args, "selfplay", [args.tengen, "selfplay", *flags], label)


if __name__ == "__main__":
    main()
