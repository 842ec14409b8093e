"""The interface through which the GPU kernels use an array library."""

from collections.abc import Sequence
from typing import Any

from .._primitives.backend import Backend
from .._types import Array, Shape

THREADS = 256
"""Threads per block. It must equal `kThreads` in `prelude.h`."""
OPTIONS = ("--std=c++17", "--fmad=false")
"""NVRTC's options. The formulas rely on each product being rounded, so FMA contraction is off."""


class BuildError(RuntimeError):
    """A kernel could not be compiled, loaded or launched."""


class Card:
    """The GPU that holds an array."""

    def __init__(self, backend: Backend, like: Array) -> None:
        self.backend, self.xp, self.device = backend, backend.xp, backend.device(like)

    @staticmethod
    def is_array(x: Any) -> bool:
        raise NotImplementedError

    @staticmethod
    def takes(x: Array) -> bool:
        """Whether a kernel may be launched now on the array's memory."""
        raise NotImplementedError

    def layout(self, x: Array) -> tuple[int, Sequence[int]]:
        """The address of the first element, and the step along each axis in bytes."""
        raise NotImplementedError

    def run(self, source: str, blocks: int, words: Sequence[int]) -> None:
        """Queue the function `run` of the source, whose parameters are all 64-bit integers."""
        raise NotImplementedError

    def launch(
        self, source: str, blocks: int, words: Sequence[int], touched: Sequence[Array]
    ) -> None:
        """Call `run`. The launch benchmark wraps this, and reads the `touched` arrays' sizes."""
        self.run(source, blocks, words)

    def dtype_name(self, x: Array) -> str:
        return self.backend.traits[x.dtype].name

    def empty(self, shape: Shape, dtype: str) -> Array:
        return self.xp.empty(shape, dtype=self.backend.dtypes[dtype], device=self.device)
