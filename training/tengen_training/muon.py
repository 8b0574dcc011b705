"""Muon: momentum whose update is made orthogonal, for the convolutions."""

from collections.abc import Iterable

import torch
from torch import Tensor


def orthogonalize(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring the singular values of a wide matrix near 1."""
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.7750 * gram + 2.0315 * gram @ gram) @ x
    result: Tensor = x
    return result


class Muon:
    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.weights = list(weights)
        self.momenta = [torch.zeros_like(weight) for weight in self.weights]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.05)
            update = orthogonalize(weight.grad.lerp(momentum, 0.95).flatten(1))
            weight.mul_(1 - rate * decay).sub_(update.view(weight.shape), alpha=rate)
