"""Random permutations and samples of the slices of an array."""

import math
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_axis, as_count, as_flag, check_holdable, check_known_sizes
from ..._args.arrays import convert
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.ordering import positions, unsorted
from ..._primitives.philox import Draw
from ..._primitives.precision import index_dtype
from ..._primitives.tuning import limits
from ..._types import Array, ArrayLike
from .keys import as_key, shape_of_draw
from .reals import not_negative

# For a population up to this size, a sample without replacement is the start of a permutation.
# Do not tune it: changing it would change the numbers that a key gives.
_MOST_SORTED = 1 << 28


def _as_pool(
    call: Call, name: str, x: ArrayLike, axis: int, place: Place
) -> tuple[Array, int, int]:
    """The array to draw from (None if `x` is an integer), the axis, and the number of slices."""
    pool = x if isinstance(x, int) else convert(call, name, x, place)
    if isinstance(pool, int) or pool.ndim == 0:
        return None, as_axis(call, axis, 1), as_count(call, name, x)
    axis = as_axis(call, axis, pool.ndim)
    check_known_sizes(call, *pool.shape)
    return pool, axis, pool.shape[axis]


def _sort_keys(backend: Backend, key: Array, start: int, stop: int) -> list[Array]:
    """A random 64-bit sort key for elements `start` to `stop`: one int64 array, or two int32."""
    draw = Draw("words", start=2 * start)
    words = prims.draws(backend, key, draw, (stop - start, 2), backend.xp.int32)
    if not backend.has_dtype("int64", backend.device(key)):
        return [words[:, 0], words[:, 1]]
    wide = backend.cast(words, backend.xp.int64)
    return [wide[:, 0] << 32 | wide[:, 1] + 2**31]


def _first_in_order(backend: Backend, keys: list[Array], size: int) -> Array:
    if len(keys) > 1:
        return prims.lexical_order(backend, keys, 0)[:size]
    if size >= keys[0].shape[0]:
        return prims.argsort(backend, keys[0], 0)
    return prims.top_indices(backend, keys[0], size, False)


def _by_sorting(backend: Backend, key: Array, count: int, size: int) -> Array:
    """The first `size` entries of a random permutation of `range(count)`.

    It sorts by random keys, a batch at a time, and keeps only the `size` smallest seen so far.
    """
    xp, step = backend.xp, 4 * max(limits.temporary, size)
    if backend.is_lazy(key) and not backend.allows_unknown_sizes:
        step = max(count, 1)  # a trace would unroll the loop

    def leaders(start: int) -> list[Array]:
        keys = _sort_keys(backend, key, start, min(start + step, count))
        order = _first_in_order(backend, keys, size)
        return [order + start, *[xp.take(x, order) for x in keys]]

    if count <= step:
        return _first_in_order(backend, _sort_keys(backend, key, 0, count), size)
    best = leaders(0)
    for start in range(step, count, step):
        rivals = [xp.concat(pair) for pair in zip(best, leaders(start), strict=True)]
        order = _first_in_order(backend, rivals[1:], size)
        best = [xp.take(x, order) for x in rivals]
    return best[0]


def _by_swaps(backend: Backend, key: Array, last: Array, size: int) -> Array:
    """The first `size` steps of Fisher and Yates's shuffle of 0 to `last`, all taken at once.

    Step i picks a random position from i on, outputs the value there, and replaces it with the
    value at position i.
    """
    xp, steps = backend.xp, positions(backend, key, size)
    places = prims.draws_between(backend, key, steps, last, (size,))
    order = prims.argsort(backend, places, 0)
    places = xp.take(places, order)
    # The value at position i was put there by the last step that picked i, if any did. That step
    # got it in the same way, so the loop follows these chains to their start by pointer doubling.
    latest = xp.clip(prims.searchsorted(backend, places, steps, "right") - 1, min=0)
    left = xp.where(xp.take(places, latest) == steps, xp.take(order, latest), steps)
    for _ in range(size.bit_length()):
        left = xp.take(left, left)
    later = xp.where(places[1:] == places[:-1], xp.take(left, order[:-1]), places[1:])
    return unsorted(backend, xp.concat([places[:1], later]), order)


