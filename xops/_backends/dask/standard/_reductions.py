"""Reductions, which summarise each chunk and merge the summaries, and running totals."""

import builtins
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
from ._creation import full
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
    "std",
    "sum",
    "var",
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
    """Summaries keep the reduced axes. Those of chunks that are empty along them are left out."""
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
    result = finish(summarise(axes, part.chunk) if isinstance(part, _Empty) else part)
    return result if keepdims else np.squeeze(result, axes)


def _count(axes: Axes, chunk: Values) -> int:
    return math.prod(chunk.shape[axis] for axis in axes)


def _accumulator(dtype: DType) -> DType:
    return np.dtype(np.float32) if dtype == np.float16 else np.dtype(dtype)


def _total_dtype(x: Array, dtype: DType) -> DType:
    return np.empty(0, x.dtype).sum().dtype if dtype is None else dtype


def _reduce_chunk(ufunc: np.ufunc, dtype: DType, axes: Axes, chunk: Values) -> Any:
    return ufunc.reduce(chunk, axes, dtype, keepdims=True)


def _total(
    ufunc: np.ufunc, x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False
) -> Array:
    dtype = _total_dtype(x, dtype)
    x = astype(x, dtype, copy=False) if dtype == np.float16 else x
    summarise = partial(_reduce_chunk, ufunc, _accumulator(dtype))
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


class _Moments(NamedTuple):
    size: int
    total: Values
    squares: Any
    """The sum of the squared deviations from the mean."""


def _moments(with_squares: bool, axes: Axes, chunk: Values) -> _Moments:
    size = _count(axes, chunk)
    total = chunk.sum(axes, np.result_type(chunk.dtype, np.float64), keepdims=True)
    squares = (abs(chunk - total / size) ** 2).sum(axes, keepdims=True) if with_squares else None
    return _Moments(size, total, squares)


def _pooled(first: _Moments, second: _Moments) -> _Moments:
    size, squares = first.size + second.size, None
    if first.squares is not None:
        gap = abs(first.total / first.size - second.total / second.size)
        squares = first.squares + second.squares + gap**2 * (first.size * second.size / size)
    return _Moments(size, first.total + second.total, squares)


def _mean(moments: _Moments) -> Values:
    return moments.total / moments.size


def _variance(correction: float, power: float, moments: _Moments) -> Any:
    is_defined = moments.size > builtins.max(correction, 0)
    return (moments.squares / (moments.size - correction if is_defined else math.nan)) ** power


def _floating(x: Array) -> DType:
    return x.dtype if x.dtype.kind in "fc" else np.dtype(np.float64)


def mean(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    return _reduced(x, axis, keepdims, _floating(x), partial(_moments, False), _pooled, _mean)


def _spread(
    power: float, x: Array, /, *, axis: Any = None, correction: float = 0, keepdims: bool = False
) -> Array:
    dtype, finish = np.finfo(_floating(x)).dtype, partial(_variance, correction, power)
    return _reduced(x, axis, keepdims, dtype, partial(_moments, True), _pooled, finish)


var, std = partial(_spread, 1), partial(_spread, 0.5)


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
    step = partial(_accumulate, ufunc, axis)
    totals = carried(step, partial(_last, step, axis), x, axis, x.chunks, dtype)
    if not include_initial:
        return totals
    shape = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    return concat([full(shape, ufunc.identity, dtype=dtype), totals], axis=axis)


def _accumulate(ufunc: np.ufunc, axis: int, before: Values | None, chunk: Values) -> Any:
    terms = chunk if before is None else np.concatenate([before, chunk], axis)
    totals = ufunc.accumulate(terms, axis, _accumulator(chunk.dtype))
    return totals[along(axis, slice(terms.shape[axis] - chunk.shape[axis], None))]


def _last(step: Callable[..., Values], axis: int, before: Values | None, chunk: Values) -> Any:
    return step(before, chunk)[along(axis, slice(-1, None))].copy() if chunk.shape[axis] else before


cumulative_sum = partial(_running_total, np.add)
cumulative_prod = partial(_running_total, np.multiply)
