import math

import numpy as np

from ...._types import Array
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["nan_extreme", "nan_position", "nansum"]


def nan_extreme(x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Array:
    extreme: np.ufunc = np.fmax if largest else np.fmin
    best = extreme.reduce(x, axes, keepdims=keepdims)
    return np.where(best == best, best, np.nan) if x.dtype.kind == "c" else best


def nan_position(x: Array, axis: int | None, keepdims: bool, largest: bool) -> Array:
    """In a long array, find the best block in one pass, and search only that."""
    if x.dtype.kind == "b":
        return (x.argmax if largest else x.argmin)(axis, keepdims=keepdims)
    is_long = (axis is None or x.ndim == 1) and x.size > 2 * BLOCK_LENGTH
    if not (is_long and x.flags.c_contiguous):
        return None
    flat, extreme = x.reshape(-1), np.fmax if largest else np.fmin
    starts = np.arange(0, x.size, BLOCK_LENGTH)
    contenders = extreme.reduceat(flat, starts)
    best = extreme.reduce(contenders)
    if np.isnan(best):
        return None  # the body says what is wrong
    start = starts[(contenders == best).argmax()]
    position = start + (flat[start : start + BLOCK_LENGTH] == best).argmax()
    return position.reshape((1,) * x.ndim if keepdims else ())


def nansum(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    """The total of a long array. A block whose own total is finite holds no NaN."""
    if x.dtype.kind in "biu":
        return x.sum(axes, keepdims=keepdims)
    is_long_total = len(axes) == x.ndim and x.size > BLOCK_LENGTH
    if not (is_long_total and x.dtype.char in "efd" and x.flags.forc):
        return None
    flat, totals, dtype = x.ravel("K"), [], np.promote_types(x.dtype, np.float32)
    for block in blocks(x.size):
        with np.errstate(invalid="ignore", over="ignore"):  # the second look will warn
            total = flat[block].sum(dtype=dtype)
        if not math.isfinite(total):
            total = _without_nans(flat[block]).sum(dtype=dtype)
        totals.append(total)
    return np.sum(totals, dtype=float).astype(x.dtype).reshape((1,) * x.ndim if keepdims else ())


def _without_nans(x: Array) -> Array:
    """Zero them by multiplying their bits, which unlike `where` takes no branch."""
    return np.multiply(x.view(f"i{x.itemsize}"), x == x).view(x.dtype)
