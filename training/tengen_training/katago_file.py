"""Reads the layers of a KataGo network."""

import gzip
import math
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import winograd

# Between layers, tensors are indexed by position, point and channel.
Layer = Callable[[Tensor], Tensor]
# The model versions that can be run.
CONVOLUTIONAL, TRANSFORMER = "8", "17"


def square(x: Tensor) -> Tensor:
    return torch.unflatten(x, 1, (math.isqrt(x.shape[1]), -1))


def winograd_layer(weight: Tensor) -> Layer:
    filters, bias = winograd.arranged(weight), torch.zeros(len(weight))
    return lambda x: winograd.convolve(square(x), filters, bias, None, -math.inf).flatten(1, 2)


class File:
    """Reads a `.bin.gz` network from start to end. It consists of words, with runs of f32 between them."""

    def __init__(self, path: Path, device: torch.device) -> None:
        self.data, self.at, self.device = gzip.decompress(path.read_bytes()), 0, device
        self.version = self.words(2)[1]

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
        return torch.tensor(values, device=self.device).view(shape)

    def matrix(self) -> Tensor:
        return self.floats(*self.numbers(2))

    def filters(self) -> Tensor:
        return self.floats(*self.numbers(6)[:4])

    def dense(self) -> Layer:
        matrix, bias = self.matrix(), self.floats(*self.numbers(1))
        return lambda x: x @ matrix + bias

    def activation(self) -> Layer:
        if self.version == CONVOLUTIONAL:
            self.words(1)
            return torch.relu
        self.expect("SiLU", 2, "ACTIVATION_SILU")
        return functional.silu

    def norm(self) -> tuple[Tensor, Tensor]:
        """Reads a batch norm, and returns the gain and the bias that it amounts to."""
        _, count, epsilon, has_gain, has_bias = self.words(5)
        mean, variance = self.floats(int(count)), self.floats(int(count))
        gain = (variance + float(epsilon)).rsqrt() * (self.floats(int(count)) if has_gain == "1" else 1)
        return gain, (self.floats(int(count)) if has_bias == "1" else 0) - gain * mean

    def normed_activation(self, dtype: torch.dtype = torch.float32) -> Layer:
        gain, bias = (part.to(dtype) for part in self.norm())
        activation = self.activation()
        return lambda x: activation(torch.addcmul(bias, x, gain))

    def convolution(self, dtype: torch.dtype) -> Layer:
        filters = self.filters().permute(3, 0, 1, 2).to(dtype).contiguous().movedim(3, 1)

        if filters.shape[2] == 3 and winograd.fits(*filters.shape[:2]) and winograd.takes(filters):
            return winograd_layer(filters.movedim(1, 3))

        def convolve(x: Tensor) -> Tensor:
            image = square(x).movedim(3, 1)
            return (
                functional.conv2d(image, filters, padding=filters.shape[2] // 2).movedim(1, 3).flatten(1, 2)
            )

        return convolve

    def gain(self) -> Tensor:
        """Reads the gain of an RMS norm, as a column that can be multiplied into the matrix after it."""
        return self.floats(self.numbers(2)[0], 1)
