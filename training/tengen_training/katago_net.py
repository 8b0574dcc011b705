"""Runs a KataGo transformer in PyTorch, on batches: several times as fast as asking over GTP."""

import gzip
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from .shards import Floats

# Between layers, tensors are indexed by position, point and channel.
Layer = Callable[[Tensor], Tensor]
VERSION, PLANES, GLOBALS = "17", 22, 19
POINTS_PER_UNIT = 20
BATCH_POINTS = 1300


class File:
    """A `.bin.gz` network: words, with runs of f32 between them. Each layer starts with its name."""

    def __init__(self, path: Path) -> None:
        self.data, self.at = gzip.decompress(path.read_bytes()), 0

    def words(self, count: int) -> list[str]:
        match = re.compile(rb"(\s*\S+){%d}" % count).match(self.data, self.at)
        if not match:
            raise SystemExit("the teacher's file ends early")
        self.at = match.end()
        return match[0].decode(errors="replace").split()

    def expect(self, what: str, count: int, *ending: str) -> list[str]:
        words = self.words(count)
        if tuple(words[-len(ending) :]) != ending:
            raise SystemExit(f"cannot run this teacher: it needs {what}, and has {' '.join(words)!r}")
        return words

    def numbers(self, count: int) -> list[int]:
        return [int(float(word)) for word in self.words(1 + count)[1:]]

    def floats(self, *shape: int) -> Tensor:
        start = self.data.index(b"@BIN@", self.at) + 5
        values = np.frombuffer(self.data, "<f4", math.prod(shape), start)
        self.at = start + values.nbytes
        return torch.tensor(values).view(shape)

    def matrix(self) -> Tensor:
        return self.floats(*self.numbers(2))

    def filters(self) -> Tensor:
        return self.floats(*self.numbers(6)[:4])

    def dense(self) -> Layer:
        matrix, bias = self.matrix(), self.floats(*self.numbers(1))
        return lambda x: x @ matrix + bias

    def activation(self) -> Layer:
        self.expect("SiLU", 2, "ACTIVATION_SILU")
        return functional.silu

    def biased_activation(self) -> Layer:
        channels = int(self.expect("a bias without a gain", 5, "0", "1")[1])
        mean, variance, bias = (self.floats(channels) for _ in range(3))
        activation = self.activation()
        return lambda x: activation((x - mean) * variance.rsqrt() + bias)

    def gain(self) -> Tensor:
        """Of an RMS norm, as a column to fold into the matrix after it."""
        return self.floats(self.numbers(2)[0], 1)


def normalize(x: Tensor) -> Tensor:
    return x * (x.square().mean(2, keepdim=True) + 1e-6).rsqrt()


class Block(NamedTuple):
    """Attention with rotary positions, then a gated layer."""

    to_heads: Tensor
    from_heads: Tensor
    cos: Tensor
    sin: Tensor
    to_gated: Tensor
    from_gated: Tensor


