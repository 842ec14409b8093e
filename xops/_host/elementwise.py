"""Elementwise primitives that the core or one NumPy function computes in a single pass."""

from typing import Any

import numpy as np

from . import core
from .core import compiled, threads_for
from .keys import Values


def _suits(x: Values) -> bool:
    is_flat = x.ndim == 1 or (x.ndim > 1 and x.flags.c_contiguous)
    return is_flat and x.dtype in core.FLOATS and core.is_on()


def _logistic(x: Values, is_slope: bool) -> Values | None:
    if not _suits(x):
        return None
    out = core.empty(x.shape, x.dtype)
    compiled.sigmoid(core.flat(x), is_slope, out, threads_for(4 * x.size))
    return out


def sigmoid(x: Values) -> Values | None:
    return _logistic(x, is_slope=False)


def sigmoid_slope(x: Values) -> Values | None:
    return _logistic(x, is_slope=True)


def nan_to_num(x: Values, *fills: Values) -> Values | None:
    if not _suits(x) or any(fill.ndim for fill in fills):
        return None
    out = core.empty(x.shape, x.dtype)
    compiled.nan_to_num(core.flat(x), *map(float, fills), out, threads_for(x.size))
    return out


def isclose(a: Values, b: Values, rtol: Values, atol: Values, equal_nan: bool) -> Values | None:
    if (a.dtype, a.shape) != (b.dtype, b.shape) or rtol.ndim or atol.ndim:
        return None
    if not (_suits(a) and _suits(b)):
        return None
    out, options = core.empty(a.shape, np.bool), (float(rtol), float(atol), equal_nan)
    compiled.isclose(core.flat(a), core.flat(b), *options, out, threads_for(a.size))
    return out


def bitwise_count(x: Values) -> Any:
    return np.bitwise_count(x)


def packbits(a: Values, axis: int, bitorder: Any) -> Values:
    return np.packbits(a, axis, bitorder)


def unpackbits(a: Values, axis: int, count: int, bitorder: Any) -> Values | None:
    # NumPy leaves the padding of an empty axis unwritten.
    return np.unpackbits(a, axis, count, bitorder) if a.size else None
