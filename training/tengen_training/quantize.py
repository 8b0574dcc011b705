"""Turns a float checkpoint into a weights file, and compares tengen's answers with PyTorch's."""

import argparse
import struct
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from . import data, model

FORMAT = 1
INPUT_VERSION = 1


def floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.contiguous().numpy().astype("<f4").tobytes() for tensor in tensors)


def channel_scales(activations: Tensor) -> Tensor:
    """What brings each channel into 0..127. Quiet channels are not stretched without limit."""
    values = activations.transpose(0, 1).flatten(1)
    top = values.topk(1 + values.shape[1] // 100_000, dim=1).values[:, -1]
    return 127 / top.clamp(min=float(top.max()) / 4 + 1e-6)


def conv_bytes(layer: model.Conv, input_scales: Tensor, output_scales: Tensor) -> bytes:
    norm = layer.norm
    assert norm.running_mean is not None and norm.running_var is not None
    gain = norm.weight / (norm.running_var + norm.eps).sqrt()
    bias = norm.bias - gain * norm.running_mean
    filters = layer.conv.weight.permute(0, 2, 3, 1) / input_scales
    step = filters.abs().amax((1, 2, 3)).clamp(min=1e-12) / 127
    rounded = (filters / step[:, None, None, None]).round().to(torch.int8)
    return rounded.contiguous().numpy().tobytes() + floats(step * gain * output_scales, bias * output_scales)


def weights_file(net: model.Net, planes: Tensor) -> bytes:
    """Calibrates the activations on `planes`."""
    seen: dict[torch.nn.Module, Tensor] = {}
    blocks = [block for block in net.blocks if isinstance(block, model.Block)]
    hooks = [
        layer.register_forward_pre_hook(lambda layer, x: seen.update({layer: channel_scales(x[0])}))
        for block in blocks
        for layer in (block.first, block.second)
    ]
    net(planes)
    for hook in hooks:
        hook.remove()

    ones = torch.ones(model.CHANNELS)
    body = struct.pack("<5I", INPUT_VERSION, model.PLANES, model.CHANNELS, model.HIDDEN, len(blocks))
    body += conv_bytes(net.stem, torch.full((model.PLANES,), 127.0), ones)
    for block in blocks:
        outer, inner = seen[block.first], seen[block.second]
        body += floats(outer) + conv_bytes(block.first, outer, inner)
        body += floats(block.pool.weight.T * inner) + conv_bytes(block.second, inner, ones)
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
    planes = shards[0].export(args.tengen, "planes")[np.flatnonzero(~shards[0].held_out)[::2]]
    shape = (-1, shards[0].size, shards[0].size, model.PLANES)
    args.out.write_bytes(weights_file(net, torch.from_numpy(planes).view(shape)))
    rows = torch.cat([compare(net, args.out, args.tengen, shard) for shard in shards])
    same, win, lead = rows.mean(0)
    print(
        f"{len(rows)} held-out positions: same top move {same:.1%}, win off by {win:.4f}, lead by {lead:.3f}"
    )


if __name__ == "__main__":
    main()
