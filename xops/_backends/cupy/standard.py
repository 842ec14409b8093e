"""The standard on CuPy: array-api-compat's functions, with the faulty ones replaced.

The faults below come from reading the documentation and source of CuPy 14 and array-api-compat
1.16. The repairs have never been run on CuPy.
"""

import builtins
from typing import Any

import cupy
import numpy as np

from ..._compat import compat_module, fill_from
from ..._types import Array, Device
from ..formulas.totals import AccurateTotals
from . import linalg as linalg
from .devices import current_device

_compat = compat_module("cupy")
# DLPack's codes for ordinary host memory, and for host memory that CUDA has pinned.
_DLPACK_HOSTS = (1, 3)

fill_from(globals(), "cupy")

# Each GPU thread adds its share of a long axis in order, so float32 totals drift.
_totals = AccurateTotals(_compat)
cumulative_sum, mean, sum, vecdot = (
    _totals.cumulative_sum,
    _totals.mean,
    _totals.sum,
    _totals.vecdot,
)


def from_dlpack(x: Any, /, *, device: Device = None, copy: bool | None = None) -> Array:
    """CuPy 14 refuses memory on the host, and any `device`."""
    current_device(device)
    if x.__dlpack_device__()[0] not in _DLPACK_HOSTS:
        return cupy.from_dlpack(x, copy=copy)
    if copy is False:
        raise ValueError("from_dlpack: memory on the host must be copied, but copy=False")
    return cupy.asarray(np.from_dlpack(x))


def remainder(x1: Any, x2: Any, /) -> Array:
    """CuPy takes `x1 - floor(x1 / x2) * x2`, which is wrong once the quotient is rounded."""
    if cupy.result_type(x1, x2).kind != "f":
        return cupy.remainder(x1, x2)
    rest = cupy.fmod(x1, x2)
    return cupy.copysign(cupy.where(_overshoots(rest, x2), rest + x2, rest), x2)


def floor_divide(x1: Any, x2: Any, /) -> Array:
    """CuPy takes `floor(x1 / x2)`, which is wrong if the quotient rounds up or underflows."""
    dtype = cupy.result_type(x1, x2)
    if dtype.kind != "f":
        return cupy.floor_divide(x1, x2)
    wide = cupy.promote_types(dtype, cupy.float32)
    x1, x2 = (cupy.asarray(x, dtype).astype(wide, copy=False) for x in (x1, x2))
    rest, quotient = cupy.fmod(x1, x2), x1 / x2
    exact = cupy.copysign(cupy.rint((x1 - rest) / x2) - _overshoots(rest, x2), quotient)
    is_ordinary = cupy.isfinite(quotient) & cupy.isfinite(x2)
    return cupy.where(is_ordinary, exact, quotient).astype(dtype, copy=False)


def _overshoots(rest: Array, divisor: Any) -> Array:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


def sort(x: Array, /, **options: Any) -> Array:
    return _compat.sort(_with_positive_nans(x), **options)


def argsort(x: Array, /, **options: Any) -> Array:
    # A radix sort may also tell the two zeros apart.
    return _compat.argsort(_with_positive_nans(x + 0.0 if x.dtype.kind == "f" else x), **options)


def _with_positive_nans(x: Array) -> Array:
    """CuPy sorts floats by their bits, so a NaN with its sign bit set would come first."""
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
