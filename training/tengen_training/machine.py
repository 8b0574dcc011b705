"""Chooses the device and the precision in which the networks are computed."""

import ctypes
import functools
import platform
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from .model import PLANES, Net, Shape

Piece = TypeVar("Piece")
Result = TypeVar("Result")

# The settings of glibc's `mallopt` for the sizes from which freed memory goes back to the system.
TRIM_THRESHOLD, MMAP_THRESHOLD = -1, -3
# This shape stands for the teachers when precisions are timed. Like them, it uses PyTorch's own operations.
NESTED = Shape(64, 1, 64, 1, 8)


class Machine(NamedTuple):
    device: torch.device
    dtype: torch.dtype
    cores: int = 1

    @staticmethod
    def choose(cores: int) -> "Machine":
        """Takes CUDA if it is there, and bfloat16 if that is faster than float32."""
        chosen = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        # One operation is too small to split among cores, so each core gets its own piece of a batch.
        torch.set_num_threads(1)
        keep_freed_memory()
        if chosen.type == "cuda":
            return Machine(chosen, torch.bfloat16)
        return Machine(chosen, torch.float32, cores).suited_to(NESTED)

    def suited_to(self, shape: Shape) -> "Machine":
        """Times both precisions on this shape, and takes the faster. Only float32 can use winograd.rs."""
        timed = functools.partial(step_time, shape._replace(blocks=min(shape.blocks, 4)))
        return self if self.is_gpu else self._replace(dtype=min(torch.float32, torch.bfloat16, key=timed))

    def each(self, work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> list[Result]:
        return list(map(work, pieces) if self.cores == 1 else threads(self.cores).map(work, pieces))

    @property
    def is_gpu(self) -> bool:
        return self.device.type == "cuda"

    def __str__(self) -> str:
        name = torch.cuda.get_device_name(self.device) if self.is_gpu else "the CPU"
        return f"{name} in {str(self.dtype).removeprefix('torch.')}"


@functools.cache
def threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, initializer=torch.set_num_threads, initargs=(1,))


def keep_freed_memory() -> None:
    """Stops malloc from returning memory to the system, or a third of a step would go on page faults."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(TRIM_THRESHOLD, 1 << 30)
        ctypes.CDLL(None).mallopt(MMAP_THRESHOLD, 1 << 25)


def step_time(shape: Shape, dtype: torch.dtype) -> float:
    with torch.random.fork_rng([]):
        net, planes = Net(shape), torch.ones(48, 9, 9, PLANES)
    times = []
    for _ in range(4):
        started = time.process_time()
        net(planes, dtype).ownership.sum().backward()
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
