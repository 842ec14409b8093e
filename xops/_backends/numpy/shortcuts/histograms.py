import numpy as np

from ...._types import Array
from ..kernels.scatter import scatter_into

__all__ = ["bincount"]

_CACHED_BINS = 1 << 17


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    if not x.size or (weights is not None and weights.dtype.kind == "c"):
        return None
    greatest = int(x.view(f"u{x.itemsize}").max())  # which a negative value would be
    if greatest > min(np.iinfo(x.dtype).max, 2**62):  # near 2**63, NumPy writes outside its result
        return None
    length = max(greatest + 1, minlength)
    if length <= _CACHED_BINS:  # np.bincount would take as long again to find the extremes
        if weights is None:
            np.add.at(counts := np.zeros(length, np.intp), x, 1)
            return counts
        with np.errstate(over="ignore"):
            return scatter_into(np.zeros(length), x, weights, "sum")
    try:
        return np.bincount(x.astype(np.intp, copy=False), weights, minlength)
    except (MemoryError, ValueError):
        return None  # the body says what is wrong
