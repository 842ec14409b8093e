"""Functions of the elements at one position."""

from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np

from ...._compat import compat_module
from ...._types import Array, Device, DType
from ..graphs import Operand, chunkwise, each_chunk, run
from ..host import OnNumPy, taking_chunks

_AS_IN_NUMPY = """
    abs acos acosh add asin asinh atan atan2 atanh bitwise_and bitwise_invert bitwise_left_shift
    bitwise_or bitwise_right_shift bitwise_xor ceil clip conj copysign cos cosh divide equal exp
    expm1 floor floor_divide greater greater_equal hypot imag isfinite isinf isnan less less_equal
    log log10 log1p log2 logaddexp logical_and logical_not logical_or logical_xor maximum minimum
    multiply negative nextafter not_equal positive pow real reciprocal remainder round sign signbit
    sin sinh sqrt square subtract tan tanh trunc where
"""

__all__ = ["astype", "can_cast", "result_type"]
__all__ += _AS_IN_NUMPY.split()


def from_the_right(x: Array) -> Operand:
    """Labels that pair axes as broadcasting does."""
    return x, range(-x.ndim, 0)


def elementwise(name: str) -> Callable[..., Array]:
    def function(*args: Any, **options: Any) -> Array:
        f, arrays = taking_chunks(OnNumPy(f"xp.{name}"), args, options)
        dtype = run(f, None, *[np.empty(0, x.dtype) for x in arrays]).dtype
        labels = range(-max(x.ndim for x in arrays), 0)
        return chunkwise(f, labels, *map(from_the_right, arrays), dtype=dtype)

    return function


globals().update({name: elementwise(name) for name in _AS_IN_NUMPY.split()})


def check_device(device: Device) -> None:
    if device not in (None, *compat_module("dask.array").__array_namespace_info__().devices()):
        raise ValueError(f"Dask has no device {device!r}")


def astype(x: Array, dtype: DType, /, *, copy: bool = True, device: Device = None) -> Array:
    check_device(device)
    if x.dtype == dtype:
        return x.copy() if copy else x
    return each_chunk(OnNumPy("cast", dtype), x, x.chunks, dtype)


def result_type(*operands: Any) -> DType:
    return np.result_type(*[x.dtype if isinstance(x, da.Array) else x for x in operands])


def can_cast(from_: Any, to: DType, /) -> bool:
    return np.can_cast(result_type(from_), to)
