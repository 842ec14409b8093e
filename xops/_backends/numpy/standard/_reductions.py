"""Reductions and scans. NumPy accumulates float16 in float16, and lets a variance be infinite."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...._shapes import slice_length
from ...._types import Array, DType

Axis = int | tuple[int, ...] | None

_HALF = np.dtype(np.float16)


def _total(ufunc: Any) -> Callable[..., Array]:
    def function(
        x: Array, /, *, axis: Axis = None, dtype: DType = None, keepdims: bool = False
    ) -> Array:
        if (x.dtype if dtype is None else dtype) == _HALF:
            half = x.astype(_HALF, copy=False)
            return ufunc.reduce(half, axis, np.float32, None, keepdims).astype(_HALF)
        return ufunc.reduce(x, axis, dtype, None, keepdims)

    return function


def _scan(native: Callable[..., Array]) -> Callable[..., Array]:
    def function(
        x: Array, /, *, axis: int | None = None, dtype: DType = None, include_initial: bool = False
    ) -> Array:
        if (x.dtype if dtype is None else dtype) == _HALF:
            half = x.astype(_HALF, copy=False)
            wide = native(half, axis=axis, dtype=np.float32, include_initial=include_initial)
            return wide.astype(_HALF)
        return native(x, axis=axis, dtype=dtype, include_initial=include_initial)

    return function


def _spread(native: Callable[..., Array]) -> Callable[..., Array]:
    def function(
        x: Array, /, *, axis: Axis = None, correction: Any = 0.0, keepdims: bool = False
    ) -> Array:
        if (correction or not x.size) and (slice_length(x, axis) or 0) <= max(correction, 0):
            return sum(x.real * math.nan, axis=axis, keepdims=keepdims) * math.nan
        if x.dtype == _HALF:
            return native(x.astype(np.float32), axis, None, None, correction, keepdims).astype(
                _HALF
            )
        return native(x, axis, None, None, correction, keepdims)

    return function


sum = _total(np.add)
prod = _total(np.multiply)
cumulative_sum = _scan(np.cumulative_sum)
cumulative_prod = _scan(np.cumulative_prod)
std = _spread(np.std)
var = _spread(np.var)
