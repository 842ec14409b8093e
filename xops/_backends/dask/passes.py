"""Reading an array more than once, without keeping it in between."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.graph_manipulation import bind
from numpy.typing import NDArray

from ..._types import Array, DType
from .graphs import each_chunk, new_name


class Rereader:
    """Makes an array anew for each later pass, and holds every chunk to its first reading."""

    def __init__(self, x: Array) -> None:
        self._x = x
        self._checksums = each_chunk(_checksum, x, x.chunks, None)

    def after(self, *results: Array) -> Array:
        """The array, of which no chunk is made until `results` have been computed."""
        return self._pass(np.asarray, self._x.dtype, results, ())

    def beside(self, f: Callable[[Any, Any], Any], state: Array) -> Array:
        """The object `f(chunk, state)` for each chunk, given states that broadcast over them."""
        return self._pass(f, object, [state], [state])

    def _pass(
        self, f: Callable[..., Any], dtype: DType, after: Sequence[Array], extras: Sequence[Array]
    ) -> Array:
        again, labels = bind(self._x, [*after, self._checksums]), tuple(range(self._x.ndim))
        # Dask fuses a blockwise layer with those that make the chunk, which then never has to
        # wait in memory or move to another worker.
        return da.blockwise(
            partial(_if_unchanged, f),
            labels,
            *[part for x in (again, self._checksums, *extras) for part in (x, labels)],
            name=new_name("reread"),
            align_arrays=False,
            meta=np.empty((0,) * len(labels), dtype),
        )


def reread(x: Array, *results: Array) -> Array:
    """`x` for use beside `results`. If they come from `x`, sharing it would keep every chunk."""
    summaries = [result for result in results if result.npartitions < x.npartitions]
    if any(x.dask.layers.keys() & summary.dask.layers.keys() for summary in summaries):
        return Rereader(x).after(*results)
    return x


def _checksum(chunk: NDArray[Any]) -> tuple[tuple[int, ...], int]:
    return chunk.shape, zlib.crc32(np.ascontiguousarray(chunk).reshape(-1).view(np.uint8).data)


def _if_unchanged(f: Callable[..., Any], chunk: NDArray[Any], checksum: Any, *extras: Any) -> Any:
    if _checksum(chunk) != checksum:
        raise RuntimeError(
            "a Dask array changed between two passes over it; make its tasks deterministic, "
            "or persist it first"
        )
    return f(chunk, *extras)
