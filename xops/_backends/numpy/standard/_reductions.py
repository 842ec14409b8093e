"""Sums and products that stay accurate in float32 and float16.

NumPy adds pairwise only along the axis that is innermost in memory. Other sums, running sums and
the BLAS's dot products add in order, and so drift. Float16 products can overflow on the way. The
faults below were seen in NumPy 2.4.
"""

import math
from typing import Any

import numpy as np

from ...._dtypes import SHORT_SUM
from ...._host.blocks import blocks
from ...._primitives.tuning import limits
from ...._shapes import along, listed
from ...._types import Array, DType

Axis = int | tuple[int, ...] | None

_add: Any = np.add.reduce
_multiply: Any = np.multiply.reduce
_HALF = np.dtype(np.float16)
_WIDER = {np.dtype(own): np.dtype(wide) for own, wide in ("ed", "fd", "FD")}
_ROWS = SHORT_SUM // 2
_DOT_LENGTH = 8 * SHORT_SUM  # a BLAS keeps eight or more running sums


def sum(x: Array, /, *, axis: Axis = None, dtype: DType = None, keepdims: bool = False) -> Array:
    if (x.dtype if dtype is None else np.dtype(dtype)) not in _WIDER:
        return _add(x, axis, dtype, None, keepdims)
    x = x if dtype is None else x.astype(dtype, copy=False)
    return _narrow_sum(x, axis, keepdims).astype(x.dtype, copy=False)


def mean(x: Array, /, *, axis: Axis = None, keepdims: bool = False) -> Array:
    if x.dtype not in _WIDER or not x.size:
        return x.mean(axis, keepdims=keepdims)
    total = _narrow_sum(x, axis, keepdims)
    return (total / (x.size // total.size)).astype(x.dtype, copy=False)


def _narrow_sum(x: Array, axis: Axis, keepdims: bool) -> Array:
    """An accurate sum of float16, float32 or complex64, in that dtype or a wider one."""
    if x.dtype == _HALF:
        return _add(x, axis, np.float64, None, keepdims)
    axes = listed(axis, x.ndim)
    if math.prod([x.shape[each] for each in axes]) <= SHORT_SUM or _is_pairwise(x, axes):
        return _add(x, axis, None, None, keepdims)
    longest = max(axes, key=lambda each: x.shape[each])
    return _add(_shortened(x, longest), axis, _WIDER[x.dtype], None, keepdims)


def _is_pairwise(x: Array, axes: tuple[int, ...]) -> bool:
    # NumPy copies and adds an unaligned array one buffer at a time.
    if not x.flags.aligned:
        return False
    if len(axes) > 1:
        return len(axes) == x.ndim and bool(x.flags.forc)
    step = abs(x.strides[axes[0]])
    others = [abs(x.strides[each]) for each in range(x.ndim) if each != axes[0]]
    return all(0 < step < other for other in others)


def _shortened(x: Array, axis: int) -> Array:
    """Fewer terms with the same sum: an axis is cut into long rows, and those are added up."""
    width = x.shape[axis] // _ROWS
    if not width:
        return x
    shape = (*x.shape[:axis], _ROWS, width, *x.shape[axis + 1 :])
    rows, rest = x[along(axis, slice(_ROWS * width))], x[along(axis, slice(_ROWS * width, None))]
    sums = _add(rows.reshape(shape), axis)
    return np.concatenate([sums, _add(rest, axis, keepdims=True)], axis)


def cumulative_sum(
    x: Array, /, *, axis: int | None = None, dtype: DType = None, include_initial: bool = False
) -> Array:
    dtype = x.dtype if dtype is None and x.dtype in _WIDER else dtype and np.dtype(dtype)
    axis = (axis or 0) % max(x.ndim, 1)
    is_short = not x.ndim or (x.shape[axis] <= SHORT_SUM and dtype != _HALF)
    if dtype not in _WIDER or is_short:
        return np.cumulative_sum(x, axis=axis, dtype=dtype, include_initial=include_initial)
    shape = (*x.shape[:axis], x.shape[axis] + include_initial, *x.shape[axis + 1 :])
    result = np.empty_like(x, dtype, shape=shape)
    result[along(axis, slice(int(include_initial)))] = 0
    terms = x.astype(dtype, copy=False).swapaxes(axis, 0)
    _fill_running_sums(result.swapaxes(axis, 0)[int(include_initial) :], terms)
    return result


def _fill_running_sums(out: Array, x: Array) -> None:
    """Write running sums along axis 0 into `out`, widening `x` one piece at a time."""
    carried: Array = -0.0
    for some in blocks(len(x), max(limits.block * len(x) // max(x.size, 1), SHORT_SUM)):
        piece = x[some].astype(_WIDER[x.dtype])
        piece[0] += carried
        out[some] = np.add.accumulate(piece, out=piece)
        carried = piece[-1]


def vecdot(x1: Array, x2: Array, /) -> Array:
    length = x1.shape[-1]
    if length <= SHORT_SUM or (dtype := np.result_type(x1, x2)) not in _WIDER:
        return np.vecdot(x1, x2)
    if x2.shape[-1] != length:
        raise ValueError(f"vecdot: the vectors differ in length: {length} and {x2.shape[-1]}")
    working = np.promote_types(dtype, np.float32)
    x1, x2 = x1.astype(working, copy=False), x2.astype(working, copy=False)
    if not x1.strides[-1] == x2.strides[-1] == working.itemsize:
        return sum(x1.conj() * x2, axis=-1).astype(dtype, copy=False)
    count, rest = divmod(length, _DOT_LENGTH)
    rows = [x[..., rest:].reshape(*x.shape[:-1], count, _DOT_LENGTH) for x in (x1, x2)]
    total = _add(np.vecdot(*rows), -1, _WIDER[working])
    return (total + np.vecdot(x1[..., :rest], x2[..., :rest])).astype(dtype)


def prod(x: Array, /, *, axis: Axis = None, dtype: DType = None, keepdims: bool = False) -> Array:
    if (x.dtype if dtype is None else dtype) != _HALF:
        return _multiply(x, axis, dtype, None, keepdims)
    half = x.astype(_HALF, copy=False)
    return _multiply(half, axis, np.float32, None, keepdims).astype(_HALF)


def cumulative_prod(
    x: Array, /, *, axis: int | None = None, dtype: DType = None, include_initial: bool = False
) -> Array:
    if (x.dtype if dtype is None else dtype) != _HALF:
        return np.cumulative_prod(x, axis=axis, dtype=dtype, include_initial=include_initial)
    wide = x.astype(_HALF, copy=False).astype(np.float32)
    return cumulative_prod(wide, axis=axis, include_initial=include_initial).astype(_HALF)
