"""Quantiles of weighted elements, read from the cumulative weight in sorted order."""

import math
from collections.abc import Callable

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call
from ..._primitives.mapping import Reduction
from ..._primitives.precision import index_dtype, widest
from ..._primitives.selection import slices_last, take_ranks
from ..._types import Array
from .levels import Levels
from .methods import halfway


def weighted_quantiles(
    call: Call,
    backend: Backend,
    x: Array,
    weights: Array,
    levels: Levels,
    axes: tuple[int, ...],
    *,
    averaged: bool,
    skip_nan: bool,
) -> Array:
    """The least element by which the weight reaches each level, with the levels on the first axis.

    If `averaged`, the mean of that and the least by which the weight passes the level. An element
    of no weight is never chosen.
    """
    xp = backend.xp
    weights = slices_last(backend, xp.broadcast_to(backend.detach(weights), x.shape), axes)
    x = slices_last(backend, x, axes)

    def of_rows(x: Array, weights: Array) -> Array:
        return _of_rows(call, backend, x, weights, levels, averaged, skip_nan)

    last = (x.ndim - 1,)
    return prims.reduce_pieces(backend, of_rows, [x, weights], Reduction(last, whole=last))


def _of_rows(
    call: Call,
    backend: Backend,
    x: Array,
    weights: Array,
    levels: Levels,
    averaged: bool,
    skip_nan: bool,
) -> Array:
    xp, last, has_nan = backend.xp, x.ndim - 1, backend.traits[x.dtype].is_inexact
    if has_nan and skip_nan:
        zero = backend.scalar(0, weights.dtype, backend.device(x))
        weights = xp.where(xp.isnan(x), zero, weights)
    order = prims.argsort(backend, backend.detach(x), last, stable=False)
    weights = widest(backend, xp.take_along_axis(weights, order, axis=last))
    with backend.quiet():
        running = xp.cumulative_sum(weights, axis=last)
    # Added in parallel, it may fall by a rounding error, or rise at an element of no weight.
    running = prims.running_extreme(backend, xp.where(weights == 0, 0.0, running), last, True)[0]
    total = running[..., -1]
    is_valid = (total > 0) & (total < math.inf)
    if has_nan:
        # NaN sorts last, so it comes first only in a slice that holds nothing else.
        telling = order[..., :1] if skip_nan else order[..., -1:]
        is_void = xp.isnan(xp.take_along_axis(x, telling, axis=last))[..., 0]
        is_valid = is_valid | is_void if skip_nan else is_valid
    problem = "the weights of each slice must have a finite sum above zero"
    running = backend.require(running, is_valid, lambda: call.value_error(problem))

    def first(is_enough: Callable[[Array], Array]) -> Array:
        ranks = _bisect(backend, running, q, is_enough)
        return take_ranks(backend, x, take_ranks(backend, order, ranks))

    q = levels.column(backend, x, last)
    if averaged:
        # With whole weights this rounds as it does for repeated elements.
        target = q * total
        low = first(lambda weight: (weight >= target) & (weight > 0))
        high = first(lambda weight: (weight > target) | (weight == total))
        result = halfway(backend, low, high)
    else:
        with backend.quiet():
            result = first(lambda weight: (xp.divide(weight, total) >= q) & (weight > 0))
    return xp.where(is_void, math.nan, result) if has_nan else result


def _bisect(
    backend: Backend, running: Array, q: Array, is_enough: Callable[[Array], Array]
) -> Array:
    """For each level and slice, the first rank whose running weight is enough, or else the last."""
    xp, length = backend.xp, running.shape[-1]
    shape = (q.shape[0], *running.shape[:-1])
    ranks = xp.zeros(shape, dtype=index_dtype(backend, running), device=backend.device(running))
    while length > 1:
        half = length // 2
        ranks = xp.where(
            is_enough(take_ranks(backend, running, ranks + (half - 1))), ranks, ranks + half
        )
        length -= half
    return ranks
