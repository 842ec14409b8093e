"""Reductions, which summarise each chunk and merge the summaries, and running totals."""

import functools
import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.typing import NDArray

from ...._shapes import along, extent
from ...._types import Array, DType
from ..graphs import carried, each_chunk, folded
from ._creation import full_like
from ._elementwise import astype
from ._manipulation import concat, expand_dims, reshape

__all__ = [
    "all",
    "any",
    "argmax",
    "argmin",
    "count_nonzero",
    "cumulative_prod",
    "cumulative_sum",
    "max",
    "mean",
    "min",
    "prod",
    "sum",
]

Values: TypeAlias = NDArray[Any]
Axes: TypeAlias = tuple[int, ...]


def _reduced(
    x: Array,
    axis: Any,
    keepdims: bool,
    dtype: DType,
    summarise: Callable[[Axes, Values], Any],
    merge: Callable[[Any, Any], Any],
    finish: Callable[[Any], Values] = np.asarray,
) -> Array:
    """Summarise each chunk, merge the summaries, and finish the one that remains.

    A summary keeps the reduced axes. Chunks that are empty along those axes are left out.
    """
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    chunks = [(1,) * len(sizes) if a in axes else sizes for a, sizes in enumerate(x.chunks)]
    parts = each_chunk(partial(_summary, summarise, axes), x, chunks, None)
    parts = folded(partial(_merge, merge), parts, axes)
    chunks = [sizes for a, sizes in enumerate(parts.chunks) if keepdims or a not in axes]
    return each_chunk(partial(_finish, summarise, finish, axes, keepdims), parts, chunks, dtype)


class _Empty(NamedTuple):
    chunk: Values


def _summary(summarise: Callable[[Axes, Values], Any], axes: Axes, chunk: Values) -> Any:
    return summarise(axes, chunk) if _count(axes, chunk) else _Empty(chunk)


def _merge(merge: Callable[[Any, Any], Any], parts: list[Any]) -> Any:
    return functools.reduce(merge, [p for p in parts if not isinstance(p, _Empty)] or parts[:1])


def _finish(summarise: Any, finish: Any, axes: Axes, keepdims: bool, part: Any) -> Any:
    if isinstance(part, _Empty):
        try:
            part = summarise(axes, part.chunk)
        except ValueError as error:
            raise ValueError(
                "an empty slice has no extreme; its size was unknown, and compute_chunk_sizes() "
                "would have shown it"
            ) from error
    result = finish(part)
    return result if keepdims else np.squeeze(result, axes)


def _count(axes: Axes, chunk: Values) -> int:
    return math.prod(chunk.shape[axis] for axis in axes)


def _accumulator(ufunc: np.ufunc, dtype: DType) -> DType:
    if ufunc in (np.add, np.logaddexp) and np.dtype(dtype).kind in "fc":
        return np.result_type(dtype, np.float64)
    return np.dtype(np.float32) if dtype == np.float16 else np.dtype(dtype)


def _total_dtype(x: Array, dtype: DType) -> DType:
    return np.empty(0, x.dtype).sum().dtype if dtype is None else dtype


def _reduce_chunk(ufunc: np.ufunc, dtype: DType, axes: Axes, chunk: Values) -> Any:
    return ufunc.reduce(chunk, axes, dtype, keepdims=True)


def _total(
    ufunc: np.ufunc, x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False
) -> Array:
    dtype = _total_dtype(x, dtype)
    x = astype(x, dtype, copy=False) if np.dtype(dtype).kind in "fc" else x
    summarise = partial(_reduce_chunk, ufunc, _accumulator(ufunc, dtype))
    return _reduced(x, axis, keepdims, dtype, summarise, ufunc)


def _check_not_empty(x: Array, axis: Any) -> None:
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    if 0 in [extent(x, each) for each in axes]:
        raise ValueError(f"an empty slice has no extreme: the shape is {x.shape}")


