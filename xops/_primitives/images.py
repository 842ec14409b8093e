"""Sliding-window filters, at each place where a small array fits inside a larger one."""

import math
from itertools import product
from typing import Any

from .._types import Array, Shape
from .backend import Backend
from .formulas import is_surely_finite
from .gradients import conjugate
from .primitive import Outline, primitive
from .scattering import scatter
from .sorting import sort
from .tuning import limits
from .views import window_view


def places(shape: Shape, extents: Shape) -> tuple[Any, ...]:
    """The shape of a filter's result."""
    pairs = zip(shape, extents, strict=True)
    return tuple([None if length is None else length - reach + 1 for length, reach in pairs])


def _box(corner: Shape, shape: Shape) -> tuple[Any, ...]:
    return (*[slice(at, at + length) for at, length in zip(corner, shape, strict=True)], ...)


def with_zeros(backend: Backend, x: Array, axis: int, before: int, after: int) -> Array:
    """Pad `x` along an axis with `before` zeros in front and `after` zeros behind."""
    if not (before or after):
        return x

    def zeros(width: int) -> list[Array]:
        shape = (*x.shape[:axis], width, *x.shape[axis + 1 :])
        return [backend.xp.zeros(shape, dtype=x.dtype, device=backend.device(x))] if width else []

    return backend.xp.concat([*zeros(before), x, *zeros(after)], axis=axis)


@primitive
def correlation(backend: Backend, x: Array, weights: Array) -> Array:
    """The weighted sum of `x` at each place where `weights` fits, rounded to the dtype of `x`.

    The sums are taken in the inexact dtype of `weights`, which may be wider. A weight of 0 adds
    nothing, even over NaN or an infinity.
    """
    xp, shape, dtype = backend.xp, places(x.shape, weights.shape), x.dtype
    x = backend.cast(x, weights.dtype)
    finite = xp.where(xp.isfinite(x), x, 0.0)
    with backend.quiet():
        level, total = baseline(backend, x, weights)
        for tap in product(*map(range, weights.shape)):
            reach = _box(tap, shape)
            values = xp.where(weights[tap] == 0, finite[reach], x[reach])
            term = (values if level is None else values - level) * weights[tap]
            total = term if total is None else total + term
    return backend.cast(total, dtype)


@correlation.vjp
def _(backend: Backend, g: Array, _: None, x: Array, weights: Array) -> Any:
    def of_image() -> Array:
        return _spread_over(backend, g, weights)

    return of_image, lambda: lagged_products(backend, conjugate(backend, x), g)


def _spread_over(backend: Backend, g: Array, weights: Array) -> Array:
    """Each element of `g` times the conjugate weights, added up where their boxes overlap."""
    for axis, reach in enumerate(weights.shape):
        g = with_zeros(backend, g, axis, reach - 1, reach - 1)
    return correlation(backend, g, backend.xp.flip(conjugate(backend, weights)))


@correlation.shape
def _outline_of_sums(backend: Backend, x: Array, weights: Array) -> Outline:
    return Outline(places(x.shape, weights.shape), x.dtype)


@primitive
def lagged_products(backend: Backend, x: Array, weights: Array) -> Array:
    """`correlation` of two arrays of one dtype, where the weights are many and the places few."""
    xp, shape, is_zero = backend.xp, places(x.shape, weights.shape), weights == 0
    finite, sums = xp.where(xp.isfinite(x), x, 0.0), []
    with backend.quiet():
        for place in product(*map(range, shape)):
            reach = _box(place, weights.shape)
            sums.append(xp.sum(xp.where(is_zero, finite[reach], x[reach]) * weights))
    return xp.reshape(xp.stack(sums), shape)


@lagged_products.vjp
def _(backend: Backend, g: Array, _: None, x: Array, weights: Array) -> Any:
    def of_image() -> Array:
        return _spread_over(backend, conjugate(backend, weights), conjugate(backend, g))

    return of_image, lambda: correlation(backend, conjugate(backend, x), g)


lagged_products.shape(_outline_of_sums)


def baseline(backend: Backend, x: Array, weights: Array) -> tuple[Array | None, Array | None]:
    """A level to subtract from `x` at each place, and the amount to add back to that place's sum.

    If the weights cancel, as a derivative's do, rounding errors from a large offset in `x` would
    swamp the sum. The level is the value under the largest weight, which is a term of the sum
    anyway. Both results are None for complex `x`, and on a device with float64, whose digits
    suffice.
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
    """The upper median of the floats in each box of shape `extents`, or NaN if any of them is.

    `taps`, if given, lists the flat positions in the box that take part.
    """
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


@local_median.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, extents: Shape, taps: Any) -> Any:
    """The whole gradient goes to the median element. The stable order settles ties."""
    xp, y = backend.xp, backend.detach(y)
    sources = xp.reshape(median_sources(backend, backend.detach(x), extents, taps), (-1,))
    g = xp.reshape(g if is_surely_finite(backend, y) else xp.where(xp.isnan(y), 0.0, g), (-1,))
    zeros = xp.zeros_like(xp.reshape(backend.detach(x), (-1,)))
    return (xp.reshape(scatter(backend, zeros, sources, g, "sum"), x.shape),)


@primitive
def median_sources(backend: Backend, x: Array, extents: Shape, taps: Any) -> Array:
    """Where in the flattened `x` each median lies. For a NaN, that is anywhere in its box."""
    xp, corners = backend.xp, list(product(*map(range, extents)))
    corners = corners if taps is None else [corners[tap] for tap in taps]
    y = local_median(backend, x, extents, taps)
    indices = xp.reshape(xp.arange(math.prod(x.shape), device=backend.device(x)), x.shape)
    counter = xp.int8 if len(corners) < 128 else xp.int32
    ties_left = xp.full_like(y, len(corners) // 2, dtype=counter)
    for corner in corners:
        ties_left = ties_left - backend.cast(x[_box(corner, y.shape)] < y, counter)
    passed = xp.zeros_like(ties_left)  # how many taps come before the median's
    for corner in corners[:-1]:
        ties_left = ties_left - backend.cast(x[_box(corner, y.shape)] == y, counter)
        passed = passed + backend.cast(ties_left >= 0, counter)
    offsets = xp.stack([indices[corner] for corner in corners])
    steps = xp.take(offsets, backend.cast(xp.reshape(passed, (-1,)), indices.dtype))
    return indices[_box((0,) * x.ndim, y.shape)] + xp.reshape(steps, y.shape)


@local_median.shape
def _(backend: Backend, x: Array, extents: Shape, taps: Any) -> Outline:
    return Outline(places(x.shape, extents), x.dtype)
