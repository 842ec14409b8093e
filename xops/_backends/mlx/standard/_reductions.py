"""Reductions.

MLX totals small integers in 32 bits, adds floats in order so that they drift, and gives 32-bit
counts and indices. The faults below were seen in MLX 0.32.
"""

from collections.abc import Callable
from typing import Any

import mlx.core as mx

from ...._shapes import slice_length
from ...._types import Array, DType
from ._dtypes import astype, traits, widest

# fmt: off
__all__ = [
    "all", "any", "argmax", "argmin", "count_nonzero", "cumulative_prod", "cumulative_sum", "max",
    "mean", "min", "prod", "sum",
]
# fmt: on


def _accumulated(native: Callable[[Array], Array], x: Array, dtype: DType, adds: bool) -> Array:
    dtype = dtype or {"b": mx.int64, "i": mx.int64, "u": mx.uint64}.get(traits(x).kind, x.dtype)
    x = astype(x, dtype, copy=False)
    if adds and traits(x).kind == "c":
        real, imag = [_accumulated(native, part, None, adds) for part in (x.real, x.imag)]
        return mx.stack([real, imag], -1).view(mx.complex64)[..., 0]
    return native(widest(x)).astype(dtype)


def sum(x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False) -> Array:
    return _accumulated(lambda x: mx.sum(x, axis, keepdims), x, dtype, adds=True)


def prod(x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False) -> Array:
    return _accumulated(lambda x: mx.prod(x, axis, keepdims), x, dtype, adds=False)


def mean(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    count = slice_length(x, axis)
    return _accumulated(lambda x: mx.sum(x, axis, keepdims) / count, x, None, adds=True)


def _running(native: Callable[..., Array], start: int) -> Callable[..., Array]:
    def function(
        x: Array, /, *, axis: Any = None, dtype: DType = None, include_initial: bool = False
    ) -> Array:
        axis = (axis or 0) % x.ndim
        if include_initial:
            first = mx.full((*x.shape[:axis], 1, *x.shape[axis + 1 :]), start, x.dtype)
            x = mx.concatenate([first, x], axis)
        return _accumulated(lambda x: native(x, axis) if x.size else x, x, dtype, adds=not start)

    return function


cumulative_sum, cumulative_prod = _running(mx.cumsum, 0), _running(mx.cumprod, 1)


def count_nonzero(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    return sum(x != 0, axis=axis, keepdims=keepdims)


def all(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    return mx.all(x != 0, axis, keepdims)


def any(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    return mx.any(x != 0, axis, keepdims)


def _extreme(native: Callable[..., Array], gives_index: bool) -> Callable[..., Array]:
    def function(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
        # The result is empty, but the reduced axes are not.
        if not x.size and slice_length(x, axis):
            result = mx.sum(x, axis, keepdims)
        else:
            result = native(mx.stop_gradient(x) if gives_index else x, axis, keepdims)
        return result.astype(mx.int64 if gives_index else x.dtype)

    return function


max, min = _extreme(mx.max, False), _extreme(mx.min, False)
argmax, argmin = _extreme(mx.argmax, True), _extreme(mx.argmin, True)
