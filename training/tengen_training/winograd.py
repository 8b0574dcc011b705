"""3x3 convolutions through `winograd.rs`, which a CPU runs several times as fast as PyTorch's own."""

import ctypes
import functools
import platform
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

SOURCE = Path(__file__).with_suffix(".rs")
FEATURES = {"AVX2": "+avx2,+fma", "AVX512": "+avx2,+fma,+avx512f"}
GROUP = 16


class Shape(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in ("positions", "size", "inputs", "outputs")]


@functools.cache
def library() -> ctypes.CDLL | None:
    """Builds winograd.rs for this CPU. Returns None without `rustc`, or on x86 without fused multiply-add."""
    features = FEATURES.get(torch.backends.cpu.get_cpu_capability(), "")
    if not features and platform.machine() not in ("aarch64", "arm64"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/winograd.so"
        flags = [
            "--edition=2024",
            "--crate-type=cdylib",
            "-Copt-level=3",
            "-Ccodegen-units=1",
            "-Cpanic=abort",
            # The lanes are vectors already. Vectorising their loops too makes AVX-512 20 times slower.
            "-Cno-vectorize-loops",
        ]
        try:
            subprocess.run(["rustc", *flags, f"-Ctarget-feature={features}", SOURCE, "-o", built], check=True)
        except FileNotFoundError:
            return None
        return ctypes.CDLL(built)


def fits(*channels: int) -> bool:
    return all(count % GROUP == 0 for count in channels)


def takes(x: Tensor) -> bool:
    return x.is_cpu and x.dtype == torch.float32 and library() is not None


def call(name: str, x: Tensor, outputs: int, *arguments: Tensor | ctypes.c_float | None) -> None:
    """Calls a function of the library. The tensors must be contiguous."""
    values = [
        ctypes.c_void_p(each.data_ptr()) if isinstance(each, Tensor) else each for each in (x, *arguments)
    ]
    getattr(library(), name)(Shape(len(x), x.shape[1], x.shape[3], outputs), *values)


def arranged(weight: Tensor) -> Tensor:
    """Puts filters, indexed by output, row, column and input, into the library's order."""
    return weight.reshape(-1, GROUP, 9, weight.shape[3]).permute(0, 3, 2, 1).contiguous()


def convolve(x: Tensor, filters: Tensor, bias: Tensor, residual: Tensor | None, floor: float) -> Tensor:
    """Images are indexed by position, row, column and channel. `bias` may have a row for each position."""
    outputs = len(filters) * GROUP
    y = x.new_empty(*x.shape[:3], outputs)
    call(
        "forward",
        x.contiguous(),
        outputs,
        filters,
        bias.expand(len(x), outputs).contiguous(),
        residual,
        y,
        ctypes.c_float(floor),
    )
    return y


def descend(x: Tensor, weight: Tensor, of_y: Tensor, of_x: Tensor | None) -> Tensor:
    """Adds to the gradient `of_x`, and returns that of the weights."""
    of_filters = x.new_empty(len(weight) // GROUP, x.shape[3], 9, GROUP)
    call("backward", x, len(weight), arranged(weight.transpose(0, 3)), of_y, of_x, of_filters)
    return of_filters.permute(0, 3, 2, 1).reshape(weight.shape)


def before_relu(gradient: Tensor, output: Tensor) -> Tensor:
    """Passes a gradient back through a ReLU that gave `output`, in place."""
    torch.ops.aten.threshold_backward(gradient, output, 0, grad_input=gradient)
    return gradient


class Trunk(torch.autograd.Function):
    """The stem and the plain blocks of `model.Net`. Each block has five weights, in `Net`'s order.

    The gradient is written out, because autograd would spend as long on allocating and adding tensors as the
    convolutions take.
    """

    @staticmethod
    def forward(ctx: Any, planes: Tensor, stem: Tensor, stem_bias: Tensor, *weights: Tensor) -> Tensor:
        x, ctx.planes, ctx.stem, ctx.blocks = (
            convolve(planes, arranged(stem), stem_bias, None, 0),
            planes,
            stem,
            [],
        )
        for at in range(0, len(weights), 5):
            pool, first, first_bias, second, second_bias = weights[at : at + 5]
            tops, places = functional.max_pool2d(x.movedim(3, 1), x.shape[1], return_indices=True)
            summary = torch.cat([x.mean((1, 2)), tops.flatten(1)], 1)
            inner = convolve(x, arranged(first), functional.linear(summary, pool, first_bias), None, 0)
            ctx.blocks.append((x, inner, summary, places.view(len(x), 1, -1), pool, first, second))
            x = convolve(inner, arranged(second), second_bias, x, 0)
        ctx.save_for_backward(x)
        return x

    @staticmethod
    def backward(ctx: Any, *given: Tensor) -> tuple[Tensor | None, ...]:
        of_x = before_relu(given[0].clone(memory_format=torch.contiguous_format), ctx.saved_tensors[0])
        of_inner, gradients = torch.empty_like(ctx.blocks[0][1]), list[Tensor]()
        for x, inner, summary, places, pool, first, second in reversed(ctx.blocks):
            of_second = [descend(inner, second, of_x, of_inner.zero_()), of_x.sum((1, 2)).sum(0)]
            of_shift = before_relu(of_inner, inner).sum((1, 2))
            gradients[:0] = [
                of_shift.T @ summary,
                descend(x, first, of_inner, of_x),
                of_shift.sum(0),
                *of_second,
            ]
            of_means, of_tops = (of_shift @ pool)[:, None].chunk(2, 2)
            of_x.flatten(1, 2).add_(of_means / x.shape[1] ** 2).scatter_add_(1, places, of_tops)
            before_relu(of_x, x)
        return None, descend(ctx.planes, ctx.stem, of_x, None), of_x.sum((0, 1, 2)), *gradients
