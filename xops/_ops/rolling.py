"""Statistics of moving windows, and fills."""

import math
from collections.abc import Callable
from typing import Literal

from .. import _primitives as prims
from .._args import (
    as_array,
    as_axis,
    as_choice,
    as_count,
    as_flag,
    as_integer,
    check_holdable,
    check_kind,
    check_known_sizes,
)
from .._backends import Backend
from .._call import Call, op
from .._primitives.differences import loses_digits
from .._primitives.precision import as_floating, floating_dtype, without_half
from .._primitives.rolling import Bracket
from .._shapes import element_count, extent
from .._types import Array, ArrayLike
from ._quantiles import arrays_and_levels, as_method, bracket

__all__ = ["bfill", "ffill", "rolling_quantile", "rolling_reduce"]

_REDUCTIONS = ("sum", "mean", "var", "std", "min", "max", "median")

Trailing = Callable[[Array, int, int], Array]
"""Given lanes along the last axis, the window's length and the least count."""


@op
def rolling_reduce(
    call: Call,
    x: ArrayLike,
    window: int,
    /,
    reduce: Literal["sum", "mean", "var", "std", "min", "max", "median"],
    *,
    axis: int = -1,
    min_count: int | None = None,
    center: bool = False,
    ddof: int = 0,
) -> Array:
    """Reduce the `window` elements that end at each position along an axis, skipping NaN.

    A value that has left the window leaves no trace. Bools and integers give float64.

    Parameters
    ----------
    x : array_like
    window : int
    reduce : {"sum", "mean", "var", "std", "min", "max", "median"}
    axis : int
    min_count : int, optional
        A window with fewer values gives NaN. By default, `window`.
    center : bool
        Put each position in the middle of its window, or just after the middle, as pandas does.
    ddof : int
        For "var" and "std": the divisor is the count less this.

    Examples
    --------
    >>> xops.rolling_reduce([1, 3, np.nan, 7], 2, "mean", min_count=1)
    array([1., 2., 3., 7.])
    """
    backend, x = as_array(call, "x", x)
    as_choice(call, "reduce", reduce, _REDUCTIONS)
    ddof = as_count(call, "ddof", ddof)

    def trailing(lanes: Array, window: int, min_count: int) -> Array:
        if reduce == "median":
            check_holdable(call, "window", [window])  # the ranks for each count
            middle = rank_bracket(backend, lanes, window, lambda count: (count - 1) // 2, 0.5)
            return prims.rolling_quantile(backend, lanes, window, min_count, middle)
        return prims.rolling_reduce(backend, lanes, window, reduce, min_count, min(ddof, window))

    check_kind(call, "x", backend, x, "biuf")
    # Order survives rounding, but a difference of two timestamps does not.
    would_round = loses_digits(backend, x, floating_dtype(backend, x))
    if reduce in ("min", "max", "median") or not would_round:
        x = as_floating(backend, x)
    return _rolled(call, backend, trailing, x, window, axis, min_count, center)


def rank_bracket(
    backend: Backend, like: Array, window: int, lower: Callable[[Array], Array], fraction: float
) -> Bracket:
    """From the rank `lower(count)` towards that of the upper median."""
    xp, device = backend.xp, backend.device(like)
    counts = xp.clip(xp.arange(window + 1, device=device), min=1)
    fractions = xp.full_like(counts, fraction, dtype=backend.dtype("float64", device))
    return Bracket(lower(counts), counts // 2, fractions)


@op
def rolling_quantile(
    call: Call,
    x: ArrayLike,
    window: int,
    q: ArrayLike,
    /,
    *,
    axis: int = -1,
    min_count: int | None = None,
    center: bool = False,
    method: str = "linear",
) -> Array:
    """Compute quantiles of the windows of `rolling_reduce`, by any method of `quantile`.

    The axes of `q` come first in the result.

    Examples
    --------
    >>> xops.rolling_quantile([4, 0, 8, 6], 3, 0.25)
    array([nan, nan,  2.,  3.])
    """
    how = as_method(call, method)
    backend, (x,), levels = arrays_and_levels(call, q, 1, how.jumps, x=x)
    check_kind(call, "x", backend, x, "biuf")
    xp, x = backend.xp, as_floating(backend, x)
    if 0 in levels.shape:
        raise call.value_error(f"q must not be empty, got shape {levels.shape}")

    def at_level(position: int) -> Array:
        level = levels._replace(values=levels.values[position : position + 1])

        def trailing(lanes: Array, window: int, min_count: int) -> Array:
            check_holdable(call, "window", [window])
            counts = xp.arange(window + 1, device=backend.device(x))
            tables = [table[0, :] for table in bracket(backend, x, how, level, counts, 1)]
            return prims.rolling_quantile(backend, lanes, window, min_count, Bracket(*tables))

        return _rolled(call, backend, trailing, x, window, axis, min_count, center)

    results = [at_level(position) for position in range(math.prod(levels.shape))]
    for length in reversed(levels.shape):
        results = [xp.stack(results[at : at + length]) for at in range(0, len(results), length)]
    return results[0]


def _rolled(
    call: Call,
    backend: Backend,
    trailing: Trailing,
    x: Array,
    window: int,
    axis: int,
    min_count: int | None,
    center: bool,
) -> Array:
    axis, window = as_axis(call, axis, x.ndim), as_integer(call, "window", window)
    if window < 1:
        raise call.value_error(f"window must be at least 1, got {window}")
    min_count = window if min_count is None else as_count(call, "min_count", min_count)
    if min_count > window:
        raise call.value_error(f"min_count must be at most window, {window}, got {min_count}")
    ahead = (window - 1) // 2 if as_flag(call, "center", center) else 0

    xp, dtype = backend.xp, floating_dtype(backend, x)
    if element_count(x) == 0:
        return xp.astype(x, dtype)
    lanes, behind = xp.moveaxis(without_half(backend, x), axis, -1), window - 1 - ahead
    if (length := extent(x, axis)) is not None:  # a longer window holds nothing more
        ahead, behind = min(ahead, length - 1), min(behind, length - 1)
        check_holdable(call, "window", (*backend.chunk_shape(lanes)[:-1], behind + ahead))
    window = behind + 1 + ahead
    least = min(min_count, window + 1)

    def statistic(lanes: Array) -> Array:
        return trailing(lanes, window, least)

    if ahead:
        check_known_sizes(call, *x.shape)
    results = (
        _looking_ahead(backend, statistic, lanes, behind, ahead) if ahead else statistic(lanes)
    )
    return backend.cast(xp.moveaxis(results, -1, axis), dtype)


def _looking_ahead(
    backend: Backend, statistic: Callable[[Array], Array], lanes: Array, behind: int, ahead: int
) -> Array:
    """A statistic of trailing windows, for windows that reach `ahead` of each position."""
    xp = backend.xp
    if backend.traits[lanes.dtype].is_inexact:
        padding = xp.tile(xp.full_like(lanes[..., :1], math.nan), (ahead,))
        return statistic(xp.concat([lanes, padding], axis=-1))[..., ahead:]
    # Integers have no NaN to pad with, but the windows that the end cuts short trail backwards.
    reach = min(behind + ahead, lanes.shape[-1])
    from_the_end = statistic(xp.flip(lanes[..., -reach:], axis=-1))
    starts = xp.arange(behind + ahead - 1, behind - 1, -1, device=backend.device(lanes))
    last = xp.take(from_the_end, xp.clip(starts, max=reach - 1), axis=-1)
    return xp.concat([statistic(lanes)[..., ahead:], last], axis=-1)


@op
def ffill(call: Call, x: ArrayLike, /, *, axis: int = -1, limit: int | None = None) -> Array:
    """Replace each NaN with the latest number along an axis, at most `limit` places back.

    Examples
    --------
    >>> xops.ffill([np.nan, 1, np.nan, np.nan, 2], limit=1)
    array([nan,  1.,  1., nan,  2.])
    """
    return _filled(call, x, axis, limit, backwards=False)


@op
def bfill(call: Call, x: ArrayLike, /, *, axis: int = -1, limit: int | None = None) -> Array:
    """Replace each NaN with the next number along an axis, at most `limit` places on.

    Examples
    --------
    >>> xops.bfill([np.nan, 1, np.nan, 2, np.nan])
    array([ 1.,  1.,  2.,  2., nan])
    """
    return _filled(call, x, axis, limit, backwards=True)


def _filled(call: Call, x: ArrayLike, axis: int, limit: int | None, backwards: bool) -> Array:
    backend, x = as_array(call, "x", x)
    xp, axis = backend.xp, as_axis(call, axis, x.ndim)
    limit = None if limit is None else as_count(call, "limit", limit)
    if not backend.traits[x.dtype].is_inexact or element_count(x) == 0:
        return xp.asarray(x, copy=True)
    if limit is not None and limit >= (extent(x, axis) or 2**62):
        limit = None

    def turned(lanes: Array) -> Array:
        return xp.flip(lanes, axis=-1) if backwards else lanes

    filled = prims.fill_forward(backend, turned(xp.moveaxis(x, axis, -1)), limit)
    return xp.moveaxis(turned(filled), -1, axis)
