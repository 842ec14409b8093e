import numpy as np

from ...._types import Array

__all__ = ["bincount"]


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    if weights is not None and weights.dtype.kind == "c":
        return None
    if x.itemsize == 8 and x.size:
        # Given the greatest int64, NumPy writes outside its result. Halves are quicker to scan.
        x = np.ascontiguousarray(x).view(np.int64)
        if x.view(np.int32).max() == 2**31 - 1:
            return None
    try:
        return np.bincount(x, weights, minlength)
    except (MemoryError, TypeError, ValueError):
        return None  # the body says what is wrong
