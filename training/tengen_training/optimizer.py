"""The optimiser: Muon for the matrices and Adam for the other weights, which all share one vector."""

import itertools

import torch
from torch import Tensor, nn

MUON_RATE, MUON_DECAY = 0.003, 0.03
# This is low because the lead is a sum over the board, which adds up the ownership head's noise.
ADAM_RATE = 0.0003
LONGEST_GRADIENT = 4.0


def matrix_shape(weight: Tensor) -> tuple[int, int]:
    """The shape in which Muon sees a weight. It is (0, 0) for a bias or a head, which Adam trains."""
    return (len(weight), weight[0].numel()) if weight.dim() > 1 and len(weight) >= 16 else (0, 0)


def flatten(net: nn.Module) -> tuple[list[nn.Parameter], Tensor]:
    """Makes all weights views of one vector, in which those of one shape lie side by side."""
    # Odd lengths go last, which keeps the others aligned for a GPU.
    weights = sorted(net.parameters(), key=lambda each: (matrix_shape(each), each.numel() % 16 == 0))[::-1]
    vector = torch.cat([weight.detach().flatten() for weight in weights])
    for weight, part in zip(
        weights, torch.split(vector, [weight.numel() for weight in weights]), strict=True
    ):
        weight.data = part.view(weight.shape)
    return weights, vector


def orthogonalize(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring the singular values of each matrix near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalize(matrices.mT).mT
    x = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return matrices.new_empty(x.shape).copy_(x)


class Optimizer:
    def __init__(self, net: nn.Module) -> None:
        self.weights, self.vector = flatten(net)
        groups = [(shape, list(group)) for shape, group in itertools.groupby(self.weights, matrix_shape)]
        self.shapes = [shape for shape, _ in groups[:-1]]
        self.lengths = [sum(weight.numel() for weight in group) for _, group in groups]
        self.momentum = torch.zeros_like(self.vector)
        self.squares = self.vector.new_zeros(self.lengths[-1])

    def gradient(self, loss: Tensor) -> Tensor:
        return torch.cat([part.flatten() for part in torch.autograd.grad(loss, self.weights)])

    @torch.no_grad()
    def step(self, gradient: Tensor, rate: Tensor) -> None:
        """The moments start at 0 and are not corrected for that, so the caller must warm the rate up."""
        gradient = (
            gradient * (LONGEST_GRADIENT / torch.linalg.vector_norm(gradient)).clamp(max=1)
        ).nan_to_num(0)
        self.momentum.lerp_(gradient, 0.05)
        *matrices, rest = torch.split(gradient.lerp(self.momentum, 0.95), self.lengths)
        *decaying, _ = torch.split(self.vector, self.lengths)
        self.squares.lerp_(gradient[-len(rest) :].square(), 0.01)
        updates = [
            MUON_RATE * (orthogonalize(part.view(-1, *shape)).flatten() + MUON_DECAY * weights)
            for part, shape, weights in zip(matrices, self.shapes, decaying, strict=True)
        ]
        self.vector.sub_(rate * torch.cat([*updates, ADAM_RATE * rest / (self.squares.sqrt() + 1e-10)]))
