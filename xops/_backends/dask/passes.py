"""Reading an array more than once, without keeping it in between."""

import zlib
from typing import Any

import numpy as np
from dask.graph_manipulation import bind
from numpy.typing import NDArray

from ..._types import Array
from .graphs import chunkwise, each_chunk


class Rereader:
    """Makes an array anew for each later pass, and holds every chunk to its first reading."""

    def __init__(self, x: Array) -> None:
        self._x = x
        self._checksums = each_chunk(_checksum, x, x.chunks, None)

    def after(self, *results: Array) -> Array:
        """The array, of which no chunk is made until `results` have been computed."""
        x, labels = self._x, range(self._x.ndim)
        again = bind(x, [*results, self._checksums])
        operands = (again, labels), (self._checksums, labels)
        return chunkwise(_unchanged, labels, *operands, dtype=x.dtype)


def reread(x: Array, *results: Array) -> Array:
    """`x` for use beside `results`. If they come from `x`, sharing it would keep every chunk."""
    summaries = [result for result in results if result.npartitions < x.npartitions]
    if any(x.dask.layers.keys() & summary.dask.layers.keys() for summary in summaries):
        return Rereader(x).after(*results)
    return x


def _checksum(chunk: NDArray[Any]) -> tuple[tuple[int, ...], int]:
    return chunk.shape, zlib.crc32(np.ascontiguousarray(chunk).reshape(-1).view(np.uint8).data)


def _unchanged(chunk: NDArray[Any], checksum: tuple[tuple[int, ...], int]) -> NDArray[Any]:
    if _checksum(chunk) != checksum:
        raise RuntimeError(
            "a Dask array changed between two passes over it; make its tasks deterministic, "
            "or persist it first"
        )
    return chunk
