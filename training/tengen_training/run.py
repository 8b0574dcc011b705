"""Trains a network: plays, labels, trains and saves in a loop. Kill it at any time, and rerun to resume."""

import argparse
import fcntl
import os
import tempfile
from pathlib import Path

import torch

from . import model, state, yardstick
from .katago_net import KataGoNet
from .learner import Learner
from .loop import Loop
from .machine import Machine
from .players import SHARES, Players


def at_least_0(text: str) -> float:
    if not 0 <= float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tengen", required=True, help="the tengen binary")
    add("--teacher", type=Path, required=True, action="append", help="a .bin.gz of KataGo's; may be repeated")
    add("--state", type=Path, required=True, help="the folder to go on from; a file `pause` in it pauses")
    add("--minutes", type=at_least_0, required=True, help="how long to train at the steady learning rate")
    add("--cores", type=count, default=os.cpu_count())
    add("--judged", type=Path, help="the yardstick's judgement, to measure at each save")
    add("--release", type=Path, help="afterwards, anneal a copy of the state in this folder and quantise it")
    add("--anneal-minutes", type=at_least_0, default=20)
    add("--rate", type=at_least_0, help="changes the state's steady learning rate")
    add("--sizes", type=int, nargs="+", choices=sorted(SHARES), help="changes the state's board sizes")
    add("--blocks", type=count, help="grows the state's network to this many")
    add("--batch", type=count, help="positions of 9x9, or as many points [256, or 2048 on a GPU]")
    add("--save-seconds", type=at_least_0, default=60)
    fresh = parser.add_mutually_exclusive_group().add_argument
    fresh("--start", type=Path, help="a checkpoint for a new state")
    shape = ",".join(model.Shape._fields)
    fresh("--shape", type=model.Shape.parse, default=model.Shape(), help=f"for a new state: {shape}")
    add("--seed", type=count, default=1)
    args = parser.parse_args()
    for path in filter(None, [*args.teacher, args.start]):
        if not path.is_file():
            parser.error(f"no file {path}")
    return args


def lock(folder: Path) -> int:
    """Keeps other runs out of the folder until the returned handle is closed."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise SystemExit(f"another run is using {folder}") from None
    return handle


def main() -> None:
    args = arguments()
    handle = lock(args.state)
    judgement = yardstick.read(args.judged) if args.judged else None
    machine = Machine.choose(cores=args.cores)
    args.batch = args.batch or (2048 if machine.is_gpu else 256)
    torch.backends.cudnn.benchmark = True
    os.nice(10 if machine.is_gpu else 19)

    torch.manual_seed(args.seed)
    status, net, averaged = state.load(args.state) or (
        state.Status(),
        model.load(args.start) if args.start else model.Net(args.shape),
        None,
    )
    for each in filter(None, (net, averaged)):
        each.deepen(args.blocks or 0)
    status.rate = status.rate if args.rate is None else args.rate
    status.sizes = sorted(set(args.sizes or status.sizes))
    torch.manual_seed(args.seed << 32 | status.steps)
    teachers = [KataGoNet(path, machine, compiled=machine.is_gpu) for path in args.teacher]
    machine = machine.suited_to(net.shape)
    print(f"{net.shape} after {status.samples:,} samples, on {machine} with {args.cores} cores", flush=True)

    learner = Learner(net, averaged, machine, compiled=machine.is_gpu)
    with tempfile.TemporaryDirectory() as folder:
        seed = [args.seed, sum(status.positions.values())]
        players = Players(args.tengen, args.cores, machine, seed, Path(folder), status.sizes)
        loop = Loop(args, status, learner, teachers, players, judgement)
        try:
            loop.run(args.minutes, args.state, anneal=False)
            if args.release:
                loop.run(args.anneal_minutes, args.release, anneal=True)
                loop.release(args.release)
        except KeyboardInterrupt:
            raise SystemExit("interrupted: the last save stands") from None
        finally:
            players.close()
            os.close(handle)


if __name__ == "__main__":
    main()
