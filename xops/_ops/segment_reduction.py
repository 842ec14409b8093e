"""Reducing groups of slices."""

from typing import Literal

from .. import _primitives as prims
from .._args import as_arrays, as_axis, as_choice, check_kind, required
from .._backends import Backend
from .._call import Call, op
from .._primitives.precision import as_floating, widest
from .._primitives.scattering import count_by_index
from .._types import Array, ArrayLike
from ._compaction import as_fill
from ._indices import BadIndexError, allocatable_indices
from ._scattering import from_front, to_front, widest_integers
from ._segments import as_segments

__all__ = ["segment_reduce"]

_REDUCTIONS = ("sum", "prod", "mean", "min", "max")


@op
def segment_reduce(
    call: Call,
    x: ArrayLike,
    ids: ArrayLike,
    /,
    reduce: Literal["sum", "prod", "mean", "min", "max"],
    *,
    num_segments: int | None = None,
    axis: int = 0,
    fill_value: ArrayLike | None = None,
) -> Array:
    """Reduce each group of slices that share an id: a "group by", such as a segment sum or mean.

    Parameters
    ----------
    x : array_like
        The values to reduce.
    ids : array_like of int
        The segment (group) of each slice along `axis`: 1-d, in any order, from 0 to
        ``num_segments - 1``. Checking the range waits for a GPU. Under tracing, a slice whose id is
        out of range is left out.
    reduce : {"sum", "prod", "mean", "min", "max"}
        The reduction to apply within each segment.
    num_segments : int, optional
        The number of segments. By default it is one more than the largest id, which cannot be
        traced.
    axis : int, default 0
        The axis of `x` that `ids` labels.
    fill_value : scalar, optional
        The result for an empty segment. By default it is NaN for "mean", and otherwise the
        reduction's identity: 0, 1, or the dtype's highest or lowest value.

    Returns
    -------
    array
        The shape of `x`, with length `num_segments` along `axis`. Sums and products of bools and
        integers are 64-bit integers, and their means float64. Otherwise the dtype is that of `x`.

    Raises
    ------
    TypeError
        If `ids` is not of integers, if `x` is complex for "min" or "max", or if `ids` is traced and
        `num_segments` is not given.
    ValueError
        If `reduce` is unknown, `ids` does not have one id for each slice, or `fill_value` does not
        fit the result's dtype.
    IndexError
        If an id is out of range. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.segment_quantile : The median or other quantiles of each group.
    xops.scatter : Combines the values into an existing array.
    xops.unique : With ``return_inverse=True``, turns arbitrary keys into ids.

    Examples
    --------
    >>> xops.segment_reduce([1, 5, 2], [2, 0, 2], "mean")
    array([5. , nan, 1.5])
    """
    how = as_choice(call, "reduce", reduce, _REDUCTIONS)
    backend, (x, ids) = as_arrays(call, **required(call, x=x, ids=ids))
    traits = check_kind(call, "x", backend, x, "biuf" if how in ("min", "max") else "biufc")
    axis = as_axis(call, axis, x.ndim)
    ids, count = as_segments(call, backend, x, ids, num_segments, axis)
    xp = backend.xp

    def negative_id() -> Exception:
        return BadIndexError(f"{call.name}: ids holds {int(xp.min(ids))}, which is out of range")

    if count is None:
        ids = allocatable_indices(call, "ids", backend, backend.require(ids, ids >= 0, negative_id))
    # Under tracing, ids that are out of range land in one spare segment, which is then dropped.
    length = None if count is None else count + 1

    def without_spare(totals: Array) -> Array:
        return totals if count is None else totals[:count, ...]

    slices = _widened(backend, to_front(backend, x, axis), how)
    if how == "mean":
        result = without_spare(prims.mean_by_index(backend, ids, slices, length))
    else:
        result = without_spare(prims.reduce_by_index(backend, ids, slices, how, length))
    if traits.is_inexact:
        result = backend.cast(result, x.dtype)
    if fill_value is not None:
        sizes = without_spare(count_by_index(backend, ids, length, x.ndim))
        result = xp.where(sizes == 0, as_fill(call, backend, fill_value, result), result)
    return from_front(backend, result, axis)


def _widened(backend: Backend, x: Array, how: str) -> Array:
    """Cast `x` to the dtype in which the reduction `how` accumulates."""
    if how in ("min", "max"):
        return x
    if how == "prod" and backend.traits[x.dtype].is_inexact:
        return widest(backend, x)
    is_floating = how == "mean" or backend.traits[x.dtype].is_inexact
    return as_floating(backend, x) if is_floating else widest_integers(backend, x)
