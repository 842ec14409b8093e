"""Statistics of trailing windows along the last axis, in float32 or float64. NaN is skipped.

The axis is cut into blocks as long as the window, so that each window is the end of one block and
the start of the next. Both parts are accumulated from the cut outwards, and nothing is ever
subtracted, so a value that has left the window leaves no trace.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from .._types import Array
from .backend import Backend
from .blending import interpolated
from .formulas import fused, is_surely_finite
from .images import with_zeros
from .precision import as_floating, floating_dtype, index_dtype, widest
from .primitive import Outline, like_first, primitive
from .running import running_extreme
from .scattering import scatter
from .sorting import argsort


class Bracket(NamedTuple):
    """For each count of values from 0 to the window's length, where the quantile lies."""

    lower: Array
    upper: Array
    fraction: Array


def _in_blocks(backend: Backend, x: Array, window: int) -> tuple[Array, Array]:
    """The block before each block, and the block itself, along a new last axis."""
    xp, (*batch, length) = backend.xp, x.shape
    count = -(-length // window)
    before, after = [
        xp.full((*batch, width), math.nan, dtype=x.dtype, device=backend.device(x))
        for width in (window, count * window - length)
    ]
    blocks = xp.reshape(xp.concat([before, x, after], axis=-1), (*batch, count + 1, window))
    return blocks[..., :-1, :], blocks[..., 1:, :]


def _like(backend: Backend, blocks: Array, x: Array) -> Array:
    joined = backend.xp.reshape(blocks, (*x.shape[:-1], -1))
    return backend.cast(joined[..., : x.shape[-1]], x.dtype)


@primitive
def rolling_reduce(
    backend: Backend, x: Array, window: int, reduce: str, min_count: int, ddof: int
) -> Array:
    """`reduce` is "sum", "mean", "var", "std", "min" or "max". `x` is not empty.

    It may hold integers as wide as the widest float, which is then the result's dtype.
    """
    xp, window, floats = backend.xp, min(window, x.shape[-1]), as_floating(backend, x)
    is_extreme = reduce in ("min", "max")
    addends = floats[None, ...] if is_extreme else _exact_addends(backend, x)
    outwards = _outwards(backend, addends, window)
    is_value = ~xp.isnan(outwards[0, ...])
    counts = xp.cumulative_sum(backend.cast(is_value, index_dtype(backend, x)), axis=-1)
    count = xp.add(*_sides(backend, counts))
    with backend.quiet():
        if is_extreme:
            is_older, best, _ = _best_sides(backend, outwards, reduce == "max")
            result = xp.where(is_older, *best)
        elif reduce in ("sum", "mean"):
            terms = xp.unstack(xp.where(is_value, outwards, 0.0))
            result = _added([_window_sums(backend, each) for each in terms])
            if reduce == "mean":
                result = result / widest(backend, xp.clip(count, min=1))
        else:
            result = _spread(backend, outwards, counts, ddof, reduce == "std")
        least = {"sum": 0, "var": ddof + 1, "std": ddof + 1}.get(reduce, 1)
        return _like(backend, xp.where(count >= max(min_count, least), result, math.nan), floats)


@rolling_reduce.vjp
def _(
    backend: Backend, g: Array, y: Array, x: Array, window: int, reduce: str, least: int, ddof: int
) -> Any:
    """An element's gradient is a sum over the windows that hold it, which end at or after it."""
    xp, length, is_finite = backend.xp, x.shape[-1], is_surely_finite(backend, x)
    window, has_result, device = min(window, length), y == y, backend.device(x)
    g = xp.where(has_result, g, 0.0)
    if reduce in ("min", "max"):
        sources = rolling_source(backend, backend.detach(x), window, reduce == "max")
        g, sources = xp.reshape(g, (-1,)), xp.reshape(sources, (-1,))
        return (xp.reshape(scatter(backend, xp.zeros_like(g), sources, g, "sum"), x.shape),)

    def ahead(terms: Array) -> Array:
        terms = with_zeros(backend, terms, x.ndim - 1, 0, window - 1)
        return rolling_reduce(backend, terms, window, "sum", window, 0)[..., window - 1 :]

    def counts() -> Array:
        if is_finite:
            return backend.cast(
                xp.clip(xp.arange(1, length + 1, device=device), max=window), x.dtype
            )
        return rolling_reduce(backend, backend.cast(x == x, x.dtype), window, "sum", 0, 0)

    if reduce in ("sum", "mean"):
        total = ahead(g if reduce == "sum" else g / xp.clip(counts(), min=1.0))
        return (total if is_finite else xp.where(x == x, total, 0.0),)
    # Each window adds rate * (element - mean). The terms cancel, so use the widest float.
    values = widest(backend, x)
    values = values if is_finite else xp.where(xp.isfinite(x), values, math.nan)
    means = rolling_reduce(backend, values, window, "mean", 1, 0)
    rates, moments = fused(backend, _rates, g, y, counts(), means, ddof, reduce == "std")
    if is_finite:
        return (values * ahead(rates) - ahead(moments),)
    return fused(backend, _pulls, values, ahead(rates), ahead(moments))


def _rates(
    backend: Backend, g: Array, y: Array, counts: Array, means: Array, ddof: int, is_root: bool
) -> tuple[Array, Array]:
    xp, rates = backend.xp, widest(backend, g) / backend.xp.clip(counts - ddof, min=1.0)
    rates = rates / xp.where(y > 0, y, math.inf) if is_root else 2 * rates
    return rates, rates * xp.where(y == y, means, 0.0)


def _pulls(backend: Backend, values: Array, rates: Array, moments: Array) -> tuple[Array]:
    xp, is_value = backend.xp, values == values
    return (xp.where(is_value, xp.where(is_value, values, 0.0) * rates - moments, 0.0),)


@rolling_reduce.shape
def _(backend: Backend, x: Array, *options: Any) -> Outline:
    return Outline(tuple(x.shape), floating_dtype(backend, x))


@primitive
def rolling_source(backend: Backend, x: Array, window: int, largest: bool) -> Array:
    """Where in the flattened `x` each window's extreme lies. The window is no longer than a row."""
    xp, length, device = backend.xp, x.shape[-1], backend.device(x)
    is_older, _, steps = _best_sides(backend, _outwards(backend, x[None, ...], window), largest)
    cuts = window * xp.arange(is_older.shape[-2], device=device)[:, None]
    found = xp.reshape(cuts + xp.where(is_older, -steps[0], steps[1]), (*x.shape[:-1], -1))
    rows = xp.reshape(xp.arange(math.prod(x.shape[:-1]), device=device), (*x.shape[:-1], 1))
    return xp.clip(found[..., :length], min=0) + length * rows


@rolling_source.shape
def _(backend: Backend, x: Array, window: int, largest: bool) -> Outline:
    return Outline(tuple(x.shape), index_dtype(backend, x))


def _outwards(backend: Backend, addends: Array, window: int) -> Array:
    """The elements in order of their distance from each cut, along a new last axis.

    The first axis is for the addends, and a new second one for the two sides of a cut.
    """
    xp, (earlier, later) = backend.xp, _in_blocks(backend, addends, window)
    nothing = xp.full_like(earlier[..., :1], math.nan)
    backwards = xp.concat([nothing, xp.flip(earlier[..., 1:], axis=-1)], axis=-1)
    return xp.stack([backwards, later], axis=1)


def _best_sides(backend: Backend, outwards: Array, largest: bool) -> tuple[Array, Any, Any]:
    """Whether a window's older part wins, each part's extreme, and its distance from the cut."""
    xp, values = backend.xp, outwards[0, ...]
    values = xp.where(xp.isnan(values), -math.inf if largest else math.inf, values)
    best, steps = running_extreme(backend, values, values.ndim - 1, largest)
    old, new = _sides(backend, best)
    return (old > new) == largest, (old, new), _sides(backend, steps)


def _exact_addends(backend: Backend, x: Array) -> Array:
    """A stack of the widest floats that add up to `x`: itself, or the halves of integers."""
    xp, traits = backend.xp, backend.traits[x.dtype]
    if traits.is_inexact:
        return widest(backend, x)[None, ...]
    unit = 1 << traits.bits // 2
    low = xp.bitwise_and(x, unit - 1)
    if traits.kind == "i":  # or the halves of a small negative number would both be large
        low = xp.where(x < 0, low - unit, low)
    return widest(backend, xp.stack([xp.subtract(x, low), low]))


def _added(addends: Sequence[Array]) -> Array:
    return sum(addends[1:], addends[0])


def _sides(backend: Backend, running: Array) -> tuple[Array, Array]:
    """What has been accumulated over the older and the newer part of each window."""
    return backend.xp.flip(running[0, ...], axis=-1), running[1, ...]


def _window_sums(backend: Backend, terms: Array) -> Array:
    return backend.xp.add(*_sides(backend, backend.xp.cumulative_sum(terms, axis=-1)))


def _spread(backend: Backend, addends: Array, counts: Array, ddof: int, is_root: bool) -> Array:
    """The variance of each window, or its root. One that holds an infinity gives NaN."""
    xp, is_value = backend.xp, backend.xp.isfinite(addends[0, ...])
    infinities = _window_sums(backend, backend.cast(xp.isinf(addends[0, ...]), counts.dtype))
    headroom = 2.0 ** (4 * addends.shape[-1]).bit_length()  # so that no sum overflows
    addends, k = xp.where(is_value, addends, 0.0) / headroom, widest(backend, counts)
    # Measure from the value nearest the cut, which is in every window that has any from this side.
    first = xp.argmax(backend.cast(is_value, xp.int8), axis=-1, keepdims=True)
    first = xp.broadcast_to(first, (*addends.shape[:-1], 1))
    pivots = xp.take_along_axis(backend.detach(addends), first, axis=-1)
    offsets = xp.where(is_value, _added(xp.unstack(addends - pivots)), 0.0)
    means = xp.cumulative_sum(offsets, axis=-1) / xp.clip(k, min=1.0)
    # Each value adds the square of this to the sum of squared deviations.
    surprises = xp.where(is_value, offsets - means, 0.0) * xp.sqrt(k / xp.clip(k - 1, min=1.0))
    (old, new), (old_mean, new_mean) = _sides(backend, k), _sides(backend, means)
    gap = _added(xp.unstack(pivots[:, 1, ...] - pivots[:, 0, ...])) + (new_mean - old_mean)
    between = gap * xp.sqrt(old * new / xp.clip(old + new, min=1.0))

    squares, unit = _sums_of_squares(backend, surprises, between)
    variance, unit = squares / xp.clip(old + new - ddof, min=1.0), unit * headroom
    is_zero = squares == 0
    deviation = xp.where(is_zero, 0.0, xp.sqrt(xp.where(is_zero, 1.0, variance))) * unit
    # For a constant window, squaring the deviation would give a second derivative of 0, which is
    # wrong.
    spread = deviation if is_root else xp.where(is_zero, variance * headroom**2, deviation**2)
    return xp.where(infinities > 0, math.nan, spread)


def _sums_of_squares(backend: Backend, terms: Array, extra: Array) -> tuple[Array, Array]:
    """Each window's sum of the squares of its `terms` and its `extra`, and the unit of those terms.

    As in Blue's norm, three fixed units cover the whole range, and each window takes the one that
    suits it.
    """
    xp, reach = backend.xp, backend.traits[terms.dtype].max_exponent
    most, large = 2.0 ** (3 * reach // 8), 2.0 ** (5 * reach // 8)

    def in_units_of(unit: float) -> Array:
        own, other = [xp.clip(x / unit, -most, most) for x in (terms, extra)]
        return _window_sums(backend, own * own) + other * other

    magnified, plain, shrunk = [in_units_of(unit) for unit in (1 / large, 1.0, large)]
    is_tiny, is_huge = (plain < most**-2) & (magnified > 0), plain >= most**2
    units = xp.where(is_tiny, 1 / large, xp.where(is_huge, large, xp.ones_like(plain)))
    return xp.where(is_tiny, magnified, xp.where(is_huge, shrunk, plain)), units


@primitive
def rolling_quantile(
    backend: Backend, x: Array, window: int, min_count: int, bracket: Bracket
) -> Array:
    """`x` is not empty."""
    xp, index = backend.xp, index_dtype(backend, x)
    rows = xp.reshape(xp.concat(_in_blocks(backend, x, window), axis=-1), (-1, 2 * window))
    totals = xp.cumulative_sum(backend.cast(~xp.isnan(rows), index), axis=-1)
    count = totals[:, window:] - totals[:, :window]
    lower, upper, fraction = [
        xp.reshape(xp.take(table, xp.reshape(count, (-1,))), count.shape) for table in bracket
    ]
    order = argsort(backend, rows, 1)
    starts = xp.tile(xp.arange(1, window + 1, dtype=index, device=backend.device(x)), (2,))
    wanted = xp.concat([lower, upper], axis=1)
    ranks = _nth_least(backend, argsort(backend, order, 1), wanted, starts, window)
    ends = xp.take_along_axis(rows, xp.take_along_axis(order, ranks, axis=1), axis=1)
    result = interpolated(backend, ends[:, :window], ends[:, window:], fraction)
    return _like(backend, xp.where(count >= max(min_count, 1), result, math.nan), x)


def _nth_least(backend: Backend, ranks: Array, n: Array, starts: Array, length: int) -> Array:
    """The `n`th least in each run of `length` from `starts`, in rows that are permutations.

    This is a wavelet matrix, which finds the answers one bit at a time. Each round moves the ranks
    that lack the bit to the front, in order, which keeps the candidates of every query in one run.
    """
    xp, (rows, width), device = backend.xp, ranks.shape, backend.device(ranks)
    positions = xp.arange(width, dtype=n.dtype, device=device)
    firsts = width * xp.arange(rows, dtype=n.dtype, device=device)[:, None]
    found = xp.zeros_like(n)
    bounds = [found + starts, found + starts + length]
    for bit in reversed(range((width - 1).bit_length())):
        lacks = (ranks >> bit) & 1 == 0
        lacking = xp.cumulative_sum(backend.cast(lacks, n.dtype), axis=1, include_initial=True)
        total, before = lacking[:, -1:], lacking[:, :-1]
        counts = [xp.take_along_axis(lacking, bound, axis=1) for bound in bounds]
        has_bit = n >= counts[1] - counts[0]
        n = xp.where(has_bit, n - (counts[1] - counts[0]), n)
        bounds = [xp.where(has_bit, total + b - c, c) for b, c in zip(bounds, counts, strict=True)]
        found = 2 * found + backend.cast(has_bit, n.dtype)
        places = firsts + xp.where(lacks, before, total + positions - before)
        flat = xp.reshape(ranks, (-1,))
        moved = scatter(backend, flat, xp.reshape(places, (-1,)), flat, "set")
        ranks = xp.reshape(moved, (rows, width))
    return found


@primitive
def fill_forward(backend: Backend, x: Array, limit: int | None) -> Array:
    """Replace each NaN with the latest number, if that is at most `limit` places back."""
    xp = backend.xp
    positions = xp.arange(x.shape[-1], device=backend.device(x))
    latest, _ = running_extreme(backend, xp.where(xp.isnan(x), -1, positions), x.ndim - 1, True)
    is_near = latest >= (0 if limit is None else xp.clip(positions - limit, min=0))
    return xp.take_along_axis(x, xp.where(is_near, latest, positions), axis=-1)


fill_forward.shape(like_first)
