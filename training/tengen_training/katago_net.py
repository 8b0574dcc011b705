"""Runs a teacher, which is a network of KataGo's, in PyTorch. That is several times as fast as over GTP."""

import functools
import math
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .data import symmetries
from .katago_file import CONVOLUTIONAL, TRANSFORMER, File, Layer
from .machine import Machine

PLANES, GLOBALS = 22, 19
# The network gives its lead in units of this many points.
POINTS_PER_UNIT = 20
# The size of a batch, in points of the board.
CPU_POINTS, GPU_POINTS = 5000, 160_000


def normalize(x: Tensor) -> Tensor:
    return x * (x.square().mean(2, keepdim=True) + 1e-6).rsqrt()


def pool(x: Tensor) -> Tensor:
    mean = x.mean(1)
    return torch.cat([mean, mean * (math.isqrt(x.shape[1]) - 14) / 10, x.amax(1)], 1)


@functools.cache
def rotation(area: int, width: int, base: float, device: torch.device) -> tuple[Tensor, Tensor]:
    rates = base ** -(torch.arange(width // 4, device=device) / (width // 4))
    points, size = torch.arange(area, device=device)[:, None], math.isqrt(area)
    angles = torch.cat([points // size * rates, points % size * rates], 1)
    return angles.cos(), angles.sin()


class Attention(NamedTuple):
    """The weights of a transformer block: attention with rotary positions, and then a gated layer."""

    to_heads: Tensor
    from_heads: Tensor
    to_gated: Tensor
    from_gated: Tensor


def attend(block: Attention, x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    dtype, width = block.to_heads.dtype, 2 * cos.shape[1]
    parts = torch.unflatten(normalize(x).to(dtype) @ block.to_heads, 2, (3, -1, width)).permute(2, 0, 3, 1, 4)
    a, b = parts[:2].chunk(2, 4)
    queries, keys = torch.cat([a * cos - b * sin, a * sin + b * cos], 4).to(dtype)
    seen = functional.scaled_dot_product_attention(queries, keys, parts[2])
    x = x + seen.transpose(1, 2).flatten(2) @ block.from_heads
    hidden, gate = (normalize(x).to(dtype) @ block.to_gated).chunk(2, 2)
    return x + (functional.silu(hidden) * gate) @ block.from_gated


def read_attention(file: File, dtype: torch.dtype, compiled: bool) -> Layer:
    file.expect("a transformer", 1, "transformer_attention_block")
    heads, _, width = map(int, file.expect("fixed rotary positions", 7, "1", "0")[1:4])
    gain = file.gain()
    # The file rotates pairs of neighbouring channels. They are reordered into two halves, which is faster.
    query, key = (file.matrix().view(-1, heads, width // 2, 2).mT.flatten(1) for _ in range(2))
    to_heads, from_heads = gain * torch.cat([query, key, file.matrix()], 1), file.matrix()
    base = float(file.words(2)[1])
    file.expect("gated layers", 5, "1")
    to_gated, from_gated = file.gain() * torch.cat([file.matrix(), file.matrix()], 1), file.matrix()
    block = Attention(*(matrix.to(dtype) for matrix in (to_heads, from_heads, to_gated, from_gated)))
    run = torch.compile(attend) if compiled else attend
    return lambda x: run(block, x.float(), *rotation(x.shape[1], width, base, x.device))


def read_residual(file: File, dtype: torch.dtype) -> Layer:
    is_pooling = file.words(2)[0] == "gpool_block"
    before, first = file.normed_activation(dtype), file.convolution(dtype)
    if is_pooling:
        to_pool, pool_activation = file.convolution(dtype), file.normed_activation(dtype)
        from_pool = file.matrix().to(dtype)
    between, second = file.normed_activation(dtype), file.convolution(dtype)

    def run(x: Tensor) -> Tensor:
        active = before(x)
        inner = first(active)
        if is_pooling:
            inner = inner + (pool(pool_activation(to_pool(active))) @ from_pool)[:, None]
        return x + second(between(inner))

    return run


class KataGoNet:
    """A network like `g170e-b10c128` (model version 8) or `b7c96h3tfrs` (17)."""

    def __init__(self, path: Path, machine: Machine, compiled: bool = False) -> None:
        self.machine, file = machine, File(path, machine.device)
        if file.version not in (CONVOLUTIONAL, TRANSFORMER):
            raise SystemExit(f"cannot run this teacher: it needs version 8 or 17, and has {file.version!r}")
        file.expect("input version 7", 2, str(PLANES), str(GLOBALS))
        # KataGo itself computes in float16 on a GPU.
        self.dtype = torch.float16 if machine.is_gpu else machine.dtype
        self.batch_points = GPU_POINTS if machine.is_gpu else CPU_POINTS
        is_transformer = file.version == TRANSFORMER
        file.words(15 * is_transformer)
        layers = file.numbers(12 if is_transformer else 6)[0]
        self.stem, self.from_globals = file.convolution(self.dtype), file.matrix()
        if is_transformer:
            self.blocks = [read_attention(file, self.dtype, compiled) for _ in range(layers // 2)]
            channels = int(file.expect("an RMS norm for each point", 5, "0", "0")[1])
            gain, bias, activation = file.floats(channels), file.floats(channels), file.activation()
            self.last: Layer = lambda x: activation(normalize(x) * gain + bias)
        else:
            self.blocks = [read_residual(file, self.dtype) for _ in range(layers)]
            self.last = file.normed_activation()
        self.read_heads(file)

    def read_heads(self, file: File) -> None:
        is_transformer = file.version == TRANSFORMER
        file.words(5 if is_transformer else 1)
        self.to_policy, self.to_pool = file.filters()[0, 0], file.filters()[0, 0]
        self.pool_activation, self.from_pool = file.normed_activation(), file.matrix()
        self.policy_activation, self.policy = file.normed_activation(), file.filters()[0, 0, :, 0]
        self.to_pass = [file.dense(), file.activation()] if is_transformer else []
        self.pass_ = file.matrix()[:, :1]
        file.words(4 if is_transformer else 1)
        self.to_value, self.value_activation = file.filters()[0, 0], file.normed_activation()
        self.hidden, self.hidden_activation = file.dense(), file.activation()
        self.outcome, self.score = file.dense(), file.dense()
        self.ownership = file.filters()[0, 0, :, 0]

    def forward(self, bits: Tensor, globals_: Tensor) -> Tensor:
        planes = bits[..., None] >> torch.arange(PLANES, dtype=torch.int32, device=bits.device) & 1
        x = self.stem(planes.to(self.dtype)) + (globals_ @ self.from_globals).to(self.dtype)[:, None]
        for block in self.blocks:
            x = block(x)
        x = self.last(x.float())
        return torch.cat([self.policy_head(x, legal=bits < 0), *self.value_head(x)], 1)

    def policy_head(self, x: Tensor, legal: Tensor) -> Tensor:
        pooled = pool(self.pool_activation(x @ self.to_pool))
        logits = self.policy_activation(x @ self.to_policy + (pooled @ self.from_pool)[:, None]) @ self.policy
        for layer in self.to_pass:
            pooled = layer(pooled)
        return torch.cat([logits.masked_fill(~legal, -torch.inf), pooled @ self.pass_], 1).softmax(1)

    def value_head(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        value = self.value_activation(x @ self.to_value)
        mean, extent = value.mean(1), (math.isqrt(x.shape[1]) - 14) / 10
        hidden = self.hidden_activation(
            self.hidden(torch.cat([mean, mean * extent, mean * (extent**2 - 0.1)], 1))
        )
        win = self.outcome(hidden)[:, :2].softmax(1)[:, :1]
        return win, POINTS_PER_UNIT * self.score(hidden)[:, 2:3], (value @ self.ownership).tanh()

    @torch.no_grad()
    def label(self, inputs: Tensor, symmetry: int) -> Tensor:
        """Labels each row of `tengen export katago`. The network sees the boards through a symmetry."""
        words = inputs.contiguous().view(torch.int32)
        area = words.shape[1] - GLOBALS
        columns = symmetries(math.isqrt(area), inputs.device)[symmetry]
        # The last batch is padded, because each new length would need kernels of its own.
        batch = max(1, self.batch_points // area)
        words = torch.cat([words, words[-1:].expand(-len(words) % batch, -1)])
        rows = self.machine.each(
            lambda part: self.forward(part[:, columns[:area]], part[:, area:].view(torch.float32)),
            torch.split(words, batch),
        )
        return torch.cat(rows)[: len(inputs), columns.argsort()]
