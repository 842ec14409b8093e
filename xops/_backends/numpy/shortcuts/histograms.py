import numpy as np

from ...._types import Array

__all__ = ["bincount", "segment_sizes"]


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    if not x.size or (weights is not None and weights.dtype.kind == "c"):
        return None
    x = x.astype(np.intp, copy=False)
    if x.max() > 2**62:  # near 2**63, NumPy writes outside its result
        return None
    try:
        return np.bincount(x, weights, minlength)
    except (MemoryError, ValueError):
        return None  # the body says what is wrong


def segment_sizes(ids: Array, count: int) -> Array:
    """For ids that have been checked."""
    return np.bincount(ids, minlength=count)
