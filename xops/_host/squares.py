"""Sums of squares and products by the plain formulas, with no rescaling.

A kernel declines if its result shows that overflow, underflow or rounding may have spoilt it. The
kernels use only the standard's functions, so they suit any array whose values are cheap to read.
"""

from typing import Any

from .. import _primitives as prims
from .._primitives.backend import Backend
from .._primitives.mapping import Reduction
from .._primitives.squares import Squares, Terms, as_divisor, counted, masked, row_products, squared
from .._types import Array


def sum_of_squares(backend: Backend, x: Array, kept: Array | None, terms: Terms) -> Squares | None:
    xp, axes = backend.xp, terms.axes
    if 0 in x.shape:
        return None

    def total(x: Array, kept: Array | None, means: Array | None) -> Array:
        x = backend.cast(x, terms.dtype)
        x = masked(backend, x if means is None else x - means, kept)
        return _plain_total(backend, x, axes)

    with backend.quiet():
        count = counted(backend, x, kept, axes)
        means = _means(backend, x, kept, terms, count) if terms.centred else None
        totals = prims.reduce_pieces(
            backend, total, [x, kept, means], Reduction(axes, keepdims=True)
        )
        is_sound = _is_sound(backend, totals / as_divisor(backend, count, totals), means)
    return Squares(totals, 1.0, count) if xp.all(is_sound) else None


def sums_of_products(
    backend: Backend, x: Array, shares: Array | None, terms: Terms
) -> Squares | None:
    if 0 in x.shape or x.ndim > 2:
        return None
    xp, (rows, count) = backend.xp, x.shape
    how = Reduction((1,), keepdims=True, whole=(0,), least_size=rows**2)

    def weighted_sums(x: Array, shares: Array) -> Array:
        return xp.sum(backend.cast(x, terms.dtype) * shares, axis=1, keepdims=True)

    def products(x: Array, shares: Array | None) -> Array:
        return row_products(backend, backend.cast(x, terms.dtype) - means, shares)

    with backend.quiet():
        if shares is None:
            means = _means(backend, x, None, terms, count)
        else:
            means = prims.reduce_pieces(backend, weighted_sums, [x, shares], how)
        totals = prims.reduce_pieces(backend, products, [x, shares], how)
        variances = xp.real(prims.diagonal_view(backend, totals, 0, 0, 1))[:, None]
        is_sound = _is_sound(backend, variances / count if shares is None else variances, means)
    return Squares(totals, 1.0, count) if xp.all(is_sound) else None


def _means(backend: Backend, x: Array, kept: Array | None, terms: Terms, count: Any) -> Array:
    def total(x: Array, kept: Array | None) -> Array:
        x = masked(backend, backend.cast(x, terms.dtype), kept)
        return backend.xp.sum(x, axis=terms.axes, keepdims=True)

    if kept is None and x.dtype == terms.dtype:
        totals = total(x, None)
    else:
        totals = prims.reduce_pieces(
            backend, total, [x, kept], Reduction(terms.axes, keepdims=True)
        )
    return totals / as_divisor(backend, count, totals)


def _plain_total(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    xp = backend.xp
    if axes == (x.ndim - 1,):
        return xp.real(xp.vecdot(x, x))[..., None]
    return xp.sum(squared(backend, x), axis=axes, keepdims=True)


def _is_sound(backend: Backend, mean_squares: Array, means: Array | None) -> Array:
    """Whether the squares stayed in range, and are large beside the rounding error of the mean."""
    traits = backend.traits[mean_squares.dtype]
    limit = 2.0 ** (traits.max_exponent - traits.digits - 2)
    least = 1 / limit if means is None else 1 / limit + 64 * traits.eps * squared(backend, means)
    return (mean_squares > least) & (mean_squares < limit)