def read_block(file: File, size: int, dtype: torch.dtype) -> Block:
    file.expect("a transformer", 1, "transformer_attention_block")
    heads, _, width = map(int, file.expect("fixed rotary positions", 7, "1", "0")[1:4])
    gain = file.gain()
    # The file pairs neighbouring channels for turning. Whole halves of a head are faster to turn.
    query, key = (file.matrix().view(-1, heads, width // 2, 2).mT.flatten(1) for _ in range(2))
    to_heads, from_heads = gain * torch.cat([query / math.sqrt(width), key, file.matrix()], 1), file.matrix()
    rates = float(file.words(2)[1]) ** -(torch.arange(width // 4) / (width // 4))
    points = torch.arange(size * size)[:, None]
    angles = torch.cat([points // size * rates, points % size * rates], 1)
    file.expect("gated layers", 5, "1")
    to_gated, from_gated = file.gain() * torch.cat([file.matrix(), file.matrix()], 1), file.matrix()
    return Block(
        to_heads.to(dtype),
        from_heads.to(dtype),
        angles.cos(),
        angles.sin(),
        to_gated.to(dtype),
        from_gated.to(dtype),
    )


def run_block(block: Block, x: Tensor) -> Tensor:
    dtype, width = block.to_heads.dtype, 2 * block.cos.shape[1]
    parts = torch.unflatten(normalize(x).to(dtype) @ block.to_heads, 2, (3, -1, width)).permute(2, 0, 3, 1, 4)
    a, b = parts[:2].chunk(2, 4)
    queries, keys = torch.cat([a * block.cos - b * block.sin, a * block.sin + b * block.cos], 4).to(dtype)
    # Written out, because on so few points the built-in attention takes twice as long.
    scores = (queries @ keys.mT).float()
    shares = (scores - scores.amax(3, keepdim=True)).exp()
    seen = (shares.to(dtype) @ parts[2]) / shares.sum(3, keepdim=True)
    x = x + seen.transpose(1, 2).flatten(2).to(dtype) @ block.from_heads
    hidden, gate = (normalize(x).to(dtype) @ block.to_gated).chunk(2, 2)
    return x + (functional.silu(hidden) * gate) @ block.from_gated


class KataGoNet:
    """A network shaped like `b7c96h3tfrs`, for one board size. `dtype` is that of its trunk."""

    def __init__(self, path: Path, size: int, dtype: torch.dtype, compiled: bool = False) -> None:
        file, self.size = File(path), size
        file.expect(f"version {VERSION}", 4, VERSION, str(PLANES), str(GLOBALS))
        file.words(15)
        blocks = file.numbers(12)[0] // 2
        self.stem, self.from_globals = file.filters().permute(3, 2, 0, 1).to(dtype), file.matrix()
        self.blocks = [read_block(file, size, dtype) for _ in range(blocks)]
        self.run_block = torch.compile(run_block, dynamic=False) if compiled else run_block
        channels = int(file.expect("an RMS norm for each point", 5, "0", "0")[1])
        self.gain, self.bias, self.activation = (
            file.floats(channels),
            file.floats(channels),
            file.activation(),
        )
        file.words(5)
        self.to_policy, self.to_pool = file.filters()[0, 0], file.filters()[0, 0]
        self.pool_activation, self.from_pool = file.biased_activation(), file.matrix()
        self.policy_activation, self.policy = file.biased_activation(), file.filters()[0, 0, :, 0]
        self.to_pass, _, self.pass_ = file.dense(), file.activation(), file.matrix()[:, :1]
        file.words(4)
        self.to_value, self.value_activation = file.filters()[0, 0], file.biased_activation()
        self.hidden, _, self.outcome, self.score = file.dense(), file.activation(), file.dense(), file.dense()
        self.ownership = file.filters()[0, 0, :, 0]

    def forward(self, bits: Tensor, globals_: Tensor) -> Tensor:
        planes = (bits[..., None] >> torch.arange(PLANES, dtype=torch.int32) & 1).to(self.stem.dtype)
        image = planes.view(-1, self.size, self.size, PLANES).permute(0, 3, 1, 2)
        x = functional.conv2d(image, self.stem, padding=1).permute(0, 2, 3, 1).flatten(1, 2)
        x = x + (globals_ @ self.from_globals)[:, None]
        for block in self.blocks:
            x = self.run_block(block, x)
        x = self.activation(normalize(x) * self.gain + self.bias)
        return torch.cat([self.policy_head(x, legal=bits < 0), *self.value_head(x)], 1)

    def policy_head(self, x: Tensor, legal: Tensor) -> Tensor:
        to_pool = self.pool_activation(x @ self.to_pool)
        mean = to_pool.mean(1)
        pooled = torch.cat([mean, mean * (self.size - 14) / 10, to_pool.amax(1)], 1)
        logits = self.policy_activation(x @ self.to_policy + (pooled @ self.from_pool)[:, None]) @ self.policy
        pass_ = self.activation(self.to_pass(pooled)) @ self.pass_
        return torch.cat([logits.masked_fill(~legal, -torch.inf), pass_], 1).softmax(1)

    def value_head(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        value = self.value_activation(x @ self.to_value)
        mean, extent = value.mean(1), (self.size - 14) / 10
        hidden = self.activation(self.hidden(torch.cat([mean, mean * extent, mean * (extent**2 - 0.1)], 1)))
        win = self.outcome(hidden)[:, :2].softmax(1)[:, :1]
        return win, POINTS_PER_UNIT * self.score(hidden)[:, 2:3], (value @ self.ownership).tanh()

    @torch.no_grad()
    def label(self, inputs: NDArray[np.uint8]) -> Floats:
        """A label for each row of `tengen export katago`."""
        area = self.size**2
        batch = max(1, BATCH_POINTS // area)
        words = torch.tensor(np.pad(inputs, ((0, -len(inputs) % batch), (0, 0)), "edge").view("<i4"))
        rows = [
            self.forward(part[:, :area], part[:, area:].view(torch.float32))
            for part in torch.split(words, batch)
        ]
        return torch.cat(rows)[: len(inputs)].numpy()
