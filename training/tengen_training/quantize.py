"""Rounds a float network to int8, and writes it as a weights file. docs/training.md gives the format."""

import struct
import zlib
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from . import model

FORMAT = 3
INPUT_VERSION = 3
# The kernels add products in 16 bits, and an activation may be 127. So weights may add up to this at most.
HEAVIEST_SUM = 32767 // 127
# The calibration looks at this many points of each board size.
CALIBRATION_POINTS = 40_000


def floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.contiguous().cpu().numpy().astype("<f4").tobytes() for tensor in tensors)


def heaviest_sum(filters: Tensor, run: int) -> Tensor:
    """For each output channel, the most weight of one sign that meets in one of the kernels' 16-bit sums."""
    runs = filters.reshape(len(filters), -1, run // 4, 2, 2)
    return torch.stack([runs, -runs], 1).relu().sum((3, 5)).flatten(1).amax(1)


def error_spread(moments: Tensor) -> Tensor:
    """How each weight's rounding error is best made up for by the weights after it.

    This is GPTQ (Frantar et al., 2022). `moments` are the second moments of the inputs.
    """
    moments = moments.cpu().double()
    moments += torch.eye(len(moments)) * (0.01 * moments.diagonal().mean() + 1e-6)
    factor: Tensor = torch.linalg.cholesky(moments.inverse(), upper=True)
    return (factor / factor.diagonal()[:, None]).float()


def round_filters(filters: Tensor, run: int, spread: Tensor | None) -> tuple[Tensor, Tensor]:
    """Returns the filters as whole numbers, and for each output channel the weight that 1 stands for."""
    step = torch.maximum(filters.abs().amax(1) / 127, heaviest_sum(filters, run) / HEAVIEST_SUM).clamp(
        min=1e-12
    )
    while True:
        rounded = filters / step[:, None]
        if spread is not None:
            for column in range(len(spread)):
                error = rounded[:, column] - rounded[:, column].round().clamp(-127, 127)
                rounded[:, column:] -= error[:, None] * spread[column, column:]
        heavy = heaviest_sum(rounded.round_(), run) > HEAVIEST_SUM
        if not heavy.any():
            return rounded, step
        step[heavy] *= 1.015


class Quantizer:
    """Finds each layer's range of inputs from batches of positions, and rounds the weights to fit.

    If it is `careful`, it ignores rare outliers and makes up for rounding errors. That is many times slower.
    """

    def __init__(self, net: model.Net, batches: Sequence[Tensor], careful: bool) -> None:
        self.net, self.careful = net, careful
        self.tops: dict[model.Conv, Tensor] = {}
        self.moments: dict[model.Conv, Tensor] = {}
        layers = [layer for layer in net.modules() if isinstance(layer, model.Conv)]
        hooks = [layer.register_forward_pre_hook(self.watch) for layer in layers]
        for planes in batches:
            net(planes[: CALIBRATION_POINTS // planes.shape[1] ** 2])
        for hook in hooks:
            hook.remove()

    def watch(self, layer: model.Conv, inputs: tuple[Tensor]) -> None:
        (x,) = inputs
        values = x.movedim(1, 3).flatten(0, 2)
        top = values.topk(1 + len(values) // 20_000, dim=0).values[-1] if self.careful else values.amax(0)
        self.tops[layer] = torch.maximum(top, self.tops.get(layer, top))
        if self.careful:
            side = layer.weight.shape[1]
            windows = torch.unflatten(functional.unfold(x, side, padding=side // 2), 1, (-1, side * side))
            rows = windows.permute(0, 3, 2, 1).flatten(2).flatten(0, 1)
            self.moments[layer] = rows.T @ rows + self.moments.get(layer, 0)

    def scales(self, layer: model.Conv) -> Tensor:
        """The factor that brings each input channel into 0..127. It is at most 4 times the smallest."""
        top = self.tops[layer].cpu()
        return 127 / top.clamp(min=float(top.max()) / 4 + 1e-6)

    def conv(self, layer: model.Conv, input_scales: Tensor, output_scales: Tensor | int = 1) -> bytes:
        each = input_scales.repeat(layer.weight.shape[1] ** 2)
        spread = error_spread(self.moments[layer].cpu() * each * each[:, None]) if self.careful else None
        run = 24 if len(input_scales) % 32 else 32  # the weights that a kernel adds up in one go
        rounded, step = round_filters(layer.weight.cpu().flatten(1) / each, run, spread)
        return rounded.to(torch.int8).numpy().tobytes() + floats(
            step * output_scales, layer.bias.cpu() * output_scales
        )

    def block(self, block: model.Block) -> bytes:
        outer, inner = self.scales(block.first), self.scales(block.second)
        folded = 1 if block.inner else inner
        parts = [floats(outer), self.conv(block.first, outer, folded)]
        if block.pool is not None:
            parts.append(floats(block.pool.T.cpu() * folded))
        if block.inner:
            parts += [
                *(self.block(each) for each in block.inner if isinstance(each, model.Block)),
                floats(inner),
            ]
        return b"".join([*parts, self.conv(block.second, inner)])

    def file(self) -> bytes:
        net, shape = self.net, self.net.shape
        sizes = (shape.channels, shape.hidden, shape.blocks, shape.inner_channels, shape.inner_blocks)
        body = struct.pack("<7I", INPUT_VERSION, model.PLANES, *sizes)
        body += self.conv(net.stem, torch.full((model.PLANES,), 127.0))
        body += b"".join(map(self.block, net.each_block()))
        body += floats(
            net.point_heads.weight[:2], net.point_heads.bias[:2], net.hidden.weight.T, net.hidden.bias
        )
        body += floats(net.board_heads.weight[:5].T, net.board_heads.bias[:5])
        return b"TENGENET" + struct.pack("<2I", FORMAT, zlib.crc32(body)) + body


@torch.no_grad()
def weights_file(net: model.Net, batches: Sequence[Tensor], careful: bool = True) -> bytes:
    return Quantizer(net, batches, careful).file()
