"""Miniatures: tiny NumPy arrays that stand in for wrappers.

NumPy's result for the miniatures has the same dtype and memory order as its result for the full
arrays would have. So the drop-in asks NumPy for those, and does not restate its rules.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from ..._types import Shape
from .array import Scalar, Value, Weak, layout
from .layout import dense_strides, is_dense, memory_order

_LENGTH = 3  # enough for a cross product, and for a second difference


def miniature(x: Value) -> Any:
    """A stand-in for `x`: a read-only array with axes of at most `_LENGTH`, or a scalar."""
    if type(x) is Weak:
        return 0.5
    return _filled(*sketch(x))[()] if type(x) is Scalar else _filled(*sketch(x))


def sketch(x: Value) -> tuple[Shape, Shape | None, np.dtype[Any]]:
    """The shape, strides and dtype of the miniature."""
    buffer = x._buffer
    is_whole = x._layout is None and x._lens is None and buffer.strides is None
    if is_whole and (known := buffer.sketch) is not None:
        return known  # type: ignore[no-any-return]
    sizes = buffer.data.shape if x._layout is None else x._layout.shape
    shape = tuple([int(n) if n is not None and n < _LENGTH else _LENGTH for n in sizes])
    if is_whole:
        buffer.sketch = shape, None, x.dtype
    if is_in_c_order(x):
        return shape, None, x.dtype
    full = layout(x)
    order = memory_order(full.strides)
    gap = 1 if is_dense(full.shape, full.strides, order) else 2
    steps = zip(dense_strides(shape, order), full.strides, strict=True)
    return shape, tuple([gap * step * bool(own) for step, own in steps]), x.dtype


@lru_cache(1024)
def _filled(shape: Shape, strides: Shape | None, dtype: np.dtype[Any]) -> NDArray[Any]:
    """An array of values that most functions accept: floats rise to 1, and integers are 1."""
    count = 2 * math.prod(shape)
    flat = np.linspace(1, 0, count, endpoint=False)[::-1] if dtype.kind in "fc" else np.ones(count)
    steps = [dtype.itemsize * step for step in strides or dense_strides(shape)]
    return as_strided(flat.astype(dtype), shape, steps, writeable=False)


def is_in_c_order(x: Value) -> bool:
    """Whether the strides fall from axis to axis, with or without gaps."""
    if x._layout is None and x._buffer.strides is None:
        return True
    full = layout(x)
    if full.ndim < 2:
        return True
    steps = [abs(step) for step, n in zip(full.strides, full.shape, strict=True) if n > 1]
    return 0 not in steps and steps == sorted(steps, reverse=True)


def rehearsed(function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """Call NumPy on miniatures. Return None if it rejects their sizes or values."""
    try:
        with np.errstate(all="ignore"):
            return function(*args, **options)
    except (ArithmeticError, IndexError, RuntimeError, ValueError):
        return None


def strides_like(model: Any, shape: Any) -> Shape | None:
    """Strides for a new array in the memory order of `model`, or None for C order."""
    if not isinstance(model, np.ndarray) or model.flags.c_contiguous or model.ndim != len(shape):
        return None
    is_known = all(n is not None and n == n for n in shape)
    return dense_strides(tuple(map(int, shape)), memory_order(model.strides)) if is_known else None
