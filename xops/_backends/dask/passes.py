"""Reading an array in several passes by recomputing it, so that it need not stay in memory."""

import zlib
from functools import partial
from typing import Any

import dask.core
import numpy as np
from dask.graph_manipulation import bind
from dask.task_spec import Alias, Task
from numpy.typing import NDArray

from ..._types import Array
from .graphs import chunkwise, each_chunk, from_recipes


class Rereader:
    """Recomputes an array for each later pass, and checks that no chunk has changed."""

    def __init__(self, x: Array) -> None:
        self._x = _self_contained(x)
        self._checksums = each_chunk(_checksum, x, x.chunks, None)

    def after(self, *results: Array) -> Array:
        """The array, of which no chunk is made until `results` have been computed."""
        x, labels = self._x, range(self._x.ndim)
        again = bind(x, [*results, self._checksums])
        operands = (again, labels), (self._checksums, labels)
        return chunkwise(_unchanged, labels, *operands, dtype=x.dtype)


def reread(x: Array, *results: Array) -> Array:
    """`x`, recomputed after `results` if they are reductions of it.

    Otherwise Dask would hold every chunk of `x` in memory until the results were ready.
    """
    summaries = [result for result in results if result.npartitions < x.npartitions]
    if any(x.dask.layers.keys() & summary.dask.layers.keys() for summary in summaries):
        return Rereader(x).after(*results)
    return x


def _self_contained(x: Array) -> Array:
    """`x` as one layer that fuses with its readers, if no two chunks have a task in common.

    A task that only makes a chunk can run far ahead of the task that reads it, and fill memory.
    """
    if any(layer.annotations for layer in x.dask.layers.values()):
        return x  # they say where and how the tasks must run
    graph = dict(x.__dask_optimize__(x.dask, x.__dask_keys__()))
    recipes = {}
    for index in np.ndindex(x.numblocks):
        tasks, wanted = {}, {(x.name, *index)}
        while wanted:
            key = wanted.pop()
            tasks[key] = graph.pop(key, None)
            if not isinstance(tasks[key], (Task, Alias)):  # another chunk needs it, or it is data
                return x
            wanted |= tasks[key].dependencies - tasks.keys()
        recipes[index] = partial(_made, tasks, (x.name, *index))
    return from_recipes(recipes, x.chunks, x.dtype)


def _made(tasks: dict[Any, Any], key: Any) -> Any:
    return dask.core.get(tasks, [key])[0]


def _checksum(chunk: NDArray[Any]) -> tuple[tuple[int, ...], int]:
    return chunk.shape, zlib.crc32(np.ascontiguousarray(chunk).reshape(-1).view(np.uint8).data)


def _unchanged(chunk: NDArray[Any], checksum: tuple[tuple[int, ...], int]) -> NDArray[Any]:
    if _checksum(chunk) != checksum:
        raise RuntimeError(
            "a Dask array changed between two passes over it; make its tasks deterministic, "
            "or persist it first"
        )
    return chunk
