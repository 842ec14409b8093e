import numpy as np

from ...._types import Array
from ...base import Backend

__all__ = ["compact"]


def compact(
    backend: Backend, x: Array, mask: Array, size: int | None = None, fill: Array | None = None
) -> Array:
    selected = select(x, mask)
    if size is None or size == len(selected):
        return selected
    padded = np.empty((size, *x.shape[1:]), x.dtype)
    padded[: len(selected)] = selected[:size]
    padded[len(selected) :] = 0 if fill is None else fill
    return padded


def select(x: Array, mask: Array) -> Array:
    """`x[mask]`, which is itself quick only when it copies long runs."""
    if x.ndim == 1 and np.count_nonzero(mask) > 0.95 * mask.size:
        return x[mask]
    (positions,) = mask.nonzero()
    # `take` would first make all of `x` contiguous.
    return x.take(positions, axis=0) if x.flags.c_contiguous else x[positions]