def _extreme(ufunc: np.ufunc, x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    _check_not_empty(x, axis)
    return _reduced(x, axis, keepdims, x.dtype, partial(_reduce_chunk, ufunc, None), ufunc)


sum, prod = partial(_total, np.add), partial(_total, np.multiply)
max, min = partial(_extreme, np.maximum), partial(_extreme, np.minimum)
all, any = partial(_total, np.logical_and, dtype=bool), partial(_total, np.logical_or, dtype=bool)


def count_nonzero(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    return sum(astype(x, bool, copy=False), axis=axis, dtype=np.intp, keepdims=keepdims)


class _Best(NamedTuple):
    value: Values
    position: Values
    length: int


def _position(name: str, x: Array, /, *, axis: int | None = None, keepdims: bool = False) -> Array:
    _check_not_empty(x, axis)
    if axis is None:
        position = _position(name, reshape(x, (-1,)), axis=0)
        return expand_dims(position, tuple(range(x.ndim))) if keepdims else position
    summarise, merge = partial(_best, name), partial(_better, name)
    return _reduced(x, axis, keepdims, np.intp, summarise, merge, attrgetter("position"))


def _best(name: str, axes: Axes, chunk: Values) -> _Best:
    position = getattr(chunk, name)(axes[0], keepdims=True)
    return _Best(np.take_along_axis(chunk, position, axes[0]), position, chunk.shape[axes[0]])


def _better(name: str, first: _Best, second: _Best) -> _Best:
    is_second = getattr(np.stack([first.value, second.value]), name)(0)
    return _Best(
        np.where(is_second, second.value, first.value),
        np.where(is_second, second.position + first.length, first.position),
        first.length + second.length,
    )


argmax, argmin = partial(_position, "argmax"), partial(_position, "argmin")


def _sum_and_count(axes: Axes, chunk: Values) -> tuple[Values, int]:
    return chunk.sum(axes, np.result_type(chunk, np.float64), keepdims=True), _count(axes, chunk)


def _added(first: tuple[Values, int], second: tuple[Values, int]) -> tuple[Values, int]:
    return first[0] + second[0], first[1] + second[1]


def _quotient(parts: tuple[Values, int]) -> Values:
    return parts[0] / parts[1]


def mean(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    dtype = x.dtype if x.dtype.kind in "fc" else np.float64
    return _reduced(x, axis, keepdims, dtype, _sum_and_count, _added, _quotient)


def _running_total(
    ufunc: np.ufunc,
    x: Array,
    /,
    *,
    axis: int | None = None,
    dtype: DType = None,
    include_initial: bool = False,
) -> Array:
    axis, dtype = normalize_axis_index(axis or 0, x.ndim), _total_dtype(x, dtype)
    x = astype(x, dtype, copy=False)
    totals = accumulated(ufunc, x, axis)
    if not include_initial:
        return totals
    first = full_like(any(x, axis=axis, keepdims=True), ufunc.identity, dtype=dtype)
    return concat([first, totals], axis=axis)


def accumulated(ufunc: np.ufunc, x: Array, axis: int) -> Array:
    step = partial(_accumulate, ufunc, axis)
    return carried(step, partial(_last, step, axis), x, axis, x.chunks, x.dtype)


def _accumulate(ufunc: np.ufunc, axis: int, before: Values | None, chunk: Values) -> Any:
    terms = chunk if before is None else np.concatenate([before, chunk], axis)
    totals = ufunc.accumulate(terms, axis, _accumulator(ufunc, chunk.dtype))
    return totals[along(axis, slice(terms.shape[axis] - chunk.shape[axis], None))]


def _last(step: Callable[..., Values], axis: int, before: Values | None, chunk: Values) -> Any:
    return step(before, chunk)[along(axis, slice(-1, None))].copy() if chunk.shape[axis] else before


cumulative_sum = partial(_running_total, np.add)
cumulative_prod = partial(_running_total, np.multiply)
