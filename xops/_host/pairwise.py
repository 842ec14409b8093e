"""Distances between rows, a cache-sized block of the result at a time."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .keys import Values

# Where a squared distance is below this share of a squared norm, too many digits have cancelled.
_NEAR = 1 / 8
_NARROW = 32  # up to so many coordinates, differences are quicker than a matrix product


def distances(x: Values, y: Values, p: float) -> Values | None:
    is_few = x.shape[-2] * y.shape[-2] < limits.pairs
    if p in (1, math.inf) or (p == 2 and core.is_on() and (is_few or x.shape[-1] <= _NARROW)):
        return _folded(x, y, p)
    if p < 1 or is_few or x.shape[-1] == 0:
        return None
    out = np.empty((*x.shape[:-1], y.shape[-2]), x.dtype)
    return out if fill_distances(out, x, y, p) else None


def _folded(x: Values, y: Values, p: float) -> Values | None:
    if not core.is_on():
        return None
    out, x, y = core.empty((*x.shape[:-1], y.shape[-2]), x.dtype), core.ready(x), core.ready(y)
    threads = core.threads_for(x.shape[-2] * y.shape[-2] * (1 + x.shape[-1] // 8))
    for index in np.ndindex(out.shape[:-2]):
        core.compiled.distances(x[index], y[index], p, out[index], threads)
    return out


def fill_distances(out: Values, x: Values, y: Values, p: float) -> bool:
    """Returns False, with `out` unfinished, if a term of the sum would not be finite."""
    for index in np.ndindex(out.shape[:-2]):
        operands = out[index], x[index], y[index]
        if out.shape[-1] < min(out.shape[-2], 64):  # NumPy's loops need long rows
            operands = out[index].T, y[index], x[index]
        if not (_fill_euclidean(*operands) if p == 2 else _fill_minkowski(*operands, p)):
            return False
    return True


def _absolute_differences(x: Values, columns: Values) -> Iterator[Values]:
    """Yield the pairwise absolute differences in each coordinate, reusing one buffer."""
    gaps = np.empty((len(x), columns.shape[1]), x.dtype)
    for own, other in zip(x.T[:, :, None], columns, strict=True):
        yield np.abs(np.subtract(own, other, out=gaps), out=gaps)


def _fill_minkowski(out: Values, x: Values, y: Values, p: float) -> bool:
    """Sum powers of the differences, each scaled by the largest one, as the portable form does."""
    largest = _folded(x, y, math.inf)
    if largest is None or not np.isfinite(largest.max()):
        return False
    columns = np.ascontiguousarray(y.T)
    for rows in blocks(len(x), limits.block // len(y) + 1):
        scale = np.where(largest[rows] > 0, largest[rows], 1)
        total = np.zeros_like(scale)
        for gaps in _absolute_differences(x[rows], columns):
            total += np.power(np.divide(gaps, scale, out=gaps), p, out=gaps)
        out[rows] = largest[rows] * total ** (1 / p)
    return True


def _fill_euclidean(out: Values, x: Values, y: Values) -> bool:
    """Get `|x|**2 + |y|**2 - 2 x.y` from one matrix product, then redo the near pairs directly."""
    info = np.finfo(x.dtype)
    with np.errstate(all="ignore"):
        sample = np.sort(y[:: len(y) // 32 + 1], axis=0)
        # Centring the points near the origin reduces cancellation.
        centre = sample[len(sample) // 2]
        left, right = _with_norms(x, centre), _with_norms(y, centre)
    if not all(rows[:, -2].max() < info.max / 8 for rows in (left, right)):
        return False
    vanishing = info.tiny / info.eps
    thresholds = np.maximum(left[:, -2:-1] * _NEAR, vanishing)
    right[:, :-2] *= -2
    right[:, -2:] = right[:, -2:][:, ::-1]
    for rows in blocks(len(x), max(8 * limits.block // len(y), 32)):
        target = out[rows]
        squares = np.matmul(left[rows], right.T, out=target if target.flags.c_contiguous else None)
        near = np.flatnonzero(squares < thresholds[rows])
        with np.errstate(invalid="ignore"):
            np.sqrt(squares, out=target)
        for some in blocks(len(near), limits.block // x.shape[1] + 1):
            row = near[some] // len(y)
            column = near[some] - row * len(y)
            gaps = x[rows].take(row, axis=0) - y.take(column, axis=0)
            target[row, column] = _lengths(gaps, vanishing)
    return True


def _with_norms(x: Values, centre: Values) -> Values:
    """Rows of the centred coordinates, their squared norm, and 1."""
    rows = np.ones((len(x), x.shape[1] + 2), x.dtype)
    centred = np.subtract(x, centre, out=rows[:, :-2])
    rows[:, -2] = np.einsum("ij,ij->i", centred, centred)
    return rows


def _lengths(rows: Values, vanishing: Any) -> Values:
    squares = np.einsum("ij,ij->i", rows, rows)
    lengths: Values = np.sqrt(squares)
    tiny = np.flatnonzero(squares < vanishing)
    if len(tiny) and rows[tiny].any():
        lengths[tiny] = np.hypot.reduce(rows[tiny], axis=1, initial=0)
    return lengths
