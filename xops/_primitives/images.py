"""Filters over every place at which a small array fits into a larger one of as many axes."""

import math
from itertools import product

from .._types import Array, Shape
from .backend import Backend, primitive
from .sorting import sort
from .tuning import limits
from .views import window_view


def places(shape: Shape, extents: Shape) -> Shape:
    """The shape of a filter's result."""
    return tuple([length - reach + 1 for length, reach in zip(shape, extents, strict=True)])


@primitive
def correlation(backend: Backend, x: Array, weights: Array) -> Array:
    """For one inexact dtype. A weight of 0 adds nothing, even to NaN or an infinity."""
    xp, shape = backend.xp, places(x.shape, weights.shape)
    finite, total = xp.where(xp.isfinite(x), x, 0.0), None
    with backend.quiet():
        for tap in product(*map(range, weights.shape)):
            reach = (*[slice(at, at + length) for at, length in zip(tap, shape, strict=True)], ...)
            term = xp.where(weights[tap] == 0, finite[reach], x[reach]) * weights[tap]
            total = term if total is None else total + term
    return total


@primitive
def local_median(backend: Backend, x: Array, extents: Shape, taps: tuple[int, ...]) -> Array:
    """The upper median, or NaN, of the floats at these flat positions in a box of `extents`."""
    xp, device = backend.xp, backend.device(x)
    chosen = backend.from_python(taps, backend.default_dtype("indexing", device), device)
    height, *others = places(x.shape, extents)
    step = max(64 * limits.temporary // math.prod([*others, *extents]), 1)
    medians = []
    for top in range(0, height, step):
        boxes = x[top : min(top + step, height) + extents[0] - 1, ...]
        for axis, reach in enumerate(extents):
            boxes = window_view(backend, boxes, reach, axis)
        boxes = xp.reshape(boxes, (*boxes.shape[: x.ndim], -1))
        ordered = sort(backend, xp.take(boxes, chosen, axis=-1), x.ndim, stable=False)
        medians.append(xp.where(xp.isnan(ordered[..., -1]), math.nan, ordered[..., len(taps) // 2]))
    return xp.concat(medians, axis=0)
