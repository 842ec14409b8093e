"""What the kernels need of an array library."""

from collections.abc import Sequence
from typing import Any

from .._primitives.backend import Backend
from .._types import Array, Shape

THREADS = 256
"""In a block, as in `prelude.h`."""
OPTIONS = ("--std=c++17", "--fmad=false")
"""For NVRTC. The formulas count on each product being rounded."""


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
        """`run`, with the arrays that it reads and writes, for those who count."""
        self.run(source, blocks, words)

    def dtype_name(self, x: Array) -> str:
        return self.backend.traits[x.dtype].name

    def empty(self, shape: Shape, dtype: str) -> Array:
        return self.xp.empty(shape, dtype=self.backend.dtypes[dtype], device=self.device)
