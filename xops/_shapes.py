"""Reading sizes, which a lazy array may not know, and building indices from them."""

import math
from typing import Any

from ._types import Array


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


def along(axis: int, index: Any) -> tuple[Any, ...]:
    """The key that applies `index` to one non-negative axis and keeps the others whole."""
    return (*(slice(None),) * axis, index, ...)
