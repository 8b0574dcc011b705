"""The float network. `src/net/forward.rs` computes the same in int8."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 24
CHANNELS = 48
HIDDEN = 64
# The planes of `src/net/encode.rs` that the trainer has to know.
BLOCKED_PLANES = slice(0, 3)
KOMI_FOR, KOMI_AGAINST = 3, 4
RECENT_PLANES = slice(7, 10)


class Output(NamedTuple):
    """From the mover's side. All but the lead are logits."""

    policy: Tensor
    win: Tensor
    ownership: Tensor
    lead: Tensor


def convolve(x: Tensor, filters: Tensor, bias: Tensor | None) -> Tensor:
    volume = x.view(1, *x.shape).movedim(4, 1)
    return functional.conv3d(volume, filters[..., None], bias, padding=(1, 1, 0)).movedim(1, 4).squeeze(0)


class Conv(nn.Module):
    """On tensors indexed by row, column, position and channel.

    A CPU convolves along the innermost axis, so a long one, the batch, is 1.4 times as fast as a row.
    """

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, CHANNELS, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm1d(CHANNELS, momentum=0.02)

    def gain_and_bias(self) -> tuple[Tensor, Tensor]:
        """What the norm comes to once it is frozen."""
        norm = self.norm
        assert norm.running_mean is not None and norm.running_var is not None
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return gain, norm.bias - gain * norm.running_mean

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            sums = convolve(x, self.conv.weight, None)
            normed: Tensor = self.norm(sums.flatten(0, 2))
            return normed.view(sums.shape)
        gain, bias = self.gain_and_bias()
        return convolve(x, self.conv.weight * gain[:, None, None, None], bias)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = Conv(CHANNELS), Conv(CHANNELS)
        self.pool = nn.Linear(CHANNELS, CHANNELS, bias=False)
        nn.init.constant_(self.second.norm.weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        inner = torch.relu(self.first(x) + self.pool(x.mean((0, 1))))
        return torch.relu(x + self.second(inner))


class Net(nn.Module):
    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.stem = Conv(PLANES)
        self.blocks = nn.Sequential(*(Block() for _ in range(blocks)))
        self.point_heads = nn.Linear(CHANNELS, 2)
        self.hidden = nn.Linear(CHANNELS, HIDDEN)
        self.board_heads = nn.Linear(HIDDEN, 4)
        for head in (self.point_heads, self.board_heads):
            nn.init.zeros_(head.weight)
            nn.init.zeros_(head.bias)

    def forward(self, planes: Tensor, bfloat16: bool = False) -> Output:
        """`planes` holds bytes, indexed by position, row, column and plane."""
        with torch.autocast(planes.device.type, torch.bfloat16, enabled=bfloat16):
            trunk = self.blocks(torch.relu(self.stem(planes.movedim(0, 2).contiguous() / 127)))
        trunk = trunk.flatten(0, 1).float()
        policy, ownership = self.point_heads(trunk).permute(2, 1, 0)
        whole = self.board_heads(torch.relu(self.hidden(trunk.mean(0))))
        pass_, correction, slope, offset = whole.unbind(1)
        komi = (planes[:, 0, 0, KOMI_FOR].float() - planes[:, 0, 0, KOMI_AGAINST].float()) / 4
        lead = torch.tanh(ownership / 2).sum(1) + komi + correction * planes.shape[1] / 3
        win = lead * (0.05 + 0.3 * slope.clamp(-4, 3).exp()) + offset
        blocked = planes[..., BLOCKED_PLANES].amax(3).flatten(1) > 0
        policy = torch.cat([policy.masked_fill(blocked, -1e4), pass_[:, None]], 1)
        return Output(policy, win, ownership, lead)

    def deepen(self, blocks: int) -> None:
        """Repeats blocks until there are that many. The copies start out adding nothing."""
        old, added = list(self.blocks), blocks - len(self.blocks)
        for number in reversed(range(added)):
            at = (2 * number + 1) * len(old) // (2 * added)
            copy = Block()
            copy.load_state_dict(old[at].state_dict())
            nn.init.zeros_(copy.second.norm.weight)
            nn.init.zeros_(copy.second.norm.bias)
            self.blocks.insert(at + 1, copy)


def load(path: Path) -> Net:
    state = torch.load(path, map_location="cpu")
    net = Net(sum(name.endswith("pool.weight") for name in state))
    for name in ("board_heads.weight", "board_heads.bias"):  # format 2 has a fifth output
        state[name] = state[name][:4]
    net.load_state_dict(state)
    return net
