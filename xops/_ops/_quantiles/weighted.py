"""Quantiles of weighted elements, read from the cumulative weight in sorted order."""

import math
from collections.abc import Callable

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call
from ..._primitives.mapping import Reduction
from ..._primitives.precision import index_dtype, widest
from ..._primitives.scaling import power_of_two_near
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
    """For each level, the smallest element at which the cumulative weight reaches it.

    The levels are on the first axis of the result. With `averaged`, each is the mean of that
    element and the smallest at which the weight exceeds the level. An element of zero weight is
    never chosen.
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
    weights, q = xp.take_along_axis(weights, order, axis=last), levels.column(backend, x, last)
    with backend.quiet():
        running, slack = _running_weights(backend, weights, q)
    # Rounding in a parallel cumulative sum can make it dip, or rise at an element of zero weight. A
    # running maximum over the other elements removes both effects.
    running = prims.running_extreme(
        backend, xp.where(xp.equal(weights, 0), 0.0, running), last, True
    )[0]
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

    with backend.quiet():
        if averaged:
            # Multiplying by the total makes whole weights round just as repeated elements do.
            least, most = (q - slack) * total, (q + slack) * total
            low = first(lambda weight: (weight >= least) & (weight > 0))
            high = first(lambda weight: (weight > most) | (weight == total))
            result = halfway(backend, low, high)
        else:
            result = first(lambda weight: (xp.divide(weight, total) >= q - slack) & (weight > 0))
    return xp.where(is_void, math.nan, result) if has_nan else result


def _running_weights(backend: Backend, weights: Array, q: Array) -> tuple[Array, Array]:
    """The cumulative weights, up to a scale, and the tolerance for a level to count as on a jump.

    Whole weights are exact, and need no tolerance. Nor do whole multiples of the smallest weight,
    which are divided by it. Other weights have been rounded, and that rounding must not decide on
    which side of a jump a level falls.
    """
    xp, own, weights = backend.xp, backend.traits[weights.dtype], widest(backend, weights)
    if not own.is_inexact:
        return xp.cumulative_sum(weights, axis=-1), 0.0
    eps = backend.traits[weights.dtype].eps
    least = xp.min(xp.where(weights > 0, weights, math.inf), axis=-1, keepdims=True)
    is_whole = _in_every_place(backend, (xp.round(weights) == weights) & (weights < 2 / own.eps))
    ratios = xp.divide(weights, xp.where(is_whole, 1.0, least))
    counts = xp.round(ratios)
    is_near = (xp.abs(ratios - counts) <= 2 * own.eps * counts) & (counts < 1 / (16 * own.eps))
    is_counted = is_whole | _in_every_place(backend, is_near)
    weights = xp.where(is_counted, counts, weights)

    # Each weight is split into a multiple of `grid` and a remainder. The multiples add up exactly,
    # and the remainders are so small that the error in their sum is negligible.
    total = xp.sum(weights, axis=-1, keepdims=True)
    grid = 4 * eps * power_of_two_near(xp, total)
    coarse = xp.round(weights / grid) * grid
    running = xp.cumulative_sum(coarse, axis=-1) + xp.cumulative_sum(weights - coarse, axis=-1)

    # The tolerance is capped at a quarter of the smallest share, so that even low-precision weights
    # never make it skip an element.
    of_weights = xp.minimum(2 * own.eps * q * (1 - q), (least / total)[..., 0] / 4)
    is_exact = (is_counted & (total < 2 / eps))[..., 0] | (q == 1)
    return running, xp.where(is_exact, 0.0, of_weights + 4 * eps * q)


def _in_every_place(backend: Backend, holds: Array) -> Array:
    return backend.xp.all(holds, axis=-1, keepdims=True)


def _bisect(
    backend: Backend, running: Array, q: Array, is_enough: Callable[[Array], Array]
) -> Array:
    """For each level and slice, the first rank whose running weight `is_enough`, else the last."""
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
