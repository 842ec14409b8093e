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
    """Reduce the slices of `x` along an axis that share an id.

    Parameters
    ----------
    x : array_like
    ids : array_like of int
        The segment of each slice, in any order. One that is negative or too large raises, a check
        that waits for a GPU; under tracing its slice is left out.
    reduce : {"sum", "prod", "mean", "min", "max"}
    num_segments : int, optional
        The length of the axis in the result. By default it is one more than the largest id, which
        cannot be traced.
    axis : int
    fill_value : scalar, optional
        What an empty segment gives: by default the reduction's identity, or NaN for a mean.

    Returns
    -------
    array
        Sums and products of bools and integers are 64-bit integers, and their means float64.
        Otherwise the dtype is that of `x`.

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
    length = None if count is None else count + 1  # the last takes traced ids that are out of range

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
    """`x` in the dtype that accumulates."""
    if how in ("min", "max"):
        return x
    if how == "prod" and backend.traits[x.dtype].is_inexact:
        return widest(backend, x)
    is_floating = how == "mean" or backend.traits[x.dtype].is_inexact
    return as_floating(backend, x) if is_floating else widest_integers(backend, x)
