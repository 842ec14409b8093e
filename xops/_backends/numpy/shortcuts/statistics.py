import math

import numpy as np

from ...._types import Array
from ..kernels.order_statistics import select_ranks

__all__ = ["integer_means", "integer_variances", "weighted_sum", "whole_median"]


def integer_means(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    """NumPy casts a buffer at a time, so there is no copy."""
    return x.mean(axes, keepdims=keepdims)


def integer_variances(x: Array, axes: tuple[int, ...], keepdims: bool, correction: float) -> Array:
    if x.size and math.prod(x.shape[axis] for axis in axes) > correction:
        return x.var(axes, ddof=correction, keepdims=keepdims)
    return None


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
