"""The float network. `src/net/forward.rs` computes the same in int8."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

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
    lead: Tensor
    ownership: Tensor


class Conv(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, CHANNELS, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(CHANNELS, momentum=0.02)

    def forward(self, x: Tensor) -> Tensor:
        normed: Tensor = self.norm(self.conv(x))
        return normed


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = Conv(CHANNELS), Conv(CHANNELS)
        self.pool = nn.Linear(CHANNELS, CHANNELS, bias=False)
        nn.init.constant_(self.second.norm.weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        inner = torch.relu(self.first(x) + self.pool(x.mean((2, 3)))[:, :, None, None])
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
            trunk = self.blocks(torch.relu(self.stem(planes.permute(0, 3, 1, 2) / 127)))
        trunk = trunk.permute(0, 2, 3, 1).flatten(1, 2).float()
        policy, ownership = self.point_heads(trunk).unbind(2)
        whole = self.board_heads(torch.relu(self.hidden(trunk.mean(1))))
        pass_, correction, slope, offset = whole.unbind(1)
        komi = (planes[:, 0, 0, KOMI_FOR].float() - planes[:, 0, 0, KOMI_AGAINST].float()) / 4
        lead = torch.tanh(ownership / 2).sum(1) + komi + correction * planes.shape[1] / 3
        win = lead * (0.05 + 0.3 * slope.clamp(-4, 3).exp()) + offset
        blocked = planes[..., BLOCKED_PLANES].amax(3).flatten(1) > 0
        policy = torch.cat([policy.masked_fill(blocked, -1e4), pass_[:, None]], 1)
        return Output(policy, win, lead, ownership)


def load(path: Path) -> Net:
    state = torch.load(path, map_location="cpu")
    net = Net(sum(name.endswith("pool.weight") for name in state))
    net.load_state_dict(state)
    return net
