"""Functions that make an array from sizes or from data."""

import math
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...._spec import Spec
from ...._trees import leaves
from ..array import ShapeArray, constant
from ..rules import folding, is_array, native, rule_for, trial
from ..sizes import Size, Sizes, agreed_shape

__all__ = [
    "arange",
    "asarray",
    "empty",
    "empty_like",
    "eye",
    "from_dlpack",
    "full",
    "linspace",
    "ones",
    "zeros",
]

_rule = rule_for(native)


def as_sizes(shape: Any) -> Sizes:
    sizes = shape if isinstance(shape, Iterable) else (shape,)
    shape = tuple(None if size is None else operator.index(size) for size in sizes)
    if any(size is not None and size < 0 for size in shape):
        raise ValueError(f"sizes must not be negative, got {shape}")
    return tuple(shape)


def _converted(x: ShapeArray, /, **options: Any) -> ShapeArray:
    return ShapeArray(x.shape, trial(native.asarray, x, **options).dtype)


def asarray(obj: Any, /, **options: Any) -> Any:
    if isinstance(obj, Spec):
        obj = ShapeArray(obj.shape, obj.dtype)
    elif isinstance(obj, (list, tuple)) and any(x.values is None for x in leaves(obj, is_array)):
        rows = [asarray(row) for row in obj]
        shape = (len(rows), *agreed_shape(*(row.shape for row in rows)))
        obj = ShapeArray(shape, np.result_type(*(row.dtype for row in rows)))
    if isinstance(obj, ShapeArray):
        return folding(native.asarray, _converted)(obj, **options)
    return constant(native.asarray(obj, **options))


def from_dlpack(x: Any, /, **options: Any) -> Any:
    return asarray(x if isinstance(x, ShapeArray) else np.from_dlpack(x), **options)


def empty(shape: Any, **options: Any) -> ShapeArray:
    return ShapeArray(as_sizes(shape), native.empty((), **options).dtype)


def empty_like(x: ShapeArray, /, **options: Any) -> ShapeArray:
    return ShapeArray(x.shape, trial(native.empty_like, x, **options).dtype)


@_rule
def zeros(shape: Any, **options: Any) -> ShapeArray:
    return empty(shape, **options)


@_rule
def ones(shape: Any, **options: Any) -> ShapeArray:
    return empty(shape, **options)


@_rule
def full(shape: Any, fill_value: Any, **options: Any) -> ShapeArray:
    return ShapeArray(as_sizes(shape), trial(native.full, (), fill_value, **options).dtype)


@_rule
def eye(rows: Size, columns: Size = None, /, *, k: int = 0, **options: Any) -> ShapeArray:
    return empty((rows, rows if columns is None else columns), **options)


@_rule
def linspace(start: Any, stop: Any, /, num: Size, **options: Any) -> ShapeArray:
    return ShapeArray(as_sizes([num]), trial(native.linspace, start, stop, 0, **options).dtype)


@_rule
def arange(start: Any, /, stop: Any = None, step: Any = 1, **options: Any) -> ShapeArray:
    if stop is None:
        start, stop = 0, start
    zero = 0 * sum(end for end in (start, stop, step) if end is not None)
    dtype = native.arange(zero, **options).dtype
    if stop is None:
        return ShapeArray((None,), dtype)
    count = -((start - stop) // step) if isinstance(zero, int) else math.ceil((stop - start) / step)
    return ShapeArray((max(count, 0),), dtype)
