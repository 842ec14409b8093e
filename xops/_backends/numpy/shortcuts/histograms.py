import numpy as np

from ...._types import Array
from ..kernels.scatter import scatter_into

__all__ = ["bincount"]


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    """By `add.at`: `np.bincount` scans for its extremes slowly, and overruns near 2**63."""
    if not x.size or (weights is not None and weights.dtype.kind == "c"):
        return None
    greatest = int(x.view(f"u{x.itemsize}").max())  # which a negative value would be
    if greatest > np.iinfo(x.dtype).max:
        return None  # the body says what is wrong, here and below
    try:
        totals = np.zeros(max(greatest + 1, minlength), np.intp if weights is None else float)
    except (MemoryError, ValueError):
        return None
    if weights is None:
        np.add.at(totals, x, 1)
        return totals
    with np.errstate(over="ignore"):
        return scatter_into(totals, x, weights, "sum")
