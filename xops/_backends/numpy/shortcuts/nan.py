import math

import numpy as np

from ...._types import Array
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["nan_extreme", "nansum"]


def nan_extreme(x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Array:
    extreme: np.ufunc = np.fmax if largest else np.fmin
    return extreme.reduce(x, axes, keepdims=keepdims)


def nansum(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    """The total of a long array. A block whose own total is finite holds no NaN."""
    is_long_total = len(axes) == x.ndim and x.size > BLOCK_LENGTH
    if not (is_long_total and x.dtype.char in "fd" and x.flags.forc):
        return None
    flat, totals = x.ravel("K"), []
    for block in blocks(x.size):
        with np.errstate(invalid="ignore", over="ignore"):  # the second look will warn
            total = flat[block].sum()
        if not math.isfinite(total):
            total = _without_nans(flat[block]).sum()
        totals.append(total)
    return np.sum(totals).reshape((1,) * x.ndim if keepdims else ())


def _without_nans(x: Array) -> Array:
    """Zero them by multiplying their bits, which unlike `where` takes no branch."""
    return np.multiply(x.view(f"i{x.itemsize}"), x == x).view(x.dtype)
