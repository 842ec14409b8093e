"""Products that sum over paired axes."""

from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ..array import ShapeArray
from ..rules import native, rule_for, trial
from ..sizes import agreed, agreed_shape, broadcast, without

__all__ = ["matmul", "tensordot", "vecdot"]

_rule = rule_for(native)


@_rule
def matmul(x1: ShapeArray, x2: ShapeArray, /) -> ShapeArray:
    dtype = trial(native.matmul, x1, x2).dtype
    agreed(x1.shape[-1], x2.shape[-2:][0])
    columns = x2.shape[-1:] if x2.ndim > 1 else ()
    return ShapeArray((*broadcast(x1.shape[:-2], x2.shape[:-2]), *x1.shape[-2:-1], *columns), dtype)


@_rule
def tensordot(x1: ShapeArray, x2: ShapeArray, /, *, axes: Any = 2) -> ShapeArray:
    first, second = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    first, second = normalize_axis_tuple(first, x1.ndim), normalize_axis_tuple(second, x2.ndim)
    agreed_shape(tuple(x1.shape[axis] for axis in first), tuple(x2.shape[axis] for axis in second))
    shape = without(x1.shape, first) + without(x2.shape, second)
    return ShapeArray(shape, np.result_type(x1.dtype, x2.dtype))


@_rule
def vecdot(x1: ShapeArray, x2: ShapeArray, /) -> ShapeArray:
    dtype = trial(native.vecdot, x1, x2).dtype
    agreed(x1.shape[-1], x2.shape[-1])
    return ShapeArray(broadcast(x1.shape[:-1], x2.shape[:-1]), dtype)
