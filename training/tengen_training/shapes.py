"""Fits `src/eval/playout/shapes.bin`, the weights of the move features that guide the search by playouts.

tengen plays itself, a teacher gives its policy for the positions, and the weights are fitted to that policy.
The features are those of `src/eval/playout/features.rs`. The file has one signed byte for each, which is its
log-weight in sixteenths.
"""

import argparse
import os
import subprocess
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from . import shards
from .katago_net import KataGoNet
from .learner import policy_loss
from .machine import Machine

# Each point has one feature of each kind.
KINDS = 10


def examples(args: argparse.Namespace, teacher: KataGoNet, size: int) -> tuple[Tensor, Tensor]:
    """Plays games of this size. Returns the features of their positions, and the teacher's policies."""
    flags = [f"--size={size}", f"--positions={args.positions}", f"--seed={args.seed}", "--playouts=16"]
    games, area = subprocess.check_output([args.tengen, "selfplay", *flags]), size * size
    inputs = torch.tensor(shards.export(args.tengen, games, "katago"), device=teacher.machine.device)
    labels = teacher.label(inputs, symmetry=0).cpu()
    features = torch.tensor(shards.export(args.tengen, games, "features").view("<i2")).view(-1, area, KINDS)
    # A pass has no features, so positions where the teacher would pass are left out.
    wanted = labels[:, area] < 0.5
    return features[wanted], labels[wanted, :area]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--teacher", type=Path, required=True, help="a .bin.gz of KataGo's")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--sizes", type=int, nargs="+", default=[9], help="the board sizes to play on")
    parser.add_argument("--positions", type=int, default=100_000, help="for each size")
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    teacher = KataGoNet(args.teacher, Machine.choose(os.cpu_count() or 1))
    sets = [examples(args, teacher, size) for size in args.sizes]
    # The export gives an illegal point the index after the last feature.
    unplayable = max(int(features.max()) for features, _ in sets)
    weights = torch.zeros(unplayable + 1, requires_grad=True)
    optimizer = torch.optim.Adam([weights], eps=1e-5)
    rng = np.random.default_rng(args.seed)
    for step in range(args.steps):
        features, policy = sets[rng.integers(len(sets))]
        rows = torch.from_numpy(rng.integers(len(policy), size=30_000 // policy.shape[1]))
        chosen, target = features[rows].long(), policy[rows] / policy[rows].sum(1, keepdim=True)
        terms = weights.index_select(0, chosen.flatten()).view(chosen.shape)
        logits = terms.sum(2).masked_fill(chosen[:, :, 0] == unplayable, -1e4)
        # Playouts use the 3x3 shapes without the last kind, so those must fit on their own too.
        whole, plain = policy_loss(logits, target), policy_loss(logits - terms[:, :, -1], target)
        optimizer.zero_grad()
        (whole + 0.5 * plain + 2e-6 * weights.square().sum()).backward()  # type: ignore[no-untyped-call]
        optimizer.param_groups[0]["lr"] = 0.05 * (1 - step / args.steps)
        optimizer.step()
        if (step + 1) % 500 == 0:
            print(f"step {step + 1}/{args.steps}: KL {whole.item():.3f}", flush=True)
    table = (16 * weights.detach()[:-1]).round().clamp(-127, 127).to(torch.int8)
    args.out.write_bytes(table.numpy().tobytes())


if __name__ == "__main__":
    main()
