"""Piecewise linear interpolation."""

import math
from typing import Any

from .._types import Array
from .backend import Backend
from .precision import widest
from .primitive import primitive
from .sorting import searchsorted


@primitive
def interpolate(
    backend: Backend, x: Array, knots: Array, values: Array, left: Array, right: Array, dtype: str
) -> Array:
    """As `interp`, in the dtype of this name. All arrays but `x` have the widest real float."""
    xp = backend.xp
    points = xp.reshape(widest(backend, x), (-1,))
    with backend.quiet():
        is_regular, slopes, bases = _lines(backend, knots, values)
    # Line 0 lies before the first knot, and each of the others starts at one.
    lines = searchsorted(backend, knots, points, "right")

    def looked_up(first: Array, inner: Array, last: Array) -> Array:
        return xp.take(xp.concat([first[None], inner, last[None]]), lines)

    zero, nan = xp.zeros_like(left), xp.full_like(left, math.nan)
    offsets = points - looked_up(zero, xp.where(is_regular, knots[:-1], 0.0), zero)
    offsets = xp.where(xp.isinf(offsets), 0.0, offsets)  # only horizontal lines reach that far
    result = looked_up(zero, slopes, zero) * offsets + looked_up(left, bases, right)
    # A line with a non-finite slope or width may miss its first knot, so knots are set exactly.
    is_on_knot = points == looked_up(nan, xp.where(is_regular, nan, knots[:-1]), knots[-1])
    result = xp.where(is_on_knot, looked_up(nan, values[:-1], values[-1]), result)
    return xp.reshape(backend.cast(result, backend.dtypes[dtype]), x.shape)


@interpolate.vjp
def _(backend: Backend, g: Array, _: None, x: Array, knots: Array, values: Array, *__: Any) -> Any:
    return (lambda: g * interpolation_slopes(backend, backend.detach(x), knots, values),)


@primitive
def interpolation_slopes(backend: Backend, x: Array, knots: Array, values: Array) -> Array:
    xp, zero = backend.xp, backend.xp.zeros_like(knots[:1])
    slopes = xp.concat([zero, _lines(backend, knots, values)[1], zero])
    points = xp.reshape(widest(backend, x), (-1,))
    lines = searchsorted(backend, backend.detach(knots), points, "right")
    return xp.reshape(xp.take(slopes, lines), x.shape)


def _lines(backend: Backend, knots: Array, values: Array) -> tuple[Array, Array, Array]:
    return line_between(backend, knots[:-1], knots[1:], values[:-1], values[1:])


def line_between(
    backend: Backend, starts: Array, stops: Array, firsts: Array, lasts: Array
) -> tuple[Array, Array, Array]:
    """For the line between two knots: whether it is regular, its slope, and its starting value.

    A regular line has a finite slope and width. Any other is made horizontal, at the value that
    extrapolating from its start gives, or from its end if that is NaN.
    """
    xp = backend.xp
    widths, rises = stops - starts, lasts - firsts
    steepness = backend.detach(rises / widths)
    is_regular = xp.isfinite(steepness) & xp.isfinite(widths)
    slopes = xp.where(is_regular, rises, 0.0) / xp.where(is_regular, widths, 1.0)

    unbounded = xp.where(xp.isinf(steepness), steepness, steepness * 0.0)
    forward = xp.where(xp.isinf(starts), math.nan, firsts + unbounded)
    backward = xp.where(xp.isinf(stops), math.nan, lasts - unbounded)
    levels = xp.where(xp.isnan(forward), backward, forward)
    levels = xp.where(xp.isnan(levels) & (firsts == lasts), firsts, levels)
    return is_regular, slopes, xp.where(is_regular, firsts, levels)
