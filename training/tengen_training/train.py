"""Trains the float network on shards. Run the same command again to resume."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from . import data, model
from .learner import ERRORS, Learner, errors
from .machine import Machine

REPORT_EVERY = 1000


@torch.no_grad()
def describe(net: model.Net, pool: data.Pool) -> str:
    rows = (
        torch.linspace(0, len(pool) - 1, min(len(pool), 100_000 // pool.size**2))
        .long()
        .to(pool.labels.device)
    )
    planes, labels = pool.batch(rows, rows % 8)
    figures = zip(ERRORS, errors(net(planes), labels).tolist(), strict=True)
    return f"{pool.size}x{pool.size}: " + ", ".join(f"{name} {value:.3f}" for name, value in figures)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="folders of shards")
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--out", type=Path, required=True, help="the checkpoint to write")
    parser.add_argument("--start", type=Path, help="a checkpoint to train on from")
    parser.add_argument("--blocks", type=int, help="of a new network; a shallower --start grows to this many")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--batch", type=int, default=256, help="on 9x9; others get as many points")
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rates")
    parser.add_argument("--compile", action="store_true", help="for a GPU: a CPU is faster without")
    parser.add_argument("--float32", action="store_true", help="even where bfloat16 is faster")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args = arguments()
    torch.manual_seed(args.seed)
    machine = Machine.choose(args.device, args.float32)
    net = (
        model.load(args.start)
        if args.start
        else model.Net(model.Shape(blocks=args.blocks or model.Shape().blocks))
    )
    net.deepen(args.blocks or 0)
    machine = machine if args.float32 else machine.suited_to(net.shape)
    progress, command, first = args.out.with_suffix(".progress"), repr(args), 0
    if progress.exists() and (saved := torch.load(progress, map_location="cpu"))[0] == command:
        _, first, tensors = saved
        net.load_state_dict(tensors)
    learner = Learner(net, None, machine, args.compile)

    training, held_out = data.load(args.tengen, args.folders, machine.device)
    print("positions:", ", ".join(f"{len(pool)} of size {pool.size}" for pool in training), flush=True)
    shares = np.array([len(pool) * pool.size for pool in training], dtype=np.float64)
    started = time.monotonic()
    for step in range(first, args.steps):
        pool = training[
            np.random.default_rng([args.seed, step]).choice(len(training), p=shares / shares.sum())
        ]
        torch.manual_seed(args.seed << 32 | step)
        planes, labels = pool.sample(data.batch_length(args.batch, pool.size))
        learner.step(planes, labels, args.rate * min(1, (1 - step / args.steps) / 0.7), step)

        done = step + 1
        if done % REPORT_EVERY == 0 or done == args.steps:
            pace = (done - first) / (time.monotonic() - started)
            reports = (describe(net, pool) for pool in held_out)
            print(f"step {done}/{args.steps}, {pace:.1f}/s", *reports, sep="\n  ", flush=True)
            model.save(progress, (command, done, net.state_dict()))
    model.save(args.out, net.state_dict())
    progress.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
