"""Reading an array more than once, without keeping it in between."""

import zlib
from typing import Any

import numpy as np
from dask.graph_manipulation import bind
from numpy.typing import NDArray

from ..._types import Array
from .graphs import each_chunk, from_tasks, key, new_name


class Rereader:
    """Makes an array anew for each later pass, and holds every chunk to its first reading."""

    def __init__(self, x: Array) -> None:
        self._x = x
        self._checksums = each_chunk(_checksum, x, x.chunks, None)

    def after(self, *results: Array) -> Array:
        """The array, of which no chunk is made until `results` have been computed."""
        x, checksums = self._x, self._checksums
        if x.npartitions == 1:
            return x
        again = bind(x, [*results, checksums])
        return from_tasks(
            new_name("reread"),
            lambda index: (_unchanged, key(again, index), key(checksums, index)),
            x.chunks,
            x.dtype,
            [again, checksums],
        )


def reread(x: Array, *results: Array) -> Array:
    """`x` for use beside `results`. If they come from `x`, sharing it would keep every chunk."""
    if any(x.dask.layers.keys() & result.dask.layers.keys() for result in results):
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
