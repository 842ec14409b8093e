"""Means, variances and Euclidean lengths of the slices along some axes."""

import math
from typing import Any

from .._shapes import is_array, with_axes_kept
from .._types import Array, DType
from .backend import Backend
from .formulas import is_surely_finite
from .mapping import Reduction, reduce_pieces
from .primitive import primitive
from .squares import Terms, as_divisor, counted, deviations, masked, sum_of_squares, unit_of


@primitive
def nan_total(
    backend: Backend, x: Array, axes: tuple[int, ...], keepdims: bool, dtype: DType, is_mean: bool
) -> Array:
    """The sum or mean of the floating elements that are not NaN, in single or double precision."""
    xp = backend.xp

    def totals(x: Array) -> tuple[Array, ...]:
        x, kept = backend.cast(x, dtype), x == x
        total = xp.sum(masked(backend, x, kept), axis=axes, keepdims=keepdims)
        return (total, count_true(backend, kept, axes, keepdims)) if is_mean else (total,)

    with backend.quiet():
        total, *count = reduce_pieces(backend, totals, [x], Reduction(axes, keepdims))
        if not is_mean:
            return total
        return xp.where(count[0] > 0, total / as_divisor(backend, count[0], total), math.nan)


@nan_total.vjp
def _(
    backend: Backend, g: Array, _: None, x: Array, axes: Any, keepdims: bool, __: Any, is_mean: bool
) -> Any:
    g, kept = g if keepdims else with_axes_kept(g, axes, x.ndim), x == x
    is_finite = is_surely_finite(backend, g)
    shares = backend.cast(kept, backend.dtypes[backend.traits[g.dtype].component.name])
    if is_mean:
        g = g / backend.xp.clip(backend.xp.sum(shares, axis=axes, keepdims=True), min=1.0)
    # A product does not branch on each element, as `where` does.
    return (g * shares if is_finite else backend.xp.where(kept, g, 0.0),)


def count_true(
    backend: Backend, mask: Array, axes: tuple[int, ...], keepdims: bool = False
) -> Array:
    # Libraries count a whole array several times faster than they count along its axes.
    count = backend.xp.count_nonzero(mask, axis=None if len(axes) == mask.ndim else axes)
    return with_axes_kept(count, axes, mask.ndim) if keepdims else count


@primitive
def variance(
    backend: Backend,
    x: Array,
    kept: Array | None,
    terms: Terms,
    correction: float,
    keepdims: bool,
    skips_nan: bool = False,
) -> Array:
    """The variance, or its root. It is NaN unless the count is positive and above `correction`."""
    xp, kept = backend.xp, _in_play(x, kept, skips_nan)
    total, unit, count = _squares(backend, x, kept, terms, keepdims)
    if is_array(count):
        count = backend.cast(count, total.dtype)
    is_defined = count > max(correction, 0)
    # The NaN is put in last, so that it stays out of gradients.
    if is_array(count):
        mean = total / xp.where(is_defined, count - correction, 1.0)
    else:
        mean = total / (count - correction if is_defined else math.nan)
    with backend.quiet():
        result = _root(backend, mean) * unit if terms.rooted else mean * unit * unit
    return xp.where(is_defined, result, math.nan) if is_array(count) else result


@variance.vjp
def _(
    backend: Backend,
    g: Array,
    y: Array,
    x: Array,
    kept: Array | None,
    terms: Terms,
    correction: float,
    keepdims: bool,
    skips_nan: bool = False,
) -> Any:
    g, y = [each if keepdims else with_axes_kept(each, terms.axes, x.ndim) for each in (g, y)]
    return (variance_gradient(backend, g, y, x, kept, terms, correction, skips_nan),)


@primitive
def variance_gradient(
    backend: Backend,
    g: Array,
    y: Array,
    x: Array,
    kept: Array | None,
    terms: Terms,
    correction: float,
    skips_nan: bool,
) -> Array:
    xp, axes, kept = backend.xp, terms.axes, _in_play(x, kept, skips_nan)
    x, count = masked(backend, backend.cast(x, terms.dtype), kept), counted(backend, x, kept, axes)
    divisor = as_divisor(backend, count, x)

    def mean(x: Array) -> Array:
        return xp.sum(x, axis=axes, keepdims=True) / divisor

    centre, unit = mean(x) if terms.centred else xp.zeros_like(y), 1.0
    # A mean that is not large relative to the spread has neither overflowed nor lost accuracy.
    size = xp.abs(backend.detach(centre))
    if backend.is_readable(y) and xp.all((size if terms.rooted else size * size) <= 64 * y):
        gaps = masked(backend, x - centre, kept)
    else:
        unit = unit_of(backend, x, terms._replace(rooted=False))
        gaps = deviations(backend, x / unit, kept, mean) if terms.centred else x / unit
    if is_array(count):
        is_defined = count > max(correction, 0)
        g, y = xp.where(is_defined, g, 0.0), xp.where(is_defined, y, 0.0)
        g = g / xp.where(is_defined, divisor - correction, 1.0)
    else:
        g = g / (count - correction if count > max(correction, 0) else math.nan)
    return _per_length(backend, g, gaps, y / unit) if terms.rooted else gaps * (2 * g * unit)


@primitive
def euclidean_length(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    """The 2-norm over `axes`, for single or double precision."""
    terms = Terms(axes, x.dtype, centred=False, rooted=True)
    total, unit, _ = _squares(backend, x, None, terms, keepdims=False)
    with backend.quiet():
        return _root(backend, total) * unit


@euclidean_length.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, axes: tuple[int, ...]) -> Any:
    g, y = with_axes_kept(g, axes, x.ndim), with_axes_kept(y, axes, x.ndim)
    return (_per_length(backend, g, x, y),)


def _per_length(backend: Backend, g: Array, x: Array, length: Array) -> Array:
    """`g * x / length`, and 0 for a length of 0. The reciprocal of a tiny one would overflow."""
    if backend.is_readable(length) and is_surely_finite(backend, rate := g / length):
        return x * rate
    return x / backend.xp.where(length == 0, math.inf, length) * g


def _in_play(x: Array, kept: Array | None, skips_nan: bool) -> Array | None:
    if not skips_nan:
        return kept
    return x == x if kept is None else (x == x) & kept


def _root(backend: Backend, x: Array) -> Array:
    """The square root, with a gradient of 0 where it has no finite slope."""
    xp, is_zero = backend.xp, x == 0
    return xp.where(is_zero, 0.0, xp.sqrt(xp.where(is_zero, 1.0, x)))


def _squares(backend: Backend, x: Array, kept: Array | None, terms: Terms, keepdims: bool) -> Any:
    with backend.quiet():
        squares = sum_of_squares(backend, x, kept, terms)
    if keepdims:
        return squares
    return [backend.xp.squeeze(part, terms.axes) if is_array(part) else part for part in squares]
