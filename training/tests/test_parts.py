"""The parts of the trainer, each on a few small positions."""

import gzip
import subprocess
import sys

import numpy as np
import pytest
import tiny_teacher
import torch
from common import TENGEN, TRAINING, run

from tengen_training import data, katago_net, model, quantize, shapes, shards, state, winograd, yardstick
from tengen_training.learner import Learner
from tengen_training.machine import Machine
from tengen_training.targets import split

CPU = Machine(torch.device("cpu"), torch.float32)


@pytest.fixture(scope="module")
def games():
    return subprocess.check_output([TENGEN, "selfplay", "--size=7", "--positions=500", "--playouts=2"])


@pytest.fixture(scope="module")
def planes(games):
    return torch.tensor(shards.export(TENGEN, games, "group-planes")).view(-1, 7, 7, model.PLANES)


@pytest.fixture(scope="module")
def labels(games, tmp_path_factory):
    """The yardstick's judge makes these, from a stand-in for KataGo."""
    folder = tmp_path_factory.mktemp("judge")
    (folder / "games").write_bytes(games)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yardstick, "GAMES", folder / "games")
        yardstick.judge(f"{sys.executable} {TRAINING}/tests/stand_in.py {TENGEN}", folder / "judged")
        return yardstick.read(folder / "judged")[7]


def evaluations(games, weights):
    return split(
        torch.tensor(shards.export(TENGEN, games, "evaluations", f"--weights={weights}").view("<f4"))
    )


def test_labels_stay_on_their_points_through_the_symmetries(planes, labels):
    pool, all_planes = data.Pool(7, 300, CPU.device), planes.flatten(1, 2)
    for part in (slice(0, 200), slice(200, 400)):
        pool.add(all_planes[part], labels[part])
    assert len(pool) == 300 and torch.equal(pool.planes[0], all_planes[300])
    rows = torch.arange(2400)
    planes, labels = pool.batch(rows // 8, rows % 8)
    policy, _, _, ownership = split(labels)
    assert len(planes[-8:].unique(dim=0)) == 8
    assert torch.equal((planes[..., 0].float() - planes[..., 1].float()).flatten(1).sign(), ownership.sign())
    assert torch.equal(planes[..., model.BLOCKED_PLANES].amax(3).flatten(1) > 0, policy[:, :-1] == 0)


@pytest.mark.parametrize("shape", ["64,1,32,1,16", "48,2,32,0,20"])
def test_rust_agrees_with_pytorch_on_a_freshly_trained_net(games, planes, labels, tmp_path, shape):
    torch.manual_seed(1)
    learner = Learner(model.Net(model.Shape.parse(shape)), None, CPU, compiled=False)
    pool = data.Pool(7, len(labels), CPU.device)
    pool.add(planes.flatten(1, 2), labels)
    for step in range(300):
        learner.step(*pool.sample(13), 3 * min(1, (1 - step / 300) / 0.7), step)
    (tmp_path / "net.weights").write_bytes(quantize.weights_file(learner.net, [planes]))

    with torch.no_grad():
        expected = learner.net(planes)
    policy, win, lead, ownership = evaluations(games, tmp_path / "net.weights")
    assert ownership.std() > 0.2, "an untrained net would agree on zeros"
    assert (policy - expected.policy)[expected.policy > -1e4].abs().max() < 0.1
    assert (ownership - torch.tanh(expected.ownership / 2)).abs().max() < 0.1
    assert (lead - expected.lead).abs().mean() < 0.3
    assert (win - expected.win.sigmoid()).abs().mean() < 0.02


@pytest.mark.parametrize(("folder", "weights"), [("state", "tengen.weights"), ("state-9", "home.weights")])
def test_a_shipped_state_opens_and_gives_the_answers_of_its_weights_file(games, planes, folder, weights):
    _, _, averaged = state.load(TRAINING / folder)
    with torch.no_grad():
        expected = averaged(planes)
    policy, win, _, _ = evaluations(games, TRAINING.parent / "src/net" / weights)
    same_move = policy.masked_fill(expected.policy <= -1e4, -1e4).argmax(1) == expected.policy.argmax(1)
    assert same_move.float().mean() > 0.9 and (win - expected.win.sigmoid()).abs().mean() < 0.02


@pytest.mark.parametrize("tensors", [{"stem.conv.weight": (48, 24, 3, 3)}, {"stem.weight": (48, 3, 3, 32)}])
def test_an_older_checkpoint_is_refused_with_the_way_to_convert_it(tmp_path, tensors):
    model.save(tmp_path / "old.pt", {name: torch.zeros(shape) for name, shape in tensors.items()})
    with pytest.raises(SystemExit, match="convert it"):
        model.load(tmp_path / "old.pt")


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


@pytest.mark.parametrize("blocks", [11, 19])
def test_a_deepened_net_starts_near_its_answers_with_every_block_at_work(planes, blocks):
    planes, net = planes[-40:], model.load(TRAINING / "state/checkpoint.pt")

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
def test_selfplay_is_labelled_by_a_network_file(games, planes, tmp_path, network_file):
    teacher = tmp_path / "teacher.bin.gz"
    teacher.write_bytes(network_file())
    planes, inputs = planes.flatten(1, 2), torch.tensor(shards.export(TENGEN, games, "katago"))
    net = katago_net.KataGoNet(teacher, CPU)
    for symmetry in range(8):
        policy, _, _, ownership = split(net.label(inputs, symmetry))
        assert torch.equal(planes[..., model.BLOCKED_PLANES].amax(2) > 0, policy[:, :-1] == 0)
        assert torch.equal(ownership > 0, planes[..., 0] > 0) and np.allclose(policy.sum(1), 1)


def test_a_teacher_of_another_kind_is_refused(tmp_path):
    (tmp_path / "other.bin.gz").write_bytes(gzip.compress(b"b18 14 22 19 trunk"))
    with pytest.raises(SystemExit, match="needs version 8 or 17"):
        katago_net.KataGoNet(tmp_path / "other.bin.gz", CPU)


def test_fitted_shapes_have_the_size_of_the_built_in_ones(tmp_path):
    (tmp_path / "teacher.bin.gz").write_bytes(tiny_teacher.convolutional(liking=2))
    files = ["--teacher", tmp_path / "teacher.bin.gz", "--out", tmp_path / "shapes.bin"]
    run(shapes, "--tengen", TENGEN, *files, "--sizes", 5, 7, "--positions", 50, "--steps", 5)
    fitted = np.fromfile(tmp_path / "shapes.bin", np.int8)
    assert len(fitted) == (TRAINING.parent / "src/eval/playout/shapes.bin").stat().st_size
    assert fitted.any()
