import math

import torch

from ...._types import Array
from ...numpy.shortcuts import statistics as on_numpy
from ..crossing import as_numpy, as_tensor
from ..modes import are_plain

__all__ = ["between_ranks", "pooled_weights", "weighted_sum", "whole_median"]


def pooled_weights(x: Array, weights: Array) -> tuple[Array, ...] | None:
    views = as_numpy(x, weights, speedup=16) if x.itemsize <= 2 else None
    pooled = None if views is None else on_numpy.pooled_weights(*views)
    return None if pooled is None else tuple(map(as_tensor, pooled))


def whole_median(x: Array) -> Array:
    views = None if x.is_complex() else as_numpy(x, speedup=16)
    return None if views is None else as_tensor(on_numpy.whole_median(views[0]))


def weighted_sum(x: Array, weights: Array) -> Array:
    """One pass with no temporary. Its running sums would drift in single precision."""
    if x.dtype is not torch.float64 or x.shape != weights.shape:
        return None
    return x.reshape(-1).dot(weights.reshape(-1))


def between_ranks(low: Array, high: Array, fraction: Array) -> Array:
    """`torch.lerp` is right unless it meets an infinity or overflows, which its result shows."""
    if not are_plain(low, high, fraction):
        return None
    result = torch.lerp(low, high, fraction)
    return result if math.isfinite(result.sum()) else None
