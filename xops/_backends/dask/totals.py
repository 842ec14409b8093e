"""Totals by bin or by index. Each chunk has its own, and these are combined in a tree."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ... import _primitives as prims
from ..._dtypes import TRAITS
from ..._primitives.scattering import combiner, identity
from ..._primitives.tallies import Dimension
from ..._shapes import extent
from ..._types import Array
from ..registry import NUMPY
from . import standard
from .graphs import UNKNOWN, chunkwise, each_chunk, folded
from .host import OnNumPy, in_one_task, itself
from .passes import reread

Values: TypeAlias = NDArray[Any]


def tally(dimensions: Sequence[Dimension], weights: Array | None) -> Array:
    edges = [x for _, starts, top in dimensions for x in (starts, top)]
    columns = [reread(values, *edges) for values, _, _ in dimensions]
    if weights is not None:
        columns.append(reread(weights, *edges))
    operands = [(x, [0]) for x in columns]
    parts = chunkwise(_tally, [0], (in_one_task(_grid, edges), []), *operands, dtype=None)
    chunks = [starts.shape for _, starts, _ in dimensions]
    dtype = np.intp if weights is None else weights.dtype
    return each_chunk(itself, folded(partial(_combine, "sum"), parts, [0]), chunks, dtype)


def _grid(*edges: Values) -> list[tuple[Values, Values]]:
    return list(zip(edges[::2], edges[1::2], strict=True))


def _tally(grid: list[tuple[Values, Values]], *columns: Values) -> Any:
    """There is a column for each dimension of the grid, and then perhaps one of weights."""
    dimensions = [Dimension(x, *bins) for x, bins in zip(columns, grid, strict=False)]
    return prims.tally(NUMPY, dimensions, columns[-1] if len(columns) > len(grid) else None)


def scatter(x: Array, indices: Array, values: Array, how: str) -> Array:
    rest = range(1, x.ndim)
    slots, count = extent(x, 0), extent(indices, 0)
    if how == "set" or slots is None or (count is not None and count <= slots):
        operands = (x, ["slot", *rest]), (indices, [0]), (values, [0, *rest])
        sizes = {"new": x.shape[0]}
        f = OnNumPy("scatter", how)
        return chunkwise(f, ["new", *rest], *operands, dtype=x.dtype, sizes=sizes)
    dtype = np.dtype(np.float32) if x.dtype == np.float16 else x.dtype
    totals = reduce_by_index(indices, standard.astype(values, dtype, copy=False), how, slots)
    labels = range(x.ndim)
    return chunkwise(partial(_update, how), labels, (x, labels), (totals, labels), dtype=x.dtype)


def _update(how: str, x: Values, totals: Values) -> Any:
    return combiner(NUMPY, how, totals.dtype)(x, totals)


def reduce_by_index(
    indices: Array, values: Array, how: str, length: int | None, least_length: int = 0
) -> Array:
    rest = range(1, values.ndim)
    f = partial(_scatter_chunk, how, length or least_length)
    parts = chunkwise(f, [0, *rest], (indices, [0]), (values, [0, *rest]), dtype=None, sizes={0: 1})
    chunks = [(UNKNOWN if length is None else length,), *parts.chunks[1:]]
    return each_chunk(itself, folded(partial(_combine, how), parts, [0]), chunks, values.dtype)


def _scatter_chunk(how: str, least_length: int, indices: Values, values: Values) -> Any:
    length = max(int(indices.max(initial=-1)) + 1, least_length)
    start = np.full(
        (length, *values.shape[1:]), identity(how, TRAITS[values.dtype.name]), values.dtype
    )
    return prims.scatter(NUMPY, start, indices, values, how)


def _combine(how: str, parts: list[Values]) -> Values:
    """A part may be shorter than the others, if no index in it reached further."""
    combine = combiner(NUMPY, how, parts[0].dtype)

    def step(longer: Values, shorter: Values) -> Values:
        return np.concatenate([combine(longer[: len(shorter)], shorter), longer[len(shorter) :]])

    return reduce(step, sorted(parts, key=len, reverse=True))
