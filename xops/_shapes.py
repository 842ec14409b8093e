"""Reading sizes, which a lazy array may not know, and building indices from them."""

import math
from typing import Any

from ._types import Array, Shape

_BEYOND_ANY_AXIS = 1 << 62


def extent(x: Array, axis: int) -> int | None:
    """The length of an axis, or None where it is unknown."""
    length: int | None = x.shape[axis]
    return None if type(length) is float else length  # Dask spells unknown as NaN


def element_count(x: Array) -> int | None:
    """The number of elements, or None where it is unknown."""
    shape = x.shape
    for length in shape:
        if length is None:
            return None
    count: int = math.prod(shape)
    return None if type(count) is float else count


def listed(axis: int | tuple[int, ...] | None, ndim: int) -> tuple[int, ...]:
    """A reduction's `axis` as a tuple of non-negative ones."""
    if axis is None:
        return tuple(range(ndim))
    return tuple([each % ndim for each in axis]) if isinstance(axis, tuple) else (axis % ndim,)


def slice_length(x: Array, axis: int | tuple[int, ...] | None) -> int | None:
    """The number of elements that a reduction over `axis` takes at a time, or None if unknown."""
    length = 1
    for each in range(x.ndim) if axis is None else axis if isinstance(axis, tuple) else (axis,):
        if (own := extent(x, each)) is None:
            return None
        length *= own
    return length


def clamped_offset(x: Array, offset: int, axis1: int = -2, axis2: int = -1) -> int:
    """Clamp a diagonal's offset to the edge. Far beyond it, libraries read outside the array."""
    reach = extent(x, axis2 if offset > 0 else axis1)
    reach = _BEYOND_ANY_AXIS if reach is None else reach
    return max(-reach, min(offset, reach))


def along(axis: int, index: Any) -> tuple[Any, ...]:
    """The key that applies `index` to one non-negative axis and keeps the others whole."""
    return (*(slice(None),) * axis, index, ...)


def is_array(count: int | Array) -> bool:
    """Tell an array from a number, which may be a compiler's symbolic one."""
    return not isinstance(count, (int, float)) and hasattr(count, "ndim")


def has_empty_slices(x: Array, axes: tuple[int, ...]) -> bool:
    return any(extent(x, axis) == 0 for axis in axes)


def with_axes_kept(result: Array, axes: tuple[int, ...], ndim: int) -> Array:
    """Put back, with length 1, the `axes` that a reduction took from the last `ndim`."""
    key = [None if axis in axes else slice(None) for axis in range(ndim)]
    return result[(..., *key)]


def could_be_equal(first: Shape, second: Shape) -> bool:
    """Whether two shapes agree, as far as they are known."""
    return len(first) == len(second) and all(
        a is None or b is None or type(a) is float or type(b) is float or a == b
        for a, b in zip(first, second, strict=True)
    )
