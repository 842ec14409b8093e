from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["order_statistics"]


def order_statistics(backend: Backend, x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    """The elements at these ranks, counted from 0, in each of the slices that span `axes`.

    The result has shape (k, *others), where `others` are the lengths of the other axes. `ranks`
    has that shape, or (k, 1, ..., 1) to serve every slice. They are in range, in any order, and
    may repeat. NaN ranks last, and complex numbers rank by real part first.

    Neither an order nor a position is asked for, so a kernel may select by counting, a piece of
    `x` at a time.
    """
    slices = slices_last(backend, x, axes)
    return take_ranks(backend, backend.sort(slices, slices.ndim - 1, stable=False), ranks)


def slices_last(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    """`x` with `axes` merged into one, which comes last."""
    others = [axis for axis in range(x.ndim) if axis not in axes]
    order = (*others, *sorted(axes))
    if order != tuple(range(x.ndim)):
        x = backend.xp.permute_dims(x, order)
    if len(axes) == 1:
        return x
    kept = len(others)
    return backend.xp.reshape(x, (*x.shape[:kept], math.prod(x.shape[kept:])))


def take_ranks(backend: Backend, slices: Array, ranks: Array) -> Array:
    """Index the last axis of `slices` with ranks laid out as for `order_statistics`."""
    xp, last = backend.xp, slices.ndim - 1
    if last == 0:
        return xp.take(slices, ranks, axis=0)
    return xp.take_along_axis(xp.permute_dims(slices, (last, *range(last))), ranks, axis=0)
