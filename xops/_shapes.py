"""Reading sizes, which a lazy array may not know, and building indices from them."""

import math
from typing import Any

from ._types import Array

_BEYOND_ANY_AXIS = 1 << 62


def extent(x: Array, axis: int) -> int | None:
    """The length of an axis, or None where it is unknown."""
    length: int | None = x.shape[axis]
    return None if type(length) is float else length  # Dask spells unknown as NaN


def element_count(x: Array) -> int | None:
    """The number of elements, or None where it is unknown."""
    shape = x.shape
    if any(length is None for length in shape):
        return None
    count: int = math.prod(shape)
    return None if type(count) is float else count


def slice_length(x: Array, axis: int | tuple[int, ...] | None) -> int | None:
    """The number of elements that a reduction over `axis` takes at a time, or None if unknown."""
    length = 1
    for each in range(x.ndim) if axis is None else axis if isinstance(axis, tuple) else (axis,):
        if (own := extent(x, each)) is None:
            return None
        length *= own
    return length


def clamped_offset(x: Array, offset: int, axis1: int = -2, axis2: int = -1) -> int:
    """A diagonal's offset, at most at the edge: far beyond it, libraries read outside the array."""
    reach = extent(x, axis2 if offset > 0 else axis1)
    reach = _BEYOND_ANY_AXIS if reach is None else reach
    return max(-reach, min(offset, reach))


def along(axis: int, index: Any) -> tuple[Any, ...]:
    """The key that applies `index` to one non-negative axis and keeps the others whole."""
    return (*(slice(None),) * axis, index, ...)
