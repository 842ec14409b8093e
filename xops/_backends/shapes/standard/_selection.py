"""Functions that select elements, by index or by value."""

from typing import Any

from numpy.lib.array_utils import normalize_axis_index

from ..array import ShapeArray
from ..rules import native, rule_for, trial
from ..sizes import agreed, broadcast, replaced

__all__ = ["nonzero", "take", "take_along_axis"]

_by_value = rule_for(native, settles_sizes=True)


def take(x: ShapeArray, indices: ShapeArray, /, *, axis: int | None = None) -> Any:
    return x[(*[slice(None)] * normalize_axis_index(axis or 0, x.ndim), indices)]


@rule_for(native)
def take_along_axis(x: ShapeArray, indices: ShapeArray, /, *, axis: int = -1) -> ShapeArray:
    agreed(x.ndim, indices.ndim)
    take(x, indices, axis=axis)  # checks the indices
    shape = broadcast(replaced(x.shape, axis, 1), indices.shape, error=IndexError)
    return ShapeArray(shape, x.dtype)


@_by_value
def nonzero(x: ShapeArray, /) -> tuple[ShapeArray, ...]:
    return tuple(_some_of(x, indices.dtype) for indices in trial(native.nonzero, x))


def _some_of(x: ShapeArray, dtype: Any) -> ShapeArray:
    return ShapeArray((0 if x.size == 0 else None,), dtype)
