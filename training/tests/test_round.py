"""A tiny round through every stage. TENGEN names the binary."""

import gzip
import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest
import tiny_teacher
import torch

from tengen_training import data, katago_net, label, model, quantize, selfplay, shapes, train

TENGEN = os.environ["TENGEN"]
TRAINING = Path(__file__).parent.parent


def run(stage, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [stage.__name__, *map(str, arguments)])
        patch.setenv("PYTHONPATH", str(TRAINING))
        stage.main()


def make_shard(folder, *flags):
    teacher = f"{sys.executable} {TRAINING}/tests/stand_in.py {TENGEN}"
    extent = ["--shards", "0..1", "--positions", 500, "--size", 7]
    run(label, "--katago", teacher, "--out", folder, *extent, *flags)
    return next(folder.glob("*.labels"))


@pytest.fixture(scope="module")
def shard(tmp_path_factory):
    return make_shard(tmp_path_factory.mktemp("data"))


def test_a_seed_gives_the_same_shard(shard, tmp_path):
    assert make_shard(tmp_path).read_bytes() == shard.read_bytes()


def test_a_player_chooses_the_moves_of_a_selfplay_shard(shard, tmp_path):
    def share_on_the_edge(labels):
        moves = re.findall(r"[BW]=([A-G][1-7])", labels.with_suffix(".games").read_text())[:12]
        return np.mean([move[0] in "AG" or move[1] in "17" for move in moves])

    own = make_shard(tmp_path, "--player", f"{TENGEN} --threads 1 --playouts 2", "--positions", 12)
    assert own.name.startswith("selfplay") and share_on_the_edge(own) < share_on_the_edge(shard)


def test_labels_stay_on_their_points_through_the_symmetries(shard):
    (positions,), (held_out,) = data.load(TENGEN, [shard.parent])
    assert len(held_out) > 0
    for symmetry in range(8):
        planes, labels = positions.batch(slice(None), symmetry)
        policy, _, _, ownership = train.split(labels)
        stones = (planes[..., 0].float() - planes[..., 1].float()).flatten(1)
        assert torch.equal(stones.sign(), ownership.sign())
        assert torch.equal(planes[..., model.BLOCKED_PLANES].amax(3).flatten(1) > 0, policy[:, :-1] == 0)


def test_rust_agrees_with_pytorch_on_a_freshly_trained_net(shard, tmp_path):
    checkpoint, weights = tmp_path / "net.pt", tmp_path / "net.weights"
    flags = ["--tengen", TENGEN, "--out", checkpoint, "--blocks", 1, "--batch", 8, "--float32"]
    run(train, shard.parent, *flags, "--steps", 10)
    run(train, shard.parent, *flags, "--steps", 300)
    run(quantize, checkpoint, shard, "--tengen", TENGEN, "--out", weights)

    positions = data.Shard.read(shard)
    planes = torch.tensor(positions.export(TENGEN, "planes")).view(-1, 7, 7, model.PLANES)
    with torch.no_grad():
        expected = model.load(checkpoint).eval()(planes)
    answers = positions.export(TENGEN, "evaluations", "--weights", str(weights))
    policy, win, lead, ownership = train.split(torch.tensor(answers.view("<f4")))
    assert ownership.std() > 0.2, "an untrained net would agree on zeros"
    assert (policy - expected.policy)[expected.policy > -1e4].abs().max() < 0.1
    assert (ownership - torch.tanh(expected.ownership / 2)).abs().max() < 0.1
    assert (lead - expected.lead).abs().mean() < 0.3
    assert (win - expected.win.sigmoid()).abs().mean() < 0.02


def test_the_built_in_weights_are_those_of_the_checkpoint(shard):
    positions = data.Shard.read(shard)
    positions.held_out[:] = True
    net = model.load(TRAINING / "checkpoint.pt").eval()
    with torch.no_grad():
        rows = quantize.compare(net, TRAINING.parent / "src/net/tengen.weights", TENGEN, positions)
    same_move, win_gap, _ = rows.mean(0)
    assert same_move > 0.9 and win_gap < 0.02


def test_a_deepened_net_starts_with_the_same_answers(shard):
    planes = torch.tensor(data.Shard.read(shard).export(TENGEN, "planes")[:20]).view(-1, 7, 7, model.PLANES)
    net = model.load(TRAINING / "checkpoint.pt").eval()
    before, blocks = net(planes), len(net.blocks) + 3
    net.deepen(blocks)
    assert len(net.blocks) == blocks and all(map(torch.equal, net.eval()(planes), before))


def test_only_a_settled_board_is_recounted():
    planes = np.zeros((2, 49, model.PLANES), np.uint8)
    planes[..., model.KOMI_AGAINST] = 4 * 7.5
    labels = np.zeros((2, 101), np.float32)
    labels[:, 50:52] = 0.3, -1
    labels[0, 52:] = [1] * 29 + [-1] * 20
    settled, unsettled = data.recount(labels, planes)[:, 50:52]
    assert settled == pytest.approx([1, 1.5], abs=0.01) and unsettled == pytest.approx([0.3, -1.35], abs=0.05)


def test_selfplay_is_labelled_by_a_network_file(tmp_path):
    teacher = tmp_path / "teacher.bin.gz"
    teacher.write_bytes(tiny_teacher.network_file())
    flags = ["--tengen", TENGEN, "--teacher", teacher, "--out", tmp_path, "--shards", "0..1", "--float32"]
    run(selfplay, *flags, "--size", 7, "--positions", 100, "--playouts", 2)
    own = data.Shard.read(next(tmp_path.glob("*.labels")))
    planes = own.export(TENGEN, "planes").reshape(-1, 49, model.PLANES)
    policy, _, _, ownership = train.split(own.labels)
    assert np.array_equal(planes[..., model.BLOCKED_PLANES].max(2) > 0, policy[:, :-1] == 0)
    assert np.array_equal(ownership > 0, planes[..., 0] > 0) and np.allclose(policy.sum(1), 1)


def test_a_teacher_of_another_kind_is_refused(tmp_path):
    (tmp_path / "old.bin.gz").write_bytes(gzip.compress(b"g170 8 22 19 trunk"))
    with pytest.raises(SystemExit, match="needs version 17"):
        katago_net.KataGoNet(tmp_path / "old.bin.gz", 9, torch.float32)


def test_fitted_shapes_have_the_size_of_the_built_in_ones(shard, tmp_path):
    run(shapes, shard, "--tengen", TENGEN, "--out", tmp_path / "shapes.bin", "--steps", 5)
    fitted = np.fromfile(tmp_path / "shapes.bin", np.int8)
    assert len(fitted) == (TRAINING.parent / "src/eval/playout/shapes.bin").stat().st_size
    assert fitted.any()
