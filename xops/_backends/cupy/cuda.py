"""Launching xops's own kernels on CuPy's arrays."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cupy
import numpy as np

from ..._cuda.card import OPTIONS, THREADS, BuildError, Card
from ..._types import Array


class CupyCard(Card):
    @staticmethod
    def is_array(x: Any) -> bool:
        return isinstance(x, cupy.ndarray)

    @staticmethod
    def takes(x: Array) -> bool:
        return not (cupy.cuda.runtime.is_hip or cupy.cuda.get_current_stream().is_capturing())

    def layout(self, x: Array) -> tuple[int, Sequence[int]]:
        return x.data.ptr, x.strides

    def run(self, source: str, blocks: int, words: Sequence[int]) -> None:
        _built(source)((blocks,), (THREADS,), tuple(map(np.int64, words)))


@cache
def _built(source: str) -> Any:
    kernel = cupy.RawKernel(source, "run", OPTIONS)
    try:
        kernel.compile()
    except cupy.cuda.compiler.CompileException as error:
        raise BuildError(str(error)) from error
    return kernel
