"""Turns a teacher's labels, and what else is known of the positions, into what the network should learn."""

from typing import NamedTuple

import torch
from torch import Tensor

from .model import SAFE_AGAINST, SAFE_FOR, komi_of

# A board is finished when the teacher is this sure of every point.
CERTAIN = 0.9


class Notes(NamedTuple):
    """The rows of `tengen export notes`. A number that a position lacks is NaN."""

    points: Tensor
    guessed_move: Tensor
    guessed_win: Tensor
    searched_win: Tensor
    searched_lead: Tensor

    @staticmethod
    def parse(rows: Tensor) -> "Notes":
        return Notes(
            rows[:, :-16], *rows[:, -16:].flatten().clone().view(torch.float32).view(-1, 4).unbind(1)
        )


def split(labels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Splits labels into policy, win rate, lead and ownership."""
    area = (labels.shape[1] - 3) // 2
    return labels[:, : area + 1], labels[:, area + 1], labels[:, area + 2], labels[:, area + 3 :]


def targets(labels: Tensor, planes: Tensor, notes: Notes) -> Tensor:
    """Returns the corrected labels. `planes` are indexed by position, point and plane."""
    policy, win, lead, ownership = split(labels)
    win, lead = (
        torch.where(searched.isnan(), taught, (taught + searched) / 2)
        for taught, searched in ((win, notes.searched_win), (lead, notes.searched_lead))
    )

    # Where the winner of a race is known, its points go to the winner, and the lead moves by as much.
    wins, loses, only = ((notes.points >> bit & 1).bool() for bit in range(3))
    raced = ownership.masked_fill(wins, 1).masked_fill(loses, -1)
    shift = (raced - ownership).sum(1)
    lead = lead + shift
    ownership = raced.masked_fill(planes[..., SAFE_FOR] > 0, 1).masked_fill(planes[..., SAFE_AGAINST] > 0, -1)
    open_points = (1 - ownership**2).sum(1)
    slope = 1.7 / (0.1 + open_points.sqrt())
    odds = win.logit(1e-5).lerp(lead * slope, (shift.abs() / 8).clamp(max=1))
    right = torch.cat([only * (policy[:, :-1] + 1e-3), 0 * policy[:, -1:]], 1)
    policy = torch.where(only.any(1, keepdim=True), right / right.sum(1, keepdim=True), policy)

    # Small teachers miscount settled boards even when they have the ownership right. So the fewer points are
    # open, the more the lead and the win rate follow the sum of the ownership.
    komi = komi_of(planes)
    count = ownership.sum(1) + komi
    near, settled = (1 / (1 + (open_points / half_way) ** 2) for half_way in (12, 3))
    odds = (odds + near * (count - lead) / (1 + open_points).sqrt()).lerp(
        (count * slope).clamp(-9, 9), settled
    )
    estimated = torch.cat([odds.sigmoid()[:, None], lead.lerp(count, near)[:, None], ownership], 1)

    # A finished board is counted exactly.
    margin = (ownership.sign().sum(1) + komi)[:, None]
    counted = torch.cat([(margin.sign() + 1) / 2, margin, ownership.sign()], 1)
    is_finished = ownership.abs().amin(1, keepdim=True) > CERTAIN
    return torch.cat([policy, torch.where(is_finished, counted, estimated)], 1)


def surprise(labels: Tensor, notes: Notes) -> Tensor:
    """How far the guess of the network that played was from the label. It is 0 without a guess."""
    policy, win, _, _ = split(labels)
    liked = policy.gather(1, notes.guessed_move.nan_to_num(0).long()[:, None])[:, 0]
    return (policy.amax(1) - liked + 3 * (notes.guessed_win - win).abs()).nan_to_num(0)
