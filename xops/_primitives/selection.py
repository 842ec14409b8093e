"""Choosing elements of each slice by their rank."""

import math
from collections.abc import Callable
from typing import Any

from .._shapes import listed, with_axes_kept
from .._types import Array
from .backend import Backend
from .primitive import primitive
from .scattering import scatter
from .sorting import argsort, sort


@primitive
def order_statistics(backend: Backend, x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    """The elements at these ranks, counted from 0, in each of the slices that span `axes`.

    The result has shape (k, *others), where `others` are the lengths of the other axes. `ranks` has
    that shape, or (k, 1, ..., 1) to serve every slice. They are in range, in any order, and may
    repeat. NaN ranks last, and complex numbers rank by real part first.

    Only the values are wanted, so a kernel may select by counting, a piece of `x` at a time.
    """
    slices = slices_last(backend, x, axes)
    return take_ranks(backend, sort(backend, slices, slices.ndim - 1, stable=False), ranks)


@order_statistics.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, ranks: Array, axes: tuple[int, ...]) -> Any:
    if len(axes) < x.ndim:
        return ()
    xp, flat = backend.xp, backend.xp.reshape(backend.detach(x), (-1,))
    sources = order_positions(backend, flat, ranks, backend.detach(y))
    return (xp.reshape(scatter(backend, xp.zeros_like(flat), sources, g, "sum"), x.shape),)


@primitive
def order_positions(backend: Backend, x: Array, ranks: Array, values: Array) -> Array:
    """The positions in a vector of the elements at these ranks of its stable order.

    `values` are those elements, which a kernel may use to avoid sorting.
    """
    return backend.xp.take(argsort(backend, x, 0), ranks)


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


@primitive
def nan_extreme(
    backend: Backend, x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool
) -> Array:
    """The greatest or least of some floating elements, which is NaN only if they all are."""
    xp, kept = backend.xp, x == x
    if backend.traits[x.dtype].kind == "c":
        count = xp.count_nonzero(kept, axis=axes)
        rank = xp.maximum(count - 1, 0) if largest else xp.zeros_like(count)
        best = order_statistics(backend, x, rank[None, ...], axes)[0, ...]
        best = xp.where(count > 0, best, math.nan)
        return with_axes_kept(best, axes, x.ndim) if keepdims else best
    contenders = xp.where(kept, x, -math.inf if largest else math.inf)
    best = (xp.max if largest else xp.min)(contenders, axis=axes, keepdims=keepdims)
    return xp.where(xp.any(kept, axis=axes, keepdims=keepdims), best, math.nan)


@primitive
def nan_position(
    backend: Backend,
    x: Array,
    axis: int | None,
    keepdims: bool,
    largest: bool,
    error: Callable[[], Exception],
) -> Array:
    """Where each slice first holds its `nan_extreme`. One of nothing but NaN raises `error()`."""
    best = nan_extreme(backend, x, listed(axis, x.ndim), True, largest)
    best = backend.require(best, best == best, error)
    return first_match(backend, backend.reread(x, best), best, axis, keepdims)


@primitive
def first_match(
    backend: Backend, x: Array, wanted: Array, axis: int | None, keepdims: bool
) -> Array:
    """Where each slice first holds its wanted value, which may be NaN."""
    xp = backend.xp
    matches = xp.equal(x, wanted)
    if backend.traits[x.dtype].is_inexact:
        matches = matches | (xp.isnan(x) & xp.isnan(wanted))
    return xp.argmax(backend.cast(matches, xp.int8), axis=axis, keepdims=keepdims)
