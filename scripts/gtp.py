"""What the measuring scripts share: the trainer's GTP client, which needs no other package."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "training"))

from tengen_training.gtp import Engine as Engine
from tengen_training.gtp import Refused as Refused


def opponent(color: str) -> str:
    return "W" if color == "B" else "B"


def black_lead(score: str) -> float:
    """Reads a reply to `final_score`."""
    return 0.0 if score == "0" else float(score[2:]) * (1 if score[0] == "B" else -1)
