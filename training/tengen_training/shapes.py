"""Fits the weights of the move features that guide the search with playouts.

The features are those of `src/eval/playout/features.rs`. The file has one signed byte for each,
its log-weight in sixteenths.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from . import shards
from .learner import policy_loss

KINDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, nargs="+", help=".labels files")
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    sets = []
    for shard in map(shards.Shard.read, args.shards):
        area = shard.size**2
        exported = shard.export(args.tengen, "features").view("<i2").reshape(-1, area, KINDS)
        wanted = shard.labels[:, area] < 0.5  # there is no feature for a pass
        sets.append((torch.from_numpy(exported[wanted]), torch.from_numpy(shard.labels[wanted, :area])))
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
