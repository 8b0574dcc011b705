"""Turns a float checkpoint into a weights file, and compares tengen's answers with PyTorch's."""

import argparse
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import model
from .shards import Shard

FORMAT = 3
INPUT_VERSION = 3
HEAVIEST_SUM = 32767 // 127
# Of each board size.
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
    """Whole numbers, and the step that they count in, for each output channel."""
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
    """Calibrates on batches of positions. To be `careful` takes many times as long."""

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
        """What brings each input channel into 0..127. Quiet channels are not stretched without limit."""
        top = self.tops[layer].cpu()
        return 127 / top.clamp(min=float(top.max()) / 4 + 1e-6)

    def conv(self, layer: model.Conv, input_scales: Tensor, output_scales: Tensor | int = 1) -> bytes:
        each = input_scales.repeat(layer.weight.shape[1] ** 2)
        spread = error_spread(self.moments[layer].cpu() * each * each[:, None]) if self.careful else None
        run = 24 if len(input_scales) % 32 else 32  # as in src/net/simd/layout.rs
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


def planes_of(shard: Shard, tengen: str) -> Tensor:
    return torch.tensor(shard.export(tengen, "group-planes")).view(-1, shard.size, shard.size, model.PLANES)


@torch.no_grad()
def compare(net: model.Net, weights: Path, tengen: str, shard: Shard) -> Tensor:
    """For each held-out position: the same top move or not, and the gaps in win rate and lead."""
    area = shard.size**2
    expected = net(planes_of(shard, tengen)[torch.tensor(shard.held_out)])
    answers = shard.export(tengen, "evaluations", "--weights", str(weights)).view("<f4")
    actual = torch.from_numpy(answers[shard.held_out])
    policy = actual[:, : area + 1].masked_fill(expected.policy <= -1e4, -1e4)
    same = policy.argmax(1) == expected.policy.argmax(1)
    gaps = (actual[:, area + 1] - expected.win.sigmoid(), actual[:, area + 2] - expected.lead)
    return torch.stack([same.float(), *gaps], 1).abs()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument(
        "shards", type=Path, nargs="+", help=".labels files; the first of each size calibrates"
    )
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    net = model.load(args.checkpoint)
    shards = [Shard.read(path) for path in args.shards]
    rng = np.random.default_rng(1)
    firsts = {shard.size: shard for shard in reversed(shards)}.values()
    batches = [planes_of(shard, args.tengen)[rng.permutation(len(shard.labels))] for shard in firsts]
    args.out.write_bytes(weights_file(net, batches))
    rows = torch.cat([compare(net, args.out, args.tengen, shard) for shard in shards])
    same, win, lead = rows.mean(0)
    print(
        f"{len(rows)} held-out positions: same top move {same:.1%}, win off by {win:.4f}, lead by {lead:.3f}"
    )


if __name__ == "__main__":
    main()
