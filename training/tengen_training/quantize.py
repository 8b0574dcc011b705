"""Turns a float checkpoint into a weights file, and compares tengen's answers with PyTorch's."""

import argparse
import struct
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import data, model

FORMAT = 1
INPUT_VERSION = 1
# As in src/net/simd/mod.rs.
RUN = 24
HEAVIEST_SUM = 32767 // 127


def floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.contiguous().numpy().astype("<f4").tobytes() for tensor in tensors)


def channel_scales(activations: Tensor) -> Tensor:
    """What brings each channel into 0..127. Quiet channels are not stretched without limit."""
    values = activations.transpose(0, 1).flatten(1)
    top = values.topk(1 + values.shape[1] // 100_000, dim=1).values[:, -1]
    return 127 / top.clamp(min=float(top.max()) / 4 + 1e-6)


def heaviest_sum(filters: Tensor) -> Tensor:
    """For each output channel, the most weight of one sign that meets in one of AVX2's 16-bit sums."""
    runs = filters.reshape(len(filters), -1, RUN // 4, 2, 2)
    return torch.stack([runs, -runs], 1).relu().sum((3, 5)).flatten(1).amax(1)


def error_spread(inputs: Tensor) -> Tensor:
    """How each weight's rounding error is best made up for by the weights after it.

    This is GPTQ (Frantar et al., 2022). `inputs` are indexed by position, channel, row and column.
    """
    windows = torch.unflatten(functional.unfold(inputs[:1000], 3, padding=1), 1, (-1, 9))
    rows = windows.permute(0, 3, 2, 1).flatten(2).flatten(0, 1)
    moments = (rows.T @ rows).double()
    moments += torch.eye(len(moments)) * (0.01 * moments.diagonal().mean() + 1e-6)
    factor: Tensor = torch.linalg.cholesky(moments.inverse(), upper=True)
    return (factor / factor.diagonal()[:, None]).float()


def round_filters(filters: Tensor, spread: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and the step that they count in, for each output channel."""
    step = torch.maximum(filters.abs().amax(1) / 127, heaviest_sum(filters) / HEAVIEST_SUM).clamp(min=1e-12)
    while True:
        rounded = filters / step[:, None]
        for column in range(len(spread)):
            error = rounded[:, column] - rounded[:, column].round().clamp(-127, 127)
            rounded[:, column:] -= error[:, None] * spread[column, column:]
        heavy = heaviest_sum(rounded.round_()) > HEAVIEST_SUM
        if not heavy.any():
            return rounded, step
        step[heavy] *= 1.01


def conv_bytes(layer: model.Conv, inputs: Tensor, input_scales: Tensor, output_scales: Tensor) -> bytes:
    gain, bias = layer.gain_and_bias()
    filters = (layer.conv.weight.permute(0, 2, 3, 1) / input_scales).flatten(1)
    rounded, step = round_filters(filters, error_spread(inputs * input_scales[:, None, None]))
    return rounded.to(torch.int8).numpy().tobytes() + floats(
        step * gain * output_scales, bias * output_scales
    )


def weights_file(net: model.Net, planes: Tensor) -> bytes:
    """Calibrates on `planes`."""
    seen: dict[torch.nn.Module, Tensor] = {}
    hooks = [
        layer.register_forward_pre_hook(lambda layer, x: seen.update({layer: x[0].permute(2, 3, 0, 1)}))
        for layer in net.modules()
        if isinstance(layer, model.Conv)
    ]
    net(planes)
    for hook in hooks:
        hook.remove()

    blocks = [block for block in net.blocks if isinstance(block, model.Block)]
    ones = torch.ones(model.CHANNELS)
    body = struct.pack("<5I", INPUT_VERSION, model.PLANES, model.CHANNELS, model.HIDDEN, len(blocks))
    body += conv_bytes(net.stem, seen[net.stem], torch.full((model.PLANES,), 127.0), ones)
    for block in blocks:
        outer, inner = channel_scales(seen[block.first]), channel_scales(seen[block.second])
        body += floats(outer) + conv_bytes(block.first, seen[block.first], outer, inner)
        body += floats(block.pool.weight.T * inner) + conv_bytes(
            block.second, seen[block.second], inner, ones
        )
    body += floats(net.point_heads.weight, net.point_heads.bias)
    for dense in (net.hidden, net.board_heads):
        body += floats(dense.weight.T, dense.bias)
    return b"TENGENET" + struct.pack("<2I", FORMAT, zlib.crc32(body)) + body


def compare(net: model.Net, weights: Path, tengen: str, shard: data.Shard) -> Tensor:
    """For each held-out position: the same top move or not, and the gaps in win rate and lead."""
    area = shard.size**2
    planes = shard.export(tengen, "planes")[shard.held_out]
    expected = net(torch.from_numpy(planes).view(-1, shard.size, shard.size, model.PLANES))
    answers = shard.export(tengen, "evaluations", "--weights", str(weights)).view("<f4")
    actual = torch.from_numpy(answers[shard.held_out])
    policy = actual[:, : area + 1].masked_fill(expected.policy <= -1e4, -1e4)
    same = policy.argmax(1) == expected.policy.argmax(1)
    gaps = (actual[:, area + 1] - expected.win.sigmoid(), actual[:, area + 2] - expected.lead)
    return torch.stack([same.float(), *gaps], 1).abs()


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("shards", type=Path, nargs="+", help=".labels files; the first calibrates")
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    net = model.load(args.checkpoint).eval()
    shards = [data.Shard.read(path) for path in args.shards]
    rng = np.random.default_rng(1)
    planes = shards[0].export(args.tengen, "planes")[
        rng.permutation(np.flatnonzero(~shards[0].held_out))[:5000]
    ]
    shape = (-1, shards[0].size, shards[0].size, model.PLANES)
    args.out.write_bytes(weights_file(net, torch.from_numpy(planes).view(shape)))
    rows = torch.cat([compare(net, args.out, args.tengen, shard) for shard in shards])
    same, win, lead = rows.mean(0)
    print(
        f"{len(rows)} held-out positions: same top move {same:.1%}, win off by {win:.4f}, lead by {lead:.3f}"
    )


if __name__ == "__main__":
    main()
