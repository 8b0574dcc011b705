"""The network in floats, as it is trained. The engine's `src/net` computes the same in int8."""

import copy
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import winograd
from .shards import write_whole

PLANES = 48
# The planes of `src/net/encode.rs` that the trainer has to know.
BLOCKED_PLANES = slice(0, 3)
KOMI_FOR, KOMI_AGAINST = 3, 4
RECENT_PLANES = slice(7, 10)
SAFE_FOR, SAFE_AGAINST = 24, 25


class Shape(NamedTuple):
    channels: int = 128
    blocks: int = 6
    inner_channels: int = 64
    inner_blocks: int = 2
    hidden: int = 128

    @staticmethod
    def parse(text: str) -> "Shape":
        shape = Shape(*map(int, text.split(",")))
        widths = (shape.channels, shape.inner_channels)
        fits = all(0 < width <= 384 and 0 in (width % 32, width % 48) for width in widths)
        if not fits or shape.blocks < 1 or shape.inner_blocks < 0 or not 0 < shape.hidden <= 384:
            raise ValueError(text)
        return shape


class Output(NamedTuple):
    """The network's answers, from the mover's side. All but the lead and the offset are logits."""

    policy: Tensor
    win: Tensor
    ownership: Tensor
    lead: Tensor
    # What the win rate's logit is at a lead of 0.
    offset: Tensor
    # The expected error of the win rate.
    doubt: Tensor
    # A flatter policy, which teaches the order of the unlikely moves. It is not exported.
    soft_policy: Tensor


