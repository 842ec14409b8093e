"""Arguments whose dtype must not leak into the result, or that NumPy refuses to cast.

The faults below were seen in NumPy 2.4 and array-api-compat 1.16.
"""

from typing import Any

import numpy as np

from ...._types import Array

_INTEGER_RANGE = {
    np.dtype(code).char: (np.iinfo(code).min, np.iinfo(code).max)
    for code in np.typecodes["AllInteger"]
}


def clip(x: Array, /, min: Any = None, max: Any = None) -> Array:
    """NumPy promotes `x` with the bounds, and array-api-compat writes into them."""
    if min is None and max is None:
        return x.copy()
    return x.clip(_bound(min, x.dtype), _bound(max, x.dtype))


def _bound(bound: Any, dtype: np.dtype[Any]) -> Any:
    """Bring a bound to the nearest value of `dtype`."""
    if bound is None:
        return None
    limits = _INTEGER_RANGE.get(dtype.char)
    if not isinstance(bound, (np.ndarray, np.generic)):
        return bound if limits is None else min(max(bound, limits[0]), limits[1])
    if limits is not None and bound.dtype != dtype and bound.dtype.kind != "b":
        bound = clip(bound, *limits)
    return bound.astype(dtype, copy=False)


def repeat(x: Array, repeats: Any, /, *, axis: int | None = None) -> Array:
    """NumPy refuses uint64 counts."""
    if not isinstance(repeats, int):
        repeats = repeats.astype(np.intp, copy=False)
    return x.repeat(repeats, axis)


def where(condition: Array, x1: Any, x2: Any, /) -> Array:
    # NumPy wraps a Python int that does not fit here, although it refuses one everywhere else.
    if type(x2) is int and isinstance(x1, np.ndarray) and x1.dtype.kind in "iu":
        x2 = x1.dtype.type(x2)
    elif type(x1) is int and isinstance(x2, np.ndarray) and x2.dtype.kind in "iu":
        x1 = x2.dtype.type(x1)
    return np.where(condition, x1, x2)
