"""A tiny run, from its start to weights that tengen loads."""

import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import tiny_teacher
import torch
from common import TENGEN, TRAINING, run

from tengen_training import data, model, players, shards, state, yardstick
from tengen_training import run as run_stage
from tengen_training.machine import Machine

# Its jobs are small, so that it comes to its steps soon.
TINY_RUN = """
from tengen_training import players, run
players.ON_CPU = players.Recipe(8000, 2, 0.3, 3, 19)
run.main()
"""


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "teacher.bin.gz").write_bytes(tiny_teacher.convolutional())
    folders = ["--teacher", tmp_path / "teacher.bin.gz", "--state", tmp_path / "state"]
    return ["--tengen", TENGEN, *folders, "--cores", 1, "--batch", 8, "--shape", "32,1,32,1,8"]


def start(*flags):
    command = [sys.executable, "-c", TINY_RUN, *map(str, flags)]
    return subprocess.Popen(command, cwd=TRAINING, stdout=subprocess.PIPE, text=True)


def status(folder):
    path = folder / "status.json"
    return json.loads(path.read_text()) if path.exists() else {"steps": 0}


def test_a_run_pauses_is_killed_goes_on_and_releases(tmp_path, flags):
    folder, release = tmp_path / "state", tmp_path / "release"
    first = start(*flags, "--minutes", 10, "--save-seconds", 0.5, "--rate", 6)
    while status(folder)["steps"] < 700 or "19" not in status(folder)["positions"]:
        assert first.poll() is None
        time.sleep(0.1)
    with pytest.raises(SystemExit, match="another run is using"):
        run(run_stage, *flags, "--minutes", 0)
    (folder / "pause").touch()
    assert any("paused" in line for line in first.stdout)
    first.send_signal(signal.SIGKILL)
    first.wait()
    (folder / "pause").unlink()

    killed, (_, before, _) = status(folder), state.load(folder)
    assert {"9", "19"} <= set(killed["positions"]) and killed["core_hours"] > 0
    second = start(*flags, "--minutes", 0, "--release", release, "--anneal-minutes", 1e-6, "--blocks", 2)
    assert f"after {killed['samples']:,} samples" in second.communicate()[0] and second.returncode == 0
    assert status(folder) == killed, "a release leaves the state alone"
    _, after, averaged = state.load(release)
    assert after.shape.blocks == 2 and torch.allclose(after.stem.weight, before.stem.weight, atol=1e-3)

    game = b"9 B=E5 W=C3 B=G7 B?"
    answer = shards.export(TENGEN, game, "evaluations", f"--weights={release / 'tengen.weights'}").view("<f4")
    expected = averaged(torch.tensor(shards.export(TENGEN, game, "group-planes")).view(1, 9, 9, model.PLANES))
    ownership = answer[0, 84:]
    assert np.allclose(ownership, torch.tanh(expected.ownership / 2).detach(), atol=0.05)
    assert ownership[40] > 0.02 + ownership[56], "it has learnt that the mover keeps its stones"


def test_a_run_keeps_to_its_sizes_when_it_goes_on(tmp_path, flags):
    first = start(*flags, "--minutes", 1e-6, "--sizes", 13, 7)
    assert "unseen: policy KL" in first.communicate()[0] and first.returncode == 0
    before = status(tmp_path / "state")
    assert start(*flags, "--minutes", 1e-6).wait() == 0
    after = status(tmp_path / "state")
    assert after["sizes"] == [7, 13] and after["steps"] > before["steps"]
    assert set(after["positions"]) <= {"7", "13"}


def test_new_positions_are_drawn_before_used_ones():
    torch.manual_seed(1)
    pool, planes = data.Pool(2, 1000, torch.device("cpu")), torch.zeros(500, 4, model.PLANES).byte()
    pool.add(planes, torch.zeros(500, shards.label_width(2)))
    for _ in range(50):
        pool.sample(50)
    pool.add(planes, torch.ones(500, shards.label_width(2)))
    assert pool.sample(200)[1].mean() > 0.75


def test_a_damaged_state_is_named_and_left_alone(tmp_path):
    (tmp_path / "status.json").write_text('{"format": 9}')
    with pytest.raises(SystemExit, match="its format is 9"):
        state.load(tmp_path)


def test_the_most_surprising_position_starts_a_later_game(tmp_path):
    crew = players.Players(TENGEN, 1, Machine(torch.device("cpu"), torch.float32), [1], tmp_path, [9])
    games = b"9 B? B=A1 W?\n9 B=J9 W? W=J1 B? " + b"B? " * 40 + b"\n"
    crew.look_closer(players.Played(9, games, torch.empty(0)), torch.eye(44)[3])
    assert list(crew.starts[9]) == [b"9 B=J9 W? W=J1 B?"]
    played = crew.play(9, ["--positions=1", "--playouts=2"], list(crew.starts[9]))
    assert played.games.startswith(b"9 komi=7.5 B=J9 W=J1 guess=")


def test_the_yardstick_finds_no_error_in_its_judge_alone(tmp_path):
    rows = []
    for size, games in yardstick.games_by_size().items():
        labels = torch.tensor(shards.export(TENGEN, games, "evaluations").view("<f4"))
        planes = torch.tensor(shards.export(TENGEN, games, "group-planes")).view(len(labels), size**2, -1)
        labels[:, : size**2][planes[..., model.BLOCKED_PLANES].amax(2) > 0] = -torch.inf
        labels[:, : size**2 + 1] = labels[:, : size**2 + 1].softmax(1)
        rows.append(labels.flatten())
    torch.cat(rows).numpy().tofile(tmp_path / "judged")
    judgement = yardstick.read(tmp_path / "judged")
    perfect = {"top_move": 1, "policy_kl": 0, "win_rms": 0, "lead_error": 0}
    assert yardstick.measure(TENGEN, None, judgement) == dict.fromkeys(["9", "13", "19"], perfect)
    other = yardstick.measure(TENGEN, TRAINING.parent / "src/engine/rated.weights", judgement)
    assert all(figures[name] != perfect[name] for figures in other.values() for name in perfect)
    with pytest.raises(SystemExit, match="not a judgement"):
        yardstick.read(yardstick.GAMES)