@op
def permutation(call: Call, key: ArrayLike, x: ArrayLike, /, axis: int = 0) -> Array:
    """Shuffle the slices of `x` along an axis, or ``arange(x)`` for an integer.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    x : int or array_like
        The array to shuffle, which is not changed, or the number of indices to put in random order.
    axis : int, default 0
        The axis whose slices are reordered. Each slice moves as a whole.

    Returns
    -------
    array
        A shuffled copy with the shape and dtype of `x` or, for an integer, 1-d indices.

    Raises
    ------
    TypeError
        If `key` is not a key, or `x` is a scalar but not an integer.
    ValueError
        If `x` is a negative integer.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.random.choice : Draws only some of the slices.

    Examples
    --------
    >>> xops.random.permutation(xops.random.key(0), 4)
    array([3, 1, 2, 0])
    """
    place, words = as_key(call, key, x=x)
    pool, axis, count = _as_pool(call, "x", x, axis, place)
    check_holdable(call, "x", [count])
    order = _by_sorting(place.backend, words, count, count)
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
    """Draw a random sample from an array, with or without replacement.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    a : int or array_like
        The population: the slices of an array along `axis`, or ``arange(a)`` for an integer.
    shape : int or tuple of int, default ()
        The shape of the sample, which NumPy calls `size`. The default draws one slice.
    replace : bool, default True
        Whether a slice can be drawn more than once.
    p : array_like, optional
        The probability of each slice, as a vector that sums to 1. By default, all are equally
        likely.
    axis : int, default 0
        The axis of `a` to draw along.

    Returns
    -------
    array
        The drawn slices in the dtype of `a`, with `shape` in place of `axis`. For an integer `a`,
        they are indices of that `shape`.

    Raises
    ------
    TypeError
        If `key` is not a key, or `a` is a scalar but not an integer.
    ValueError
        If `a` has too few slices to draw from, or `p` has the wrong shape, has a negative value,
        does not sum to 1, or has too few positive values to draw without replacement.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.random.permutation : Shuffles all the slices.
    xops.random.integers : Draws from any range of integers.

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
    if not replace:
        check_holdable(call, "shape", shape)

    if p is not None:
        chances = _as_chances(call, p, place, count, 0 if replace else size)
        picks = _by_chances(backend, words, chances, size, replace)
    elif replace or not size:
        first, last = _ends(call, place, words, count)
        picks = prims.draws_between(backend, words, first, last, (size,))
    elif count <= _MOST_SORTED:
        picks = _by_sorting(backend, words, count, size)
    else:
        picks = _by_swaps(backend, words, _ends(call, place, words, count)[1], size)
    if pool is None:
        return xp.reshape(picks, shape)
    slices = xp.take(pool, picks, axis=axis)
    return xp.reshape(slices, (*pool.shape[:axis], *shape, *pool.shape[axis + 1 :]))


def _ends(call: Call, place: Place, key: Array, count: int) -> list[Array]:
    """0 and `count - 1`, as 0-d arrays of the index dtype."""
    backend, last = place.backend, (count or 1) - 1
    index = index_dtype(backend, key)
    if last > backend.traits[index].bounds[1]:
        raise call.value_error(f"a is out of bounds for {backend.traits[index].name}, got {count}")
    return [backend.scalar(end, index, place.device) for end in (0, last)]


def _as_chances(call: Call, p: ArrayLike, place: Place, count: int, distinct: int) -> Array:
    backend, xp, given = place.backend, place.backend.xp, convert(call, "p", p, place)
    chances = backend.detach(not_negative(call, "p", given, place))
    check_known_sizes(call, *chances.shape)
    if tuple(chances.shape) != (count,):
        raise call.value_error(f"p must have shape ({count},), got {tuple(chances.shape)}")
    traits = backend.traits[given.dtype]
    is_whole = xp.abs(xp.sum(chances) - 1) <= (math.sqrt(traits.eps) if traits.is_inexact else 0)
    chances = backend.require(chances, is_whole, lambda: call.value_error("p must sum to 1"))
    problem = f"p must be above 0 in {distinct} places, to draw that many with replace=False"
    suffices = xp.count_nonzero(chances) >= distinct
    return backend.require(chances, suffices, lambda: call.value_error(problem))


def _by_chances(backend: Backend, key: Array, p: Array, size: int, replace: bool) -> Array:
    xp = backend.xp
    if not replace:
        # Ordering exponential draws divided by `p` is equivalent to sampling without replacement.
        times = prims.draws(backend, key, Draw("exponential"), p.shape, p.dtype)
        with backend.quiet():
            return prims.top_indices(backend, xp.log(times) - xp.log(p), size, False)
    # Rounding in a parallel cumulative sum can make it step up where `p` is 0, or down. A running
    # maximum over the positive entries keeps it sorted, and such slices from being drawn.
    totals, _ = prims.running_extreme(backend, xp.where(p > 0, xp.cumulative_sum(p), 0.0), 0, True)
    units = prims.draws(backend, key, Draw("uniform"), (size,), p.dtype)
    return prims.searchsorted(backend, xp.divide(totals, totals[-1]), units, "right")
