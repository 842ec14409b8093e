import numpy as np

from ...._types import Array

__all__ = ["bincount"]


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    if not x.size or (weights is not None and weights.dtype.kind == "c"):
        return None
    # Near 2**63, NumPy writes outside its result. Unsigned, a negative value is as large.
    if x.itemsize == 8 and x.view(np.uint64).max() > 2**62:
        return None
    try:
        return np.bincount(x.astype(np.intp, copy=False), weights, minlength)
    except (MemoryError, ValueError):
        return None  # the body says what is wrong
