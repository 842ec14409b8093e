"""Infinities, NaN and signed zeros where NumPy departs from the standard.

The faults below were seen in NumPy 2.4.
"""

from typing import Any

import numpy as np

from ...._types import Array
from ...formulas.elementwise import Formulas

_FORMULAS = Formulas(np, detach=np.asarray)


def divide(x1: Any, x2: Any, /) -> Array:
    """NumPy's complex division overflows on huge operands, even where the quotient fits."""
    if not (np.iscomplexobj(x1) or np.iscomplexobj(x2)):
        return np.divide(x1, x2)
    try:
        with np.errstate(over="raise"):
            return np.divide(x1, x2)
    except FloatingPointError:
        dtype = np.result_type(x1, x2)
        with np.errstate(all="ignore"):
            return _FORMULAS.complex_quotient(np.asarray(x1, dtype), np.asarray(x2, dtype))[()]


def pow(x1: Any, x2: Any, /) -> Array:
    """NumPy takes a square root for an exponent of 0.5, which is wrong at -0.0 and -inf."""
    is_root = x2 == 0.5
    if is_root is False or not np.any(is_root) or np.result_type(x1, x2).kind != "f":
        return np.pow(x1, x2)
    if np.min(x1, initial=1) > 0:
        return np.pow(x1, x2)
    base = np.asarray(x1, np.result_type(x1, x2))
    return np.pow(np.where(is_root, _FORMULAS.root_base(base), base), x2)


def log1p(x: Array, /) -> Array:
    """NumPy adds 1 to a complex number first, which loses the digits of a small one."""
    if x.dtype.kind != "c":
        return np.log1p(x)
    result, is_small = np.array(np.log1p(x)), abs(x) < 0.5
    small = np.asarray(x)[is_small]
    result.real[is_small] = np.log1p(small.real * (2 + small.real) + small.imag**2) / 2
    return result[()]


def floor_divide(x1: Any, x2: Any, /) -> Array:
    """With an infinite operand, NumPy follows Python, but the standard wants `floor(x1 / x2)`."""
    if not (_has_infinity(x1) or _has_infinity(x2)):
        return np.floor_divide(x1, x2)
    with np.errstate(invalid="ignore"):
        infinite = np.isinf(x1) | np.isinf(x2)
        return np.where(infinite, np.divide(x1, x2), np.floor_divide(x1, x2))[()]


def _has_infinity(x: Any) -> bool:
    if isinstance(x, np.ndarray):
        return x.dtype.kind == "f" and bool(np.count_nonzero(np.isinf(x)))
    return x in (np.inf, -np.inf) if isinstance(x, (float, np.floating)) else False


def expm1(x: Array, /) -> Array:
    """For complex infinities NumPy gives NaN parts, and for -0.0 a real part of -0.0."""
    if x.dtype.kind != "c":
        return np.expm1(x)
    with np.errstate(invalid="ignore"):
        result = np.expm1(x) + complex(0.0, -0.0)  # clears the sign of a real zero, and only that
        finite = np.isfinite(result)
        return result if finite.all() else np.where(finite, result, np.exp(x) - 1)[()]


def sign(x: Array, /) -> Array:
    """NumPy gives a number for a complex value with one part infinite and the other NaN."""
    if x.dtype.kind != "c":
        return np.sign(x)
    result, undefined = np.sign(x), np.isnan(x)
    return np.where(undefined, complex(np.nan, np.nan), result)[()] if undefined.any() else result


def tanh(x: Array, /) -> Array:
    """For an infinite real part, NumPy may give the imaginary zero the wrong sign."""
    result = np.tanh(x)
    if x.dtype.kind == "c" and (infinite := np.isinf(x.real)).any():
        flipped = infinite & (np.signbit(result.imag) != np.signbit(x.imag))
        return np.where(flipped, result.conj(), result)[()]
    return result
