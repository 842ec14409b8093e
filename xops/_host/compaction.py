"""Keeping what a mask selects."""

import numpy as np

from .keys import Values


def compact(x: Values, mask: Values, size: int | None = None, fill: Values | None = None) -> Values:
    selected = select(x, mask)
    if size is None or size == len(selected):
        return selected
    padded = np.empty((size, *x.shape[1:]), x.dtype)
    padded[: len(selected)] = selected[:size]
    padded[len(selected) :] = 0 if fill is None else fill
    return padded


def select(x: Values, mask: Values) -> Values:
    """`x[mask]`, mostly by way of indices: NumPy's masking is fast only for long runs of True."""
    if x.ndim == 1 and np.count_nonzero(mask) > 0.95 * mask.size:
        return x[mask]
    (positions,) = mask.nonzero()
    # `take` would first make all of `x` contiguous.
    return x.take(positions, axis=0) if x.flags.c_contiguous else x[positions]
