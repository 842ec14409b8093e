import math

import numpy as np

from ...._types import Array, DType
from ..blocks import BLOCK_LENGTH, blocks
from ..kernels.order_statistics import select_ranks

__all__ = ["pooled_weights", "sum_in", "weighted_sum", "whole_median"]


def pooled_weights(x: Array, weights: Array) -> tuple[Array, Array] | None:
    """The values in one long row of narrow numbers, each with its total weight.

    Narrow weights add up exactly, so the order in which they are added cannot move a quantile.
    """
    if x.size != x.shape[-1] or x.size < BLOCK_LENGTH or max(x.itemsize, weights.itemsize) > 2:
        return None
    patterns, weights = x.reshape(-1).view(f"u{x.itemsize}"), weights.reshape(-1)
    totals = np.zeros(256**x.itemsize)
    occurs = np.zeros(totals.size, np.bool)  # a NaN of no weight still spoils its row
    for block in blocks(x.size, 4 * BLOCK_LENGTH):
        slots = patterns[block].astype(np.intp)
        totals += np.bincount(slots, weights[block], totals.size)
        occurs[slots] = True
    values, shape = np.flatnonzero(occurs).astype(patterns.dtype), (*x.shape[:-1], -1)
    return values.view(x.dtype).reshape(shape), totals[occurs].reshape(shape)


def sum_in(x: Array, dtype: DType, axes: tuple[int, ...], keepdims: bool) -> Array:
    """NumPy casts a buffer at a time, and adds those in order."""
    return x.sum(axes, np.promote_types(dtype, float), keepdims=keepdims).astype(dtype)


def weighted_sum(x: Array, weights: Array) -> Array:
    """One pass with no temporary. Its running sums would drift in single precision."""
    return np.vdot(x, weights) if x.dtype == np.float64 and x.shape == weights.shape else None


def whole_median(x: Array) -> Array:
    """One median is finished far sooner in Python's numbers than in arrays of one element."""
    if x.dtype.kind == "c":
        return None
    ranks = np.array([(x.size - 1) // 2, x.size // 2, x.size - 1])
    low, high, last = select_ranks(x, ranks, tuple(range(x.ndim))).tolist()
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    dtype = x.dtype if x.dtype.kind == "f" else np.float64
    return np.asarray(last if math.isnan(last) else middle, dtype)
