"""The loss, and the steps that lower it."""

import copy
import math
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from . import model
from .machine import Machine, Replay
from .optimizer import Optimizer, flatten
from .targets import split

# The names of the numbers that `errors` returns.
ERRORS = ("policy KL", "win rate", "lead", "loss")
WARM_UP_STEPS = 100
AVERAGED_STEPS = 1000
# A CPU is fastest on pieces of a batch that fit its caches, which is up to about this many points.
CPU_POINTS = 11_000
# Compiling pays only for sizes that come often.
COMPILED_SIZES = (9, 13, 19)


def policy_loss(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")


def errors(output: model.Output, labels: Tensor) -> Tensor:
    policy, win, lead, ownership = split(labels)
    cross_entropy = functional.binary_cross_entropy_with_logits
    divergence, win_error = policy_loss(output.policy, policy), (output.win.sigmoid() - win).abs().detach()
    soft = policy ** (1 / 3)
    loss = (
        divergence
        + policy_loss(output.soft_policy, soft / soft.sum(1, keepdim=True))
        # The win rate counts less on large boards, which have so few games that it is soon learnt by heart.
        + 45 / max(9, ownership.shape[1] ** 0.5) * cross_entropy(output.win, win)
        + 3 * cross_entropy(output.ownership, (ownership + 1) / 2)
        + 0.3 / ownership.shape[1] ** 0.5 * functional.huber_loss(output.lead, lead, delta=2)
        + cross_entropy(output.doubt, win_error)
        # A small offset makes the side with the lead the side that is expected to win.
        + 2 * output.offset.square().mean()
    )
    return torch.stack([divergence, win_error.mean(), (output.lead - lead).abs().mean().detach(), loss])


class Learner:
    """A network in training, and the running average of its weights."""

    def __init__(self, net: model.Net, averaged: model.Net | None, machine: Machine, compiled: bool) -> None:
        self.machine, self.steps = machine, 0
        self.net, self.averaged = net.to(machine.device), (averaged or copy.deepcopy(net)).to(machine.device)
        self.optimizer = Optimizer(self.net)
        _, self.averaged_vector = flatten(self.averaged)
        self.rate = torch.zeros((), device=machine.device)
        self.run_block = (
            torch.compile(model.Block.forward, dynamic=False) if compiled else model.Block.forward
        )
        self.by_size: dict[int, Callable[..., Tensor]] = {}

    def step(self, planes: Tensor, labels: Tensor, rate: float, steps_so_far: int) -> Tensor:
        """Trains on one batch, and returns its errors.

        A GPU replays the recorded work of an earlier step. So all batches of one board size must be equally
        long, and the next step overwrites the result.
        """
        size = planes.shape[1]
        if size not in self.by_size:
            descend = partial(self.descend, self.run_block if size in COMPILED_SIZES else model.Block.forward)
            self.by_size[size] = Replay(descend) if self.machine.is_gpu else descend
        self.steps += 1
        self.rate.fill_(rate * min(1, self.steps / WARM_UP_STEPS))
        result = self.by_size[size](planes, labels)
        self.averaged_vector.lerp_(self.optimizer.vector, 1 / min(AVERAGED_STEPS, 1 + steps_so_far / 10))
        return result

    @torch.no_grad()
    def test(self, planes: Tensor, labels: Tensor) -> Tensor:
        """Returns the errors of the averaged weights, without training."""
        return errors(self.averaged(planes), labels)

    def descend(self, run_block: model.RunBlock, planes: Tensor, labels: Tensor) -> Tensor:
        cores, points = self.machine.cores, planes[..., 0].numel()
        pieces = 1 if self.machine.is_gpu else cores * math.ceil(points / (cores * CPU_POINTS))

        def learn(piece: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
            inputs, wanted = piece
            part = errors(self.net(inputs, self.machine.dtype, run_block), wanted) * len(inputs) / len(planes)
            return self.optimizer.gradient(part[-1]), part.detach()

        parts = self.machine.each(learn, zip(planes.chunk(pieces), labels.chunk(pieces), strict=True))
        gradient, total = (torch.stack(each).sum(0) for each in zip(*parts, strict=True))
        self.optimizer.step(gradient, self.rate)
        return total
