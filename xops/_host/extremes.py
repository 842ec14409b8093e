"""Extremes of whole slices and running ones, and where they lie."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values, equal_or_nan


def running_extreme(x: Values, axis: int, largest: bool) -> tuple[Values, Values]:
    extreme = np.maximum if largest else np.minimum
    values, indices = np.empty(x.shape, x.dtype), np.empty(x.shape, np.intp)
    if x.ndim > 1 or x.size <= limits.block:
        extreme.accumulate(x, axis, out=values)
        _find_holders(x, values, axis, 0, indices)
        return values, indices

    # In a long series new records grow rare, and a reduction rules out a block many times
    # faster than a scan would.
    best, holder = x[0], 0
    for block in blocks(x.size, limits.block // 2):
        piece = x[block]
        challenger = extreme.reduce(piece)
        if challenger < best if largest else challenger > best:
            values[block], indices[block] = best, holder
            continue
        ascending = piece if largest else piece[::-1]
        if extreme(piece[0], best) == piece[0] and (ascending[1:] >= ascending[:-1]).all():
            values[block], indices[block] = piece, np.arange(block.start, block.stop)
            best, holder = piece[-1], block.stop - 1
            continue
        extreme(extreme.accumulate(piece), best, out=values[block])
        _find_holders(piece, values[block], 0, block.start, indices[block])
        np.maximum(indices[block], holder, out=indices[block])
        best, holder = values[block.stop - 1], indices[block.stop - 1]
    return values, indices


def _find_holders(x: Values, running: Values, axis: int, start: int, out: NDArray[np.intp]) -> None:
    """Write the latest position, counted from `start`, that holds the running extreme, or 0."""
    holds = x == running
    if x.dtype.kind == "f":
        holds |= np.isnan(x)
    positions = np.arange(start, start + x.shape[axis])
    np.multiply(holds, positions.reshape(-1, *(1,) * (x.ndim - axis - 1)), out=out)
    np.maximum.accumulate(out, axis, out=out)


def nan_extreme(x: Values, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Any:
    extreme: np.ufunc = np.fmax if largest else np.fmin
    best = extreme.reduce(x, axes, keepdims=keepdims)
    return np.where(best == best, best, np.nan) if x.dtype.kind == "c" else best


def first_match(x: Values, wanted: Values, axis: Any, keepdims: bool) -> Any:
    return equal_or_nan(x, wanted).argmax(axis, keepdims=keepdims)
