"""Loads and saves a state, which is the folder that a run resumes from."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path

import torch

from . import model
from .players import SHARES
from .shards import write_whole
from .yardstick import Figures

FORMAT = 1


@dataclass
class Status:
    format: int = FORMAT
    sizes: list[int] = field(default_factory=lambda: sorted(SHARES))
    steps: int = 0
    samples: int = 0
    positions: dict[str, int] = field(default_factory=dict)
    core_hours: float = 0
    gpu_hours: float = 0
    # The steady learning rate, as a multiple of the optimiser's own.
    rate: float = 1
    # The errors against the labels, by board size.
    errors: Figures = field(default_factory=dict)
    # The errors against the yardstick's judge, by board size, and the samples at which they were measured.
    yardstick: Figures = field(default_factory=dict)
    yardstick_samples: int = 0


def load(folder: Path) -> tuple[Status, model.Net, model.Net] | None:
    """Returns the status, the current network and the averaged one, or None if the folder has no state."""
    if not (folder / "status.json").exists():
        return None
    try:
        fields = json.loads((folder / "status.json").read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is {fields['format']}, and this release needs {FORMAT}")
        saved = torch.load(folder / "checkpoint.pt", map_location="cpu")
        return Status(**fields), model.from_tensors(saved["current"]), model.from_tensors(saved["averaged"])
    except Exception as cause:
        raise SystemExit(f"cannot go on from {folder}: {cause!r}") from cause


def save(folder: Path, status: Status, current: model.Net, averaged: model.Net) -> None:
    """The status is written last, so a folder that has one also has a checkpoint."""
    nets = {"current": current, "averaged": averaged}
    halves = {
        role: {name: tensor.half().cpu() for name, tensor in net.state_dict().items()}
        for role, net in nets.items()
    }
    folder.mkdir(parents=True, exist_ok=True)
    model.save(folder / "checkpoint.pt", halves)
    write_whole(folder / "status.json", json.dumps(dataclasses.asdict(status), indent=2).encode() + b"\n")
