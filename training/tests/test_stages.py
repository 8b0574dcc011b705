"""A tiny round through each single stage."""

import gzip
import sys

import numpy as np
import pytest
import tiny_teacher
import torch
from common import TENGEN, TRAINING, run

from tengen_training import (
    data,
    katago_net,
    label,
    model,
    quantize,
    selfplay,
    shapes,
    shards,
    train,
    winograd,
)
from tengen_training.machine import Machine
from tengen_training.targets import split

CPU = Machine(torch.device("cpu"), torch.float32)
WITH_NORMS = TRAINING / "tests/with-norms.pt"


def make_shard(folder):
    teacher = f"{sys.executable} {TRAINING}/tests/stand_in.py {TENGEN}"
    extent = ["--shards", "0..1", "--positions", 500, "--size", 7]
    run(
        label, "--katago", teacher, "--player", f"{TENGEN} --threads 1 --playouts 2", "--out", folder, *extent
    )
    return next(folder.glob("*.labels"))


@pytest.fixture(scope="module")
def shard(tmp_path_factory):
    return make_shard(tmp_path_factory.mktemp("data"))


def test_a_seed_gives_the_same_shard(shard, tmp_path):
    assert make_shard(tmp_path).read_bytes() == shard.read_bytes()


def test_labels_stay_on_their_points_through_the_symmetries(shard):
    positions, pool = shards.Shard.read(shard), data.Pool(7, 300, CPU.device)
    all_planes = quantize.planes_of(positions, TENGEN).flatten(1, 2)
    for part in (slice(0, 200), slice(200, 400)):
        pool.add(all_planes[part], torch.tensor(positions.labels[part]))
    assert len(pool) == 300 and torch.equal(pool.planes[0], all_planes[300])
    rows = torch.arange(2400)
    planes, labels = pool.batch(rows // 8, rows % 8)
    policy, _, _, ownership = split(labels)
    assert len(planes[-8:].unique(dim=0)) == 8
    assert torch.equal((planes[..., 0].float() - planes[..., 1].float()).flatten(1).sign(), ownership.sign())
    assert torch.equal(planes[..., model.BLOCKED_PLANES].amax(3).flatten(1) > 0, policy[:, :-1] == 0)


@pytest.mark.parametrize("shape", ["64,1,32,1,16", "48,2,32,0,20"])
def test_rust_agrees_with_pytorch_on_a_freshly_trained_net(shard, tmp_path, shape):
    start, checkpoint, weights = (tmp_path / name for name in ("start.pt", "net.pt", "net.weights"))
    torch.manual_seed(1)
    model.save(start, model.Net(model.Shape.parse(shape)).state_dict())
    # Left by another command, and so not this one's to resume from.
    model.save(checkpoint.with_suffix(".progress"), (300, {}, {}, []))
    flags = ["--tengen", TENGEN, "--start", start, "--out", checkpoint, "--batch", 8, "--float32"]
    run(train, shard.parent, *flags, "--steps", 300, "--rate", 3)
    run(quantize, checkpoint, shard, "--tengen", TENGEN, "--out", weights)

    positions = shards.Shard.read(shard)
    with torch.no_grad():
        expected = model.load(checkpoint)(quantize.planes_of(positions, TENGEN))
    answers = positions.export(TENGEN, "evaluations", "--weights", str(weights))
    policy, win, lead, ownership = split(torch.tensor(answers.view("<f4")))
    assert ownership.std() > 0.2, "an untrained net would agree on zeros"
    assert (policy - expected.policy)[expected.policy > -1e4].abs().max() < 0.1
    assert (ownership - torch.tanh(expected.ownership / 2)).abs().max() < 0.1
    assert (lead - expected.lead).abs().mean() < 0.3
    assert (win - expected.win.sigmoid()).abs().mean() < 0.02


def test_a_checkpoint_with_batch_norms_gives_the_answers_of_its_weights_file(shard):
    positions = shards.Shard.read(shard)
    positions.held_out[:] = True
    weights = WITH_NORMS.with_suffix(".weights")
    same_move, win_gap, _ = quantize.compare(model.load(WITH_NORMS), weights, TENGEN, positions).mean(0)
    assert same_move > 0.9 and win_gap < 0.02


@pytest.mark.parametrize("size", [2, 9, 13])
def test_the_fast_convolutions_give_the_gradients_of_pytorch(monkeypatch, size):
    if not winograd.library():
        pytest.skip("this CPU has no fused multiply-add")
    torch.manual_seed(size)
    net = model.Net(model.Shape(32, 2, 48, 0, 8))
    for weight in (net.point_heads.weight, *(block.pool for block in net.blocks)):
        torch.nn.init.normal_(weight, std=0.1)
    planes, weights = (
        127 * torch.rand(15, size, size, model.PLANES),
        [*net.stem.parameters(), *net.blocks.parameters()],
    )

    def answers():
        ownership = net(planes).ownership
        return ownership.detach(), *torch.autograd.grad(ownership.square().sum(), weights)

    fast = answers()
    monkeypatch.setattr(winograd, "library", lambda: None)
    for ours, theirs in zip(fast, answers(), strict=True):
        assert 0 < (ours - theirs).norm() < 3e-3 * theirs.norm()


def test_a_pool_in_a_folder_outlasts_its_owner(tmp_path):
    planes, labels = torch.randint(128, (3, 4, model.PLANES), dtype=torch.uint8), torch.ones(3, 11)
    first = data.Pool(2, 5, CPU.device, tmp_path)
    first.add(planes, labels)
    first.sample(7)
    second = data.Pool(2, 5, CPU.device, tmp_path)
    assert (len(second), second.drawn) == (3, 7) and torch.equal(second.planes[:3], planes)


@pytest.mark.parametrize("blocks", [8, 13])
def test_a_deepened_net_starts_near_its_answers_with_every_block_at_work(shard, blocks):
    planes, net = quantize.planes_of(shards.Shard.read(shard), TENGEN)[:40], model.load(WITH_NORMS)

    def owners(skipped=None):
        return (
            net(planes, run_block=lambda block, x: x if block is skipped else block(x)).ownership / 2
        ).tanh()

    with torch.no_grad():
        before = owners()
        net.deepen(blocks)
        net.deepen(2)
        after = owners()
        assert len(net.blocks) == net.shape.blocks == blocks
        assert (after - before).norm() < 0.25 * before.norm()
        assert all((owners(block) - after).norm() > 0.01 * before.norm() for block in net.blocks)


@pytest.mark.parametrize("network_file", [tiny_teacher.transformer, tiny_teacher.convolutional])
def test_selfplay_is_labelled_by_a_network_file(tmp_path, network_file):
    teacher = tmp_path / "teacher.bin.gz"
    teacher.write_bytes(network_file())
    flags = ["--tengen", TENGEN, "--teacher", teacher, "--out", tmp_path, "--shards", "0..1", "--float32"]
    run(selfplay, *flags, "--size", 7, "--positions", 100, "--playouts", 2)
    own = shards.Shard.read(next(tmp_path.glob("*.labels")))
    planes, inputs = quantize.planes_of(own, TENGEN).flatten(1, 2), torch.tensor(own.export(TENGEN, "katago"))
    net = katago_net.KataGoNet(teacher, CPU)
    for labels in [torch.tensor(own.labels), *(net.label(inputs, symmetry) for symmetry in range(8))]:
        policy, _, _, ownership = split(labels)
        assert torch.equal(planes[..., model.BLOCKED_PLANES].amax(2) > 0, policy[:, :-1] == 0)
        assert torch.equal(ownership > 0, planes[..., 0] > 0) and np.allclose(policy.sum(1), 1)


def test_a_teacher_of_another_kind_is_refused(tmp_path):
    (tmp_path / "other.bin.gz").write_bytes(gzip.compress(b"b18 14 22 19 trunk"))
    with pytest.raises(SystemExit, match="needs version 8 or 17"):
        katago_net.KataGoNet(tmp_path / "other.bin.gz", CPU)


def test_fitted_shapes_have_the_size_of_the_built_in_ones(shard, tmp_path):
    run(shapes, shard, "--tengen", TENGEN, "--out", tmp_path / "shapes.bin", "--steps", 5)
    fitted = np.fromfile(tmp_path / "shapes.bin", np.int8)
    assert len(fitted) == (TRAINING.parent / "src/eval/playout/shapes.bin").stat().st_size
    assert fitted.any()
