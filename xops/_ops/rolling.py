"""Statistics of moving windows, and forward and backward filling of NaN."""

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
"""A statistic of windows that end at each position of the last axis: `f(x, window, min_count)`."""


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
    """Compute a moving average, sum, variance, extreme or median along an axis, skipping NaN.

    Each result is a statistic of the `window` elements that end at its position. A value that has
    left the window, however large, has no effect on later results. Unlike in pandas, an infinity
    counts as a value.

    Parameters
    ----------
    x : array_like
        The real series.
    window : int
        The number of elements in each window, at least 1.
    reduce : {"sum", "mean", "var", "std", "min", "max", "median"}
        The statistic to take of each window.
    axis : int, default -1
        The axis along which the window moves.
    min_count : int, optional
        A window with fewer values than this, not counting NaN, gives NaN. It is pandas's
        `min_periods`, and is `window` by default.
    center : bool, default False
        Whether to put each position in the middle of its window, rather than at the end. With an
        even `window` it lies just after the middle, as in pandas.
    ddof : int, default 0
        For "var" and "std", the divisor is the count of values minus this. The default in pandas is
        1.

    Returns
    -------
    array
        The statistics, with the shape and dtype of `x`. Integers and bools give float64.

    Raises
    ------
    TypeError
        If `x` is complex, or `window`, `min_count` or `ddof` is not an integer.
    ValueError
        If `reduce` is unknown, `window` is below 1, `min_count` is not from 0 to `window`, or
        `ddof` is negative.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.rolling_quantile : Takes any quantile of the same windows.
    xops.ewm_mean : Weights the past exponentially, with no fixed window.
    xops.sliding_window_view : Gives the windows themselves, for any other statistic.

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
            check_holdable(call, "window", [window])  # a table has ranks for each possible count
            middle = rank_bracket(backend, lanes, window, lambda count: (count - 1) // 2, 0.5)
            return prims.rolling_quantile(backend, lanes, window, min_count, middle)
        return prims.rolling_reduce(backend, lanes, window, reduce, min_count, min(ddof, window))

    check_kind(call, "x", backend, x, "biuf")
    # Rounding large integers to floats keeps their order, which is all that min, max and median
    # need. It would spoil sums and differences, as of timestamps, so those get the integers.
    would_round = loses_digits(backend, x, floating_dtype(backend, x))
    if reduce in ("min", "max", "median") or not would_round:
        x = as_floating(backend, x)
    return _rolled(call, backend, trailing, x, window, axis, min_count, center)


def rank_bracket(
    backend: Backend, like: Array, window: int, lower: Callable[[Array], Array], fraction: float
) -> Bracket:
    """For each count, the point `fraction` of the way from rank `lower(count)` to `count // 2`."""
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
    """Compute moving quantiles along an axis, skipping NaN.

    The windows are those of `rolling_reduce`: by default, each ends at its own position.

    Parameters
    ----------
    x : array_like
        The real series.
    window : int
        The number of elements in each window, at least 1.
    q : array_like
        One or more quantile levels, from 0 to 1.
    axis : int, default -1
        The axis along which the window moves.
    min_count : int, optional
        A window with fewer values than this, not counting NaN, gives NaN. It is pandas's
        `min_periods`, and is `window` by default.
    center : bool, default False
        Whether to put each position in the middle of its window, rather than at the end. With an
        even `window` it lies just after the middle, as in pandas.
    method : str, default "linear"
        How to estimate a quantile that falls between two elements: any method of `quantile`.

    Returns
    -------
    array
        The quantiles, of shape ``(*q.shape, *x.shape)``, in the dtype of `x`. Integers and bools
        give float64.

    Raises
    ------
    TypeError
        If `x` or `q` is complex, or `window` or `min_count` is not an integer.
    ValueError
        If `q` is empty or out of range, `method` is unknown, `window` is below 1, or `min_count` is
        not from 0 to `window`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.rolling_reduce : Takes moving medians, means and other statistics.
    xops.nanquantile : Takes quantiles of a whole axis.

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
    if (length := extent(x, axis)) is not None:  # a window need not reach past the data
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
    """Apply a `statistic` of trailing windows to windows that end `ahead` of each position."""
    xp = backend.xp
    if backend.traits[lanes.dtype].is_inexact:
        padding = xp.tile(xp.full_like(lanes[..., :1], math.nan), (ahead,))
        return statistic(xp.concat([lanes, padding], axis=-1))[..., ahead:]
    # Integers cannot be padded with NaN. The last windows, which the end of the data cuts short,
    # are instead computed as the first trailing windows of the reversed data.
    reach = min(behind + ahead, lanes.shape[-1])
    from_the_end = statistic(xp.flip(lanes[..., -reach:], axis=-1))
    starts = xp.arange(behind + ahead - 1, behind - 1, -1, device=backend.device(lanes))
    last = xp.take(from_the_end, xp.clip(starts, max=reach - 1), axis=-1)
    return xp.concat([statistic(lanes)[..., ahead:], last], axis=-1)


@op
def ffill(call: Call, x: ArrayLike, /, *, axis: int = -1, limit: int | None = None) -> Array:
    """Fill missing values forward: replace each NaN with the last number before it.

    Parameters
    ----------
    x : array_like
        The data, in which NaN marks a missing value.
    axis : int, default -1
        The axis to fill along.
    limit : int, optional
        The most NaNs to fill after each number. By default, there is no limit.

    Returns
    -------
    array
        A new array with the shape and dtype of `x`. NaNs before the first number remain.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `limit` is not an integer.
    ValueError
        If `limit` is negative.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.bfill : Fills from the next number instead.
    xops.nan_to_num : Replaces NaN with a constant.

    Examples
    --------
    >>> xops.ffill([np.nan, 1, np.nan, np.nan, 2], limit=1)
    array([nan,  1.,  1., nan,  2.])
    """
    return _filled(call, x, axis, limit, backwards=False)


@op
def bfill(call: Call, x: ArrayLike, /, *, axis: int = -1, limit: int | None = None) -> Array:
    """Fill missing values backward: replace each NaN with the next number after it.

    Parameters
    ----------
    x : array_like
        The data, in which NaN marks a missing value.
    axis : int, default -1
        The axis to fill along.
    limit : int, optional
        The most NaNs to fill before each number. By default, there is no limit.

    Returns
    -------
    array
        A new array with the shape and dtype of `x`. NaNs after the last number remain.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `limit` is not an integer.
    ValueError
        If `limit` is negative.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.ffill : Fills from the previous number instead.
    xops.nan_to_num : Replaces NaN with a constant.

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
