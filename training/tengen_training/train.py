"""Trains the float network on shards. Run the same command again to resume."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import data, model
from .muon import Muon

REPORT_EVERY = 1000


def split(labels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    area = (labels.shape[1] - 3) // 2
    return labels[:, : area + 1], labels[:, area + 1], labels[:, area + 2], labels[:, area + 3 :]


def policy_loss(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")


def loss(net: model.Net, planes: Tensor, labels: Tensor, bfloat16: bool) -> Tensor:
    output = net(planes, bfloat16)
    policy, win, lead, ownership = split(labels)
    cross_entropy = functional.binary_cross_entropy_with_logits
    lead_weight = 0.03 * 9 / planes.shape[1]
    return (
        policy_loss(output.policy, policy)
        + 3.5 * cross_entropy(output.win, win)
        + 3 * cross_entropy(output.ownership, (ownership + 1) / 2)
        + lead_weight * functional.huber_loss(output.lead, lead, delta=2)
    )


@torch.no_grad()
def describe(net: model.Net, positions: data.Positions, device: str) -> str:
    rows = np.linspace(0, len(positions) - 1, min(len(positions), 300_000 // positions.size**2))
    planes, labels = (part.to(device) for part in positions.batch(rows.astype(np.int64)))
    output = net.eval()(planes)
    policy, win, lead, _ = split(labels)
    same_move = (output.policy.argmax(1) == policy.argmax(1)).float().mean()
    return (
        f"{positions.size}x{positions.size}: KL {policy_loss(output.policy, policy):.3f}, "
        f"top move {same_move:.1%}, win off by {(output.win.sigmoid() - win).abs().mean():.3f}, "
        f"lead by {(output.lead - lead).abs().mean():.2f}"
    )


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="folders of shards")
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--out", type=Path, required=True, help="the checkpoint to write")
    parser.add_argument("--start", type=Path, help="a checkpoint to train on from")
    parser.add_argument("--blocks", type=int, default=5, help="a shallower --start grows to this many")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--batch", type=int, default=256, help="on 9x9; others get as many points")
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rates")
    parser.add_argument("--compile", action="store_true", help="for a GPU: a CPU is faster without")
    parser.add_argument("--float32", action="store_true", help="for a CPU without bfloat16, such as AVX2")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args = arguments()
    torch.manual_seed(args.seed)
    net = model.load(args.start) if args.start else model.Net(args.blocks)
    net.deepen(args.blocks)
    net.to(args.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    muon = Muon(weight for weight in net.parameters() if weight.dim() == 4)
    adam = torch.optim.AdamW([weight for weight in net.parameters() if weight.dim() < 4], fused=True)
    progress = args.out.with_suffix(".progress")
    done = 0
    if progress.exists():
        done, net_state, adam_state, muon.momenta = torch.load(progress, map_location=args.device)
        net.load_state_dict(net_state)
        adam.load_state_dict(adam_state)

    training, held_out = data.load(args.tengen, args.folders)
    print("positions:", ", ".join(f"{len(part)} of size {part.size}" for part in training), flush=True)
    shares = np.array([len(part) * part.size for part in training], dtype=np.float64)
    compiled_loss = torch.compile(loss, dynamic=False) if args.compile else loss
    started, first = time.monotonic(), done
    for step in range(first, args.steps):
        rng = np.random.default_rng([args.seed, step])
        positions = training[rng.choice(len(training), p=shares / shares.sum())]
        planes, labels = positions.sample(max(2, args.batch * 81 // positions.size**2), rng)
        # Batch norm gets a new net going, but gives each size statistics of its own, which
        # inference does not have. So it is frozen once the learning rate starts to fall.
        net.train(args.start is None and step < 0.3 * args.steps)
        net.zero_grad()
        step_loss = compiled_loss if positions.size == 9 else loss
        step_loss(net, planes.to(args.device), labels.to(args.device), not args.float32).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(net.parameters(), 4.0)
        rate = args.rate * min((step + 1) / 100, 1, (1 - step / args.steps) / 0.7)
        adam.param_groups[0]["lr"] = 0.004 * rate
        adam.step()
        muon.step(0.02 * rate, decay=0.02)

        done = step + 1
        if done % REPORT_EVERY == 0 or done == args.steps:
            pace = (done - first) / (time.monotonic() - started)
            reports = (describe(net, part, args.device) for part in held_out)
            print(f"step {done}/{args.steps}, {pace:.1f}/s", *reports, sep="\n  ", flush=True)
            partial = progress.with_suffix(".partial")
            torch.save((done, net.state_dict(), adam.state_dict(), muon.momenta), partial)
            partial.replace(progress)
    torch.save(net.state_dict(), args.out)


if __name__ == "__main__":
    main()
