"""What is known of a position overrules its teacher."""

import pytest
import torch
from common import TENGEN

from tengen_training import model, shards
from tengen_training.targets import Notes, split, surprise, targets

# The first column is Black's, the second is White's, and each has the liberty at its foot.
RACE = "5 komi=0.5 B=A5 B=A4 B=A3 B=A2 W=B5 W=B4 W=B3 W=B2"


def taught(game, ownership=0.0):
    """The teacher's label has an even policy, a win rate of 30% and a lead of -1."""
    planes, notes = (
        torch.tensor(shards.export(TENGEN, game.encode(), part)) for part in ("group-planes", "notes")
    )
    labels = torch.cat([torch.full((26,), 1 / 26), torch.tensor([0.3, -1]), torch.zeros(25) + ownership])[
        None
    ]
    return labels, planes.view(1, 25, model.PLANES), Notes.parse(notes)


def learnt(*arguments):
    return [part[0] for part in split(targets(*taught(*arguments)))]


def test_an_open_board_keeps_the_teachers_values_or_their_mean_with_a_search():
    assert learnt("5 komi=1 B?")[1:3] == pytest.approx([0.3, -1], abs=0.01)
    assert learnt("5 komi=-1 search=0.9,3 B?")[1:3] == pytest.approx([0.6, 1], abs=0.01)


def test_a_finished_board_is_counted_exactly_and_a_settled_one_nearly():
    owners = torch.tensor([1] * 17 + [-1] * 8)
    _, win, lead, ownership = learnt("5 B?", 0.95 * owners)
    assert (win, lead) == (1, 1.5) and torch.equal(ownership, owners.float())
    assert learnt("5 komi=9 B?", 0.95 * owners)[1:3] == [0.5, 0]
    owners[0] = 0
    _, win, lead, _ = learnt("5 B?", owners)
    assert 0.6 < win < 0.9 and lead == pytest.approx(0.5, abs=0.02)


def test_a_known_race_gives_its_points_and_its_moves():
    policy, win, lead, ownership = learnt(f"{RACE} only=B1 wins=A5,B5 B?")
    assert policy[21] == pytest.approx(1) and win > 0.95 and lead > 12
    assert ownership.view(5, 5)[:, :2].eq(1).all() and ownership.view(5, 5)[:, 3:].eq(0).all()
    assert learnt(f"{RACE} loses=A5,B5 B?")[1] < 0.05


def test_only_a_wrong_guess_is_a_surprise():
    def of(notes):
        labels, _, parsed = taught(f"5 {notes} B?")
        labels[0, 0] += 0.5
        return float(surprise(labels, parsed))

    assert [of(""), of("guess=A5,0.3"), of("guess=B5,0.3"), of("guess=A5,0.4")] == pytest.approx(
        [0, 0, 0.5, 0.3]
    )
