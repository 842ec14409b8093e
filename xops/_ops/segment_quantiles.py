"""Quantiles within groups."""

import math
from typing import Any

from .. import _primitives as prims
from .._args import as_axis, check_kind, check_known_sizes
from .._call import Call, op
from .._primitives.precision import floating_dtype
from .._shapes import extent
from .._types import Array, ArrayLike
from ._quantiles import arrays_and_levels, as_method, bracket, interpolated
from ._segments import as_segments
from ._slices import nans

__all__ = ["segment_quantile"]


@op
def segment_quantile(
    call: Call,
    x: ArrayLike,
    ids: ArrayLike,
    q: ArrayLike,
    /,
    *,
    num_segments: int | None = None,
    axis: int = 0,
    method: str = "linear",
) -> Array:
    """Compute quantiles for each group of slices that share an id, such as a median by group.

    Checking `ids`, and `q` if it is an array, waits for a GPU.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values.
    ids : array_like of int
        The segment (group) of each slice along `axis`: 1-d, in any order, from 0 to
        ``num_segments - 1``. Under tracing, a slice whose id is out of range is left out.
    q : array_like
        The quantiles to compute, from 0 to 1.
    num_segments : int, optional
        The number of segments. By default it is one more than the largest id, which cannot be
        traced.
    axis : int, default 0
        The axis of `x` that `ids` labels.
    method : str, default "linear"
        How to estimate a quantile that falls between two elements. It is any method of
        `xops.quantile`.

    Returns
    -------
    array
        The axes of `q`, then those of `x` with length `num_segments` along `axis`. A segment that
        is empty or holds a NaN gives NaN, so the dtype is floating for every method: that of `x`,
        or float64 for integers.

    Raises
    ------
    TypeError
        If `x` or `q` is complex, if `ids` is not of integers, or if `ids` is traced and
        `num_segments` is not given.
    ValueError
        If `q` is out of range, `method` is unknown, or `ids` does not have one id for each slice.
    IndexError
        If an id is out of range. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.segment_reduce : The sum, product, mean, minimum or maximum of each group.
    xops.quantile : Quantiles over whole axes.

    Examples
    --------
    >>> xops.segment_quantile([1, 10, 2, 30, 6], [0, 2, 0, 2, 0], 0.5)
    array([ 2., nan, 20.])
    """
    rule = as_method(call, method)
    backend, (x, ids), levels = arrays_and_levels(call, q, 1, rule.jumps, x=x, ids=ids)
    if ids is None:
        raise call.type_error("ids must be an array of integers, got None")
    check_kind(call, "x", backend, x, "biuf")
    axis = as_axis(call, axis, x.ndim)
    ids, count = as_segments(call, backend, x, ids, num_segments, axis)
    check_known_sizes(call, *x.shape, *ids.shape)
    xp, dtype = backend.xp, floating_dtype(backend, x)
    shape: tuple[Any, ...] = (*levels.shape, *x.shape[:axis], count, *x.shape[axis + 1 :])
    if extent(x, axis) == 0 or 0 in shape:
        return nans(backend, shape, dtype, x)

    x = xp.moveaxis(x, axis, -1)
    order = prims.lexical_order(backend, xp.broadcast_arrays(ids, backend.detach(x)), x.ndim - 1)
    sizes = prims.reduce_by_index(backend, ids, xp.ones_like(ids), "sum", count and count + 1)
    sizes = sizes[:count]
    starts = xp.cumulative_sum(sizes) - sizes

    def at(ranks: Array) -> Array:
        """Each segment's elements at `ranks`. Ranks of shape (k, count) give (..., k, count)."""
        positions = xp.reshape(xp.where(sizes > 0, starts + ranks, 0), (-1,))
        sources = xp.take(order, positions, axis=-1)
        elements = backend.cast(xp.take_along_axis(x, sources, axis=-1), dtype)
        return xp.reshape(elements, (*x.shape[:-1], *ranks.shape))

    lower, upper, fraction = bracket(backend, x, rule, levels, sizes, 1)
    result = at(lower)
    if rule.interpolates:
        result = backend.cast(interpolated(backend, result, at(upper), fraction), dtype)
    result = xp.where((sizes == 0) | xp.isnan(at(sizes[None, :] - 1)), math.nan, result)
    return xp.reshape(xp.moveaxis(result, (-2, -1), (0, axis + 1)), shape)
