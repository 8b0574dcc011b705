"""Lends the trainer's GTP client to the scripts. It needs nothing beyond the standard library."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "training"))

from tengen_training.gtp import Engine as Engine
