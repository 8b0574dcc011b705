"""What the tests share. The environment variable TENGEN must name the tengen binary."""

import os
import sys
from pathlib import Path

import pytest
import torch

TENGEN = os.environ["TENGEN"]
TRAINING = Path(__file__).parent.parent
# The trainer does the same. On such small tensors, threads only wait for each other.
torch.set_num_threads(1)


def run(stage, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [stage.__name__, *map(str, arguments)])
        stage.main()
