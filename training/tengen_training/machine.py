"""Where and in what precision the networks are computed."""

import time
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional


class Machine(NamedTuple):
    device: torch.device
    dtype: torch.dtype

    @staticmethod
    def choose(device: str | None = None, float32: bool = False) -> "Machine":
        """CUDA if it is there, and bfloat16 wherever it is the faster."""
        chosen = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
        if float32:
            return Machine(chosen, torch.float32)
        if chosen.type == "cuda":
            return Machine(chosen, torch.bfloat16)
        return Machine(chosen, min(torch.float32, torch.bfloat16, key=convolution_time))

    @property
    def is_gpu(self) -> bool:
        return self.device.type == "cuda"

    def __str__(self) -> str:
        name = torch.cuda.get_device_name(self.device) if self.is_gpu else "the CPU"
        return f"{name} in {str(self.dtype).removeprefix('torch.')}"


def convolution_time(dtype: torch.dtype) -> float:
    image, filters = (torch.ones(64, side, side, 64, dtype=dtype).movedim(3, 1) for side in (9, 3))
    times = []
    for _ in range(4):
        started = time.process_time()
        functional.conv2d(image, filters, padding=1)
        times.append(time.process_time() - started)
    return min(times)


class Replay:
    """Records the GPU's work in one call of a function, and repeats that without Python in between.

    The networks are so small that Python takes longer to start their kernels than a GPU to run them.
    """

    WARM_UP_CALLS = 3

    def __init__(self, function: Callable[..., Tensor]) -> None:
        self.function, self.calls = function, 0
        self.graph = torch.cuda.CUDAGraph()
        self.stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def __call__(self, *inputs: Tensor) -> Tensor:
        self.calls += 1
        if self.calls <= self.WARM_UP_CALLS:
            torch.cuda.synchronize()
            with torch.cuda.stream(self.stream):
                self.output = self.function(*inputs)
            torch.cuda.synchronize()
            return self.output
        if self.calls == self.WARM_UP_CALLS + 1:
            self.inputs = [each.clone() for each in inputs]
            with torch.cuda.graph(self.graph, stream=self.stream):
                self.output = self.function(*self.inputs)
        for recorded, each in zip(self.inputs, inputs, strict=True):
            recorded.copy_(each)
        self.graph.replay()
        return self.output
