"""Draws from among the slices of an array."""

import math
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_axis, as_count, as_flag, check_allocatable, check_known_sizes
from ..._args.arrays import convert
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.philox import Draw
from ..._primitives.precision import index_dtype
from ..._types import Array, ArrayLike
from .keys import as_key, shape_of_draw
from .reals import not_negative


def _as_pool(
    call: Call, name: str, x: ArrayLike, axis: int, place: Place
) -> tuple[Array, int, int]:
    """The array, or None for a count, the axis, and the number of slices."""
    pool = x if isinstance(x, int) else convert(call, name, x, place)
    if isinstance(pool, int) or pool.ndim == 0:
        return None, as_axis(call, axis, 1), as_count(call, name, x)
    axis = as_axis(call, axis, pool.ndim)
    check_known_sizes(call, *pool.shape)
    return pool, axis, pool.shape[axis]


def _shuffled(call: Call, backend: Backend, key: Array, count: int) -> Array:
    check_allocatable(call, "it", [count])
    words = prims.draws(backend, key, Draw("words"), (count, 2), backend.xp.int32)
    if not backend.has_dtype("int64", backend.device(key)):
        return prims.lexical_order(backend, [words[:, 0], words[:, 1]], 0)
    wide = backend.cast(words, backend.xp.int64)
    return prims.argsort(backend, wide[:, 0] << 32 | wide[:, 1] + 2**31, 0)


@op
def permutation(call: Call, key: ArrayLike, x: ArrayLike, /, axis: int = 0) -> Array:
    """Shuffle the slices of `x` along an axis, or ``arange(x)`` for an integer.

    Examples
    --------
    >>> xops.random.permutation(xops.random.key(0), 4)
    array([3, 1, 2, 0])
    """
    place, words = as_key(call, key, x=x)
    pool, axis, count = _as_pool(call, "x", x, axis, place)
    order = _shuffled(call, place.backend, words, count)
    return order if pool is None else place.backend.xp.take(pool, order, axis=axis)


@op
def choice(
    call: Call,
    key: ArrayLike,
    a: ArrayLike,
    /,
    shape: Any = (),
    replace: bool = True,
    p: ArrayLike | None = None,
    axis: int = 0,
) -> Array:
    """Draw slices of `a` along an axis, or values of ``arange(a)`` for an integer.

    `shape` takes the place of that axis. `p` holds the chance of each slice, and sums to 1.
    Without `replace`, none is drawn twice.

    Examples
    --------
    >>> xops.random.choice(xops.random.key(0), [10, 20, 30], 4, p=[0.5, 0, 0.5])
    array([10, 30, 30, 30])
    """
    place, words = as_key(call, key, a=a, p=p)
    backend, xp, replace = place.backend, place.backend.xp, as_flag(call, "replace", replace)
    pool, axis, count = _as_pool(call, "a", a, axis, place)
    shape = shape_of_draw(call, shape)
    size = math.prod(shape)
    if count is not None and count < (min(size, 1) if replace else size):
        raise call.value_error(f"cannot draw {size} from {count} with replace={replace}")

    if p is not None:
        chances = _as_chances(call, p, place, count, 0 if replace else size)
        picks = _by_chances(backend, words, chances, size, replace)
    elif replace:
        index = index_dtype(backend, words)
        first, last = [backend.scalar(end, index, place.device) for end in (0, (count or 1) - 1)]
        picks = prims.draws_between(backend, words, first, last, (size,))
    else:
        picks = _shuffled(call, backend, words, count)[:size]
    if pool is None:
        return xp.reshape(picks, shape)
    slices = xp.take(pool, picks, axis=axis)
    return xp.reshape(slices, (*pool.shape[:axis], *shape, *pool.shape[axis + 1 :]))


def _as_chances(call: Call, p: ArrayLike, place: Place, count: int, distinct: int) -> Array:
    backend, xp, given = place.backend, place.backend.xp, convert(call, "p", p, place)
    chances = backend.detach(not_negative(call, "p", given, place))
    check_known_sizes(call, *chances.shape)
    if tuple(chances.shape) != (count,):
        raise call.value_error(f"p must have shape ({count},), got {tuple(chances.shape)}")
    traits = backend.traits[given.dtype]
    is_whole = xp.abs(xp.sum(chances) - 1) <= (math.sqrt(traits.eps) if traits.is_inexact else 0)
    chances = backend.require(chances, is_whole, lambda: call.value_error("p must sum to 1"))
    problem = f"p must be above 0 in {distinct} places, to draw so many without replace"
    suffices = xp.count_nonzero(chances) >= distinct
    return backend.require(chances, suffices, lambda: call.value_error(problem))


def _by_chances(backend: Backend, key: Array, p: Array, size: int, replace: bool) -> Array:
    xp = backend.xp
    if not replace:  # the order in which clocks ring that run at these rates
        times = prims.draws(backend, key, Draw("exponential"), p.shape, p.dtype)
        with backend.quiet():
            return prims.top_indices(backend, xp.log(times) - xp.log(p), size, False)
    # A parallel sum may wobble, and so give a chance to a slice that has none.
    totals, _ = prims.running_extreme(backend, xp.where(p > 0, xp.cumulative_sum(p), 0.0), 0, True)
    units = prims.draws(backend, key, Draw("uniform"), (size,), p.dtype)
    return prims.searchsorted(backend, xp.divide(totals, totals[-1]), units, "right")
