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
    """Sums in the inexact dtype of `weights`, which may be the wider, rounded to that of `x`.

    A weight of 0 adds nothing, even to NaN or an infinity.
    """
    xp, shape, dtype = backend.xp, places(x.shape, weights.shape), x.dtype
    x = backend.cast(x, weights.dtype)
    finite = xp.where(xp.isfinite(x), x, 0.0)
    with backend.quiet():
        level, total = baseline(backend, x, weights)
        for tap in product(*map(range, weights.shape)):
            reach = (*[slice(at, at + length) for at, length in zip(tap, shape, strict=True)], ...)
            values = xp.where(weights[tap] == 0, finite[reach], x[reach])
            term = (values if level is None else values - level) * weights[tap]
            total = term if total is None else total + term
    return backend.cast(total, dtype)


def baseline(backend: Backend, x: Array, weights: Array) -> tuple[Array | None, Array | None]:
    """A level to take from `x` at each place, and what that takes from the place's sum.

    Weights that cancel, as a derivative's do, would leave little but the rounding of a large
    offset. Double precision has digits to spare, so both are None on a device that has it. The
    level is the value under the heaviest weight, which is no stranger to the sum.
    """
    xp, device, traits = backend.xp, backend.device(x), backend.traits[x.dtype]
    if traits.kind == "c" or backend.has_dtype("float64", device):
        return None, None
    fixed = xp.reshape(backend.detach(weights), (-1,))
    level, heaviest = backend.detach(x), xp.argmax(xp.abs(fixed))
    for axis, length in reversed(list(enumerate(places(x.shape, weights.shape)))):
        if (reach := weights.shape[axis]) > 1:
            level = xp.take(level, heaviest % reach + xp.arange(length, device=device), axis=axis)
            heaviest = heaviest // reach
    # Multiples of this unit add up exactly, and what is left of each weight is tiny.
    unit = 2.0 ** (xp.ceil(xp.log2(xp.sum(xp.abs(fixed)))) - (traits.digits - 2))
    cancels = xp.any(fixed < 0) & xp.any(fixed > 0) & xp.isfinite(unit) & xp.isfinite(1 / unit)
    coarse = xp.reshape(xp.round(fixed / unit) * unit, weights.shape)
    gain = xp.where(cancels, xp.sum(coarse) + xp.sum(weights - coarse), 0.0)
    # A level must be finite, and small enough that no difference from it overflows.
    level = xp.where(cancels & (xp.abs(level) < 1e30), level, 0.0)
    return level, level * gain


@primitive
def local_median(backend: Backend, x: Array, extents: Shape, taps: tuple[int, ...] | None) -> Array:
    """The upper median, or NaN, of the floats in a box of `extents`, or at flat places in it."""
    xp, device = backend.xp, backend.device(x)
    indexing = backend.default_dtype("indexing", device)
    chosen = None if taps is None else backend.from_python(taps, indexing, device)
    height, *others = places(x.shape, extents)
    step = max(64 * limits.temporary // math.prod([*others, *extents]), 1)
    medians = []
    for top in range(0, height, step):
        boxes = x[top : min(top + step, height) + extents[0] - 1, ...]
        for axis, reach in enumerate(extents):
            boxes = window_view(backend, boxes, reach, axis)
        boxes = xp.reshape(boxes, (*boxes.shape[: x.ndim], -1))
        boxes = boxes if chosen is None else xp.take(boxes, chosen, axis=-1)
        ordered = sort(backend, boxes, x.ndim, stable=False)
        middle = ordered[..., ordered.shape[-1] // 2]
        medians.append(xp.where(xp.isnan(ordered[..., -1]), math.nan, middle))
    return xp.concat(medians, axis=0)
