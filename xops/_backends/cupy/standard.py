"""The standard on CuPy: array-api-compat's functions, with the faulty ones replaced."""

import builtins
from typing import Any

import cupy

from ..._compat import compat_module, fill_from
from ..._types import Array
from ..formulas.totals import AccurateTotals
from . import linalg as linalg

_compat = compat_module("cupy")

fill_from(globals(), "cupy")

# A thread adds its share of a long axis in order.
_totals = AccurateTotals(_compat)
cumulative_sum, mean, sum, vecdot = (
    _totals.cumulative_sum,
    _totals.mean,
    _totals.sum,
    _totals.vecdot,
)


def remainder(x1: Any, x2: Any, /) -> Array:
    """CuPy takes `x1 - floor(x1 / x2) * x2`, which is wrong once the quotient is rounded."""
    if cupy.result_type(x1, x2).kind != "f":
        return cupy.remainder(x1, x2)
    rest = cupy.fmod(x1, x2)
    return cupy.copysign(cupy.where(_overshoots(rest, x2), rest + x2, rest), x2)


def floor_divide(x1: Any, x2: Any, /) -> Array:
    if cupy.result_type(x1, x2).kind != "f":
        return cupy.floor_divide(x1, x2)
    rest, rough = cupy.fmod(x1, x2), cupy.floor(cupy.divide(x1, x2))
    exact = cupy.rint((x1 - rest) / x2) - _overshoots(rest, x2)
    return cupy.where(cupy.isfinite(rough) & (rough != 0), exact, rough)


def _overshoots(rest: Array, divisor: Any) -> Array:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


def sort(x: Array, /, **options: Any) -> Array:
    return _compat.sort(_with_positive_nans(x), **options)


def argsort(x: Array, /, **options: Any) -> Array:
    # A radix sort may also tell the two zeros apart.
    return _compat.argsort(_with_positive_nans(x + 0.0 if x.dtype.kind == "f" else x), **options)


def _with_positive_nans(x: Array) -> Array:
    """Floats are sorted by their bits, by which a NaN with its sign set would come first."""
    return cupy.where(cupy.isnan(x), cupy.abs(x), x) if x.dtype.kind == "f" else x


def clip(x: Array, /, min: Any = None, max: Any = None) -> Array:
    """array-api-compat's version assigns through a mask, which waits for the GPU."""
    result = x if min is None else cupy.maximum(x, _bound(min, x))
    if max is not None:
        result = cupy.minimum(result, _bound(max, x))
    return x.copy() if result is x else result


def _bound(bound: Any, x: Array) -> Any:
    """Bring a bound to the nearest value of the dtype of `x`."""
    is_array = isinstance(bound, cupy.ndarray)
    if x.dtype.kind in "iu":
        low, high = int(cupy.iinfo(x.dtype).min), int(cupy.iinfo(x.dtype).max)
        if not is_array:
            return builtins.min(builtins.max(bound, low), high)
        if bound.dtype != x.dtype and bound.dtype.kind != "b":
            bound = clip(bound, low, high)
    return bound.astype(x.dtype, copy=False) if is_array else bound