class Conv(nn.Module):
    """A convolution of tensors indexed by position, channel, row and column, stored with channels last."""

    def __init__(self, inputs: int, outputs: int, side: int, gain: float) -> None:
        super().__init__()
        spread = gain / (side * inputs**0.5)
        self.weight = nn.Parameter(spread * torch.randn(outputs, side, side, inputs))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        filters = self.weight.to(x.dtype).movedim(3, 1)
        return functional.conv2d(x, filters, self.bias.to(x.dtype), padding=filters.shape[2] // 2)


def summary(x: Tensor) -> Tensor:
    """Global pooling: the mean and the maximum of each channel over the board."""
    return torch.cat([x.mean((2, 3)), x.amax((2, 3))], 1)


class Block(nn.Module):
    """A residual block. It has no batch norm, since each board size would need statistics of its own."""

    def __init__(self, channels: int, inner_channels: int, inner_blocks: int, pooled: bool = True) -> None:
        super().__init__()
        side = 1 if inner_blocks else 3
        self.first = Conv(channels, inner_channels, side, 1.4)
        self.pool = nn.Parameter(torch.zeros(inner_channels, 2 * channels)) if pooled else None
        self.inner = nn.Sequential(
            *(Block(inner_channels, inner_channels, 0, False) for _ in range(inner_blocks))
        )
        self.second = Conv(inner_channels, channels, side, 0.2)

    def forward(self, x: Tensor) -> Tensor:
        inner = self.first(x)
        if self.pool is not None:
            inner = inner + functional.linear(summary(x), self.pool.to(x.dtype))[:, :, None, None]
        return torch.relu(x + self.second(self.inner(torch.relu(inner))))

    @torch.no_grad()
    def halve(self) -> None:
        """Halves what the block adds to the trunk."""
        for weights in self.second.parameters():
            weights.div_(2)


RunBlock = Callable[[Block, Tensor], Tensor]


def komi_of(planes: Tensor) -> Tensor:
    """Reads the komi from the input planes. It is positive if it favours the mover."""
    corner = planes.flatten(1, -2)[:, 0].float()
    return (corner[:, KOMI_FOR] - corner[:, KOMI_AGAINST]) / 4


class Net(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.stem = Conv(PLANES, shape.channels, 3, 2.0)
        self.blocks = nn.ModuleList(
            Block(shape.channels, shape.inner_channels, shape.inner_blocks) for _ in range(shape.blocks)
        )
        self.point_heads = nn.Linear(shape.channels, 3)
        self.hidden = nn.Linear(2 * shape.channels, shape.hidden)
        self.board_heads = nn.Linear(shape.hidden, 6)
        for head in (self.point_heads, self.board_heads):
            nn.init.zeros_(head.weight)
            nn.init.zeros_(head.bias)

    def each_block(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def trunk(self, planes: Tensor, run_block: RunBlock) -> Tensor:
        # Without gradients the layers run one by one, so that the quantiser can watch them.
        if torch.is_grad_enabled() and not self.shape.inner_blocks and winograd.takes(planes):
            weights = (*self.stem.parameters(), *self.blocks.parameters())
            trunk: Tensor = winograd.Trunk.apply(planes, *weights)
            return trunk.movedim(3, 1)
        trunk = torch.relu(self.stem(planes.movedim(3, 1)))
        for block in self.each_block():
            trunk = run_block(block, trunk)
        return trunk

    def forward(
        self, planes: Tensor, dtype: torch.dtype = torch.float32, run_block: RunBlock = Block.forward
    ) -> Output:
        """`planes` holds bytes, indexed by position, row, column and plane. `dtype` is that of the trunk."""
        trunk = self.trunk(planes.to(dtype) / 127, run_block).float()
        policy, ownership, soft_policy = self.point_heads(trunk.movedim(1, 3).flatten(1, 2)).unbind(2)
        whole = self.board_heads(torch.relu(self.hidden(summary(trunk))))
        pass_, correction, slope, offset, doubt, soft_pass = whole.unbind(1)
        lead = torch.tanh(ownership / 2).sum(1) + komi_of(planes) + correction * planes.shape[1] / 3
        win = lead * (0.05 + 0.3 * slope.clamp(-4, 3).exp()) + offset
        blocked = planes[..., BLOCKED_PLANES].amax(3).flatten(1) > 0

        def moves(points: Tensor, pass_: Tensor) -> Tensor:
            return torch.cat([points.masked_fill(blocked, -1e4), pass_[:, None]], 1)

        return Output(
            moves(policy, pass_), win, ownership, lead, offset, doubt, moves(soft_policy, soft_pass)
        )

    def deepen(self, blocks: int) -> None:
        """Grows to this many blocks, by replacing a block with two copies that each add half as much.

        That changes the answers a little. A new block of zeros would not, but it learns nothing: at first it
        adds only the optimiser's noise, so training silences it.
        """
        while added := min(max(0, blocks - len(self.blocks)), len(self.blocks)):
            old = self.each_block()
            for number in reversed(range(added)):
                at = number * len(old) // added
                old[at].halve()
                self.blocks.insert(at, copy.deepcopy(old[at]))
        self.shape = self.shape._replace(blocks=len(self.blocks))


def from_tensors(tensors: dict[str, Tensor]) -> Net:
    """Builds the network whose weights these are."""
    if "stem.weight" not in tensors or tensors["stem.weight"].shape[3] != PLANES:
        raise SystemExit(
            "this checkpoint has batch norms or an older input: convert it with `--start` of release 0.15.0"
        )

    def count(start: str, end: str) -> int:
        return sum(name.startswith(start) and name.endswith(end) for name in tensors)

    channels, inner, hidden = (len(tensors[f"{name}.bias"]) for name in ("stem", "blocks.0.first", "hidden"))
    net = Net(Shape(channels, count("", ".pool"), inner, count("blocks.0.inner", "first.bias"), hidden))
    net.load_state_dict(tensors)
    return net


def load(path: Path) -> Net:
    """Reads a network's weights, or the averaged weights of a state's checkpoint."""
    saved = torch.load(path, map_location="cpu")
    return from_tensors(saved.get("averaged", saved))


def save(path: Path, content: object) -> None:
    buffer = io.BytesIO()
    torch.save(content, buffer)
    write_whole(path, buffer.getvalue())
