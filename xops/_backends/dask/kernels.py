"""Dask's kernels, which run the NumPy backend's primitives on chunks or on whole axes."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ... import _primitives as prims
from ..._primitives.formulas import Special
from ..._primitives.transforms import Transform
from ..._shapes import along, element_count, extent
from ..._types import Array
from ..registry import NUMPY
from . import standard
from .graphs import (
    UNKNOWN,
    carried,
    chunk_limit,
    chunkwise,
    each_chunk,
    folded,
    merged,
    with_sizes,
    without_empty_chunks,
)
from .host import OnNumPy, gathered, itself
from .standard._reductions import accumulated

Values: TypeAlias = NDArray[Any]


def sort(x: Array, axis: int, **options: bool) -> Array:
    x = merged(x, [axis])
    return each_chunk(OnNumPy("sort", axis, **options), x, x.chunks, x.dtype)


def argsort(x: Array, axis: int, **options: bool) -> Array:
    x = merged(x, [axis])
    return each_chunk(OnNumPy("argsort", axis, **options), x, x.chunks, np.intp)


def top_indices(x: Array, k: int, largest: bool) -> Array:
    x = merged(x, [x.ndim - 1])
    return each_chunk(OnNumPy("top_indices", k, largest), x, [*x.chunks[:-1], (k,)], np.intp)


def running_extreme(x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    x = merged(x, [axis])
    pairs = each_chunk(OnNumPy("running_extreme", axis, largest), x, x.chunks, None)
    values, indices = [
        each_chunk(itemgetter(n), pairs, x.chunks, dtype)
        for n, dtype in enumerate([x.dtype, np.intp])
    ]
    return values, indices


def searchsorted(ordered: Array, values: Array, side: str = "left") -> Array:
    labels = range(values.ndim)
    f = OnNumPy("searchsorted", side)
    return chunkwise(f, labels, (ordered, ["ordered"]), (values, labels), dtype=np.intp)


def search_rows(ordered: Array, values: Array, side: str = "left") -> Array:
    return gathered("search_rows", ordered, values, side, stacked=ordered.ndim - 1)


def convolution(x: Array, taps: Array, mode: str) -> Array:
    return gathered("convolution", x, taps, mode)


def distances(x: Array, y: Array, p: float) -> Array:
    stack = range(x.ndim - 2)
    operands = (x, [*stack, "x", "coordinate"]), (y, [*stack, "y", "coordinate"])
    return chunkwise(OnNumPy("distances", p), [*stack, "x", "y"], *operands, dtype=x.dtype)


def membership(x: Array, needles: Array) -> Array:
    """Test each chunk against the needles, in as few batches as the chunk size limit allows."""
    labels, count = range(x.ndim), element_count(needles)
    if count is None:
        parts = each_chunk(np.unique, needles, [(1,) * needles.npartitions], None)
        needles = each_chunk(itself, folded(_union, parts, [0]), [(UNKNOWN,)], needles.dtype)
    if count is None or needles.nbytes <= chunk_limit():
        return chunkwise(OnNumPy("membership"), labels, (x, labels), (needles, ["n"]), dtype=bool)
    batches = needles.rechunk(max(chunk_limit() // needles.itemsize, 1))
    operands = (x, labels), (batches, ["n"])
    parts = chunkwise(OnNumPy("membership"), [*labels, "n"], *operands, dtype=None, sizes={"n": 1})
    found = folded(np.logical_or.reduce, parts, [x.ndim])
    return each_chunk(itself, found, parts.chunks[:-1], bool)


def _union(parts: list[Values]) -> Values:
    return np.unique(np.concatenate(parts))


def compact(x: Array, mask: Array, size: int | None = None, fill: Array | None = None) -> Array:
    labels = range(x.ndim)
    f = partial(_first_selected, size)
    kept = chunkwise(f, labels, (x, labels), (mask, [0]), dtype=x.dtype, sizes={0: UNKNOWN})
    return kept if size is None else resized(kept, size, fill)


def _first_selected(size: int | None, x: Values, mask: Values) -> Values:
    return x[mask] if size is None else x[np.flatnonzero(mask)[:size]]


def resized(x: Array, size: int, fill: Array | None, *, repeat_first: bool = False) -> Array:
    """`x` cut or padded along axis 0: with `fill`, or else its first slice if asked, or zero."""
    rest = range(1, x.ndim)
    operands = [(x, [0, *rest])]
    if fill is not None:
        operands.append((fill, list(rest[len(rest) - fill.ndim :])))
    f = partial(_resize, size, repeat_first)
    return chunkwise(f, ["new", *rest], *operands, dtype=x.dtype, sizes={"new": size})


def _resize(size: int, repeat_first: bool, x: Values, fill: Any = None) -> Values:
    if fill is None:
        fill = x[0] if repeat_first and len(x) else 0
    result = np.full((size, *x.shape[1:]), fill, x.dtype)
    result[: len(x)] = x[:size]
    return result


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return standard.linalg.diagonal(standard.moveaxis(x, (axis1, axis2), (-2, -1)), offset=offset)


def window_view(x: Array, length: int, axis: int) -> Array:
    if length == 0:
        return gathered("window_view", x, length, axis)
    return overlapping(partial(_windows, length, axis), x, axis, length - 1, (length,))


def _windows(length: int, axis: int, x: Values) -> Any:
    if x.shape[axis] < length:
        return np.empty((*x.shape[:axis], 0, *x.shape[axis + 1 :], length), x.dtype)
    return prims.window_view(NUMPY, x, length, axis)


def overlapping(
    f: Callable[[Values], Values], x: Array, axis: int, depth: int, *added: tuple[int]
) -> Array:
    """Apply `f` to each chunk together with the `depth` elements before it along `axis`.

    `f` must shorten that axis by `depth`. `added` has the chunks of any axes that it appends.
    """
    sizes = [UNKNOWN] * x.numblocks[axis]
    if extent(x, axis) is not None:
        edges = [max(edge - depth, 0) for edge in accumulate(x.chunks[axis], initial=0)]
        sizes = [stop - start for start, stop in pairwise(edges)]
    chunks = [*with_sizes(x, axis, sizes), *added]
    step, carry = partial(extended, f, axis), partial(tail, depth, axis)
    return without_empty_chunks(carried(step, carry, x, axis, chunks, x.dtype))


def extended(
    f: Callable[[Values], Values], axis: int, before: Values | None, chunk: Values
) -> Values:
    return f(chunk if before is None else np.concatenate([before, chunk], axis))


def tail(depth: int, axis: int, before: Values | None, chunk: Values) -> Values:
    def last(x: Values) -> Any:
        return x[along(axis, slice(max(x.shape[axis] - depth, 0), None))].copy()

    return extended(last, axis, before, last(chunk))


def neighbour_differences(x: Array, n: int, axis: int) -> Array:
    return overlapping(partial(_differences, n, axis), x, axis, n)


def _differences(n: int, axis: int, x: Values) -> Any:
    if n >= x.shape[axis] or not x.size:
        return x[along(axis, slice(n, None))]
    return np.diff(x.astype(np.float32) if x.dtype == np.float16 else x, n, axis)


def polynomial(p: Array, x: Array) -> Array:
    """One task for each chunk, where Horner's rule would add two for each coefficient."""
    if x.dtype == np.float16:
        return None
    operands = (p, ["n", *range(1 - p.ndim, 0)]), (x, range(-x.ndim, 0))
    return chunkwise(_horner, range(-max(p.ndim - 1, x.ndim), 0), *operands, dtype=x.dtype)


def _horner(p: Array, x: Array) -> Array:
    return reduce(lambda total, term: total * x + term, p[1:], p[0] + np.zeros_like(x))


def running_logaddexp(x: Array, axis: int) -> Array:
    return accumulated(np.logaddexp, x, axis)


def long_formula(function: Special[...], *arrays: Array) -> Array:
    operands, labels = (
        [(x, range(-x.ndim, 0)) for x in arrays],
        range(-max(x.ndim for x in arrays), 0),
    )
    f = partial(OnNumPy("long_formula"), function)
    return chunkwise(f, labels, *operands, dtype=arrays[0].dtype)


def real_transform(x: Array, how: Transform) -> Array:
    return gathered("real_transform", x, how, stacked=x.ndim - 1)


def solve_triangular(a: Array, b: Array, lower: bool) -> Array:
    return gathered("solve_triangular", a, b, lower, stacked=a.ndim - 2)


def banded_solution(bands: Array, b: Array, lower: int) -> Any:
    return gathered("banded_solution", bands, b, lower, stacked=b.ndim - 2)


def lu(a: Array) -> Any:
    return gathered("lu", a, stacked=a.ndim - 2)


def exponential(a: Array) -> Array:
    return gathered("exponential", a, stacked=a.ndim - 2)
