"""Choosing and ranking elements along an axis."""

import math
from typing import Any, Literal, NamedTuple

from .. import _primitives as prims
from .._args import as_array, as_axis, as_choice, as_flag, as_integer, check_kind, require_length
from .._backends import Backend
from .._call import Call, op
from .._primitives.precision import index_dtype, widest
from .._types import Array, ArrayLike

__all__ = ["kthvalue", "mode", "rankdata", "topk"]

_METHODS = ("average", "min", "max", "dense", "ordinal")
_NAN_POLICIES = ("propagate", "omit", "raise")


class Selected(NamedTuple):
    values: Array
    indices: Array


@op
def topk(call: Call, x: ArrayLike, k: int, /, axis: int = -1, *, largest: bool = True) -> Selected:
    """Find the top k largest or smallest elements along an axis, and their indices.

    The result is always sorted, with the most extreme element first. NaN counts as the largest
    value. Among equal elements the lowest index comes first, which PyTorch does not promise.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values, with at least one axis.
    k : int
        How many elements to take, from 0 to the length of the axis.
    axis : int, default -1
        The axis to select along.
    largest : bool, default True
        Whether to take the largest elements. False takes the smallest.

    Returns
    -------
    tuple of array
        A named tuple ``(values, indices)``, both in the shape of `x` with length `k` along `axis`.
        The values have the dtype of `x`, and the indices the index dtype.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric, or `k` is not an integer.
    ValueError
        If `k` is negative or more than the length of the axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.kthvalue : Gives only the k-th smallest element.
    xops.partition : Separates small elements from large ones without sorting either side.

    Examples
    --------
    >>> xops.topk([5, 9, 2, 9], 3)
    Selected(values=array([9, 9, 5]), indices=array([1, 3, 0]))
    """
    backend, rows, axis = _as_rows(call, x, axis)
    (k, rows), largest = _as_k(call, backend, k, 0, rows), as_flag(call, "largest", largest)
    return _selected(
        backend, rows, prims.top_indices(backend, backend.detach(rows), k, largest), axis
    )


@op
def kthvalue(
    call: Call, x: ArrayLike, k: int, /, axis: int = -1, *, keepdims: bool = False
) -> Selected:
    """Find the k-th smallest element along an axis, and the first index at which it occurs.

    NaN counts as the largest value.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values, with at least one axis.
    k : int
        The rank of the element (its order statistic), counting from 1 for the minimum.
    axis : int, default -1
        The axis to select along.
    keepdims : bool, default False
        Whether `axis` stays in the result, with length 1.

    Returns
    -------
    tuple of array
        A named tuple ``(values, indices)``, both in the shape of `x` without `axis`. The values
        have the dtype of `x`, and the indices the index dtype.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric, or `k` is not an integer.
    ValueError
        If `k` is less than 1 or more than the length of the axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.topk : Gives all of the k smallest or largest elements.
    xops.quantile : Takes the rank as a fraction, and can interpolate.

    Examples
    --------
    >>> xops.kthvalue([[5, 9, 2, 9]], 4)
    Selected(values=array([9]), indices=array([1]))
    """
    backend, rows, axis = _as_rows(call, x, axis)
    (k, rows), keepdims = _as_k(call, backend, k, 1, rows), as_flag(call, "keepdims", keepdims)
    rank = backend.scalar(k - 1, index_dtype(backend, rows), backend.device(rows))
    ranks = backend.xp.reshape(rank, (1,) * rows.ndim)
    kth = prims.order_statistics(backend, backend.detach(rows), ranks, (rows.ndim - 1,))
    return _first_holding(backend, rows, kth[0, ..., None], axis, keepdims)


@op
def mode(call: Call, x: ArrayLike, /, axis: int = -1, *, keepdims: bool = False) -> Selected:
    """Find the most common value along an axis, and the first index at which it occurs.

    If several values are equally common, the smallest wins. No NaN equals another, so the mode is
    NaN only where every element is.

    The second result is an index, where SciPy's `mode` gives a count. PyTorch's may give any index
    that holds the value.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values, with at least one axis.
    axis : int, default -1
        The axis to reduce.
    keepdims : bool, default False
        Whether `axis` stays in the result, with length 1.

    Returns
    -------
    tuple of array
        A named tuple ``(values, indices)``, both in the shape of `x` without `axis`. The values
        have the dtype of `x`, and the indices the index dtype.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    ValueError
        If `x` is empty along `axis`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.unique : With ``return_counts=True``, tells how often every value occurs.

    Examples
    --------
    >>> xops.mode([[9, 5, 9, 2, 5]])
    Selected(values=array([5]), indices=array([1]))
    """
    backend, rows, axis = _as_rows(call, x, axis)
    keepdims = as_flag(call, "keepdims", keepdims)
    if rows.shape[-1] == 0:
        raise call.value_error(f"x must not be empty along axis {axis}")
    ordered = prims.sort(backend, backend.detach(rows), rows.ndim - 1, stable=False)
    commonest = backend.xp.take_along_axis(ordered, prims.longest_run(backend, ordered), axis=-1)
    return _first_holding(backend, rows, commonest, axis, keepdims)


@op
def rankdata(
    call: Call,
    a: ArrayLike,
    method: Literal["average", "min", "max", "dense", "ordinal"] = "average",
    *,
    axis: int | None = None,
    nan_policy: Literal["propagate", "omit", "raise"] = "propagate",
) -> Array:
    """Rank the elements in ascending order, counting from 1.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    a : array_like
        Real values.
    method : {"average", "min", "max", "dense", "ordinal"}, default "average"
        How ties are ranked. The first three give tied elements the mean, lowest or highest of their
        ranks. "dense" is like "min", but leaves no gap after a tie. "ordinal" gives distinct ranks,
        in order of index.
    axis : int, optional
        The axis to rank along. By default `a` is flattened.
    nan_policy : {"propagate", "omit", "raise"}, default "propagate"
        With "propagate", one NaN makes every rank in its slice NaN. With "omit", only its own rank
        is NaN. "raise" checks that there is none, which waits for a GPU.

    Returns
    -------
    array
        In the shape of `a`, or 1-d if `axis` is None. The dtype is the widest float if the ranks
        are averages or could be NaN, and otherwise the index dtype. "Could be NaN" means that `a`
        is floating and `nan_policy` is not "raise"; SciPy instead looks for a NaN in the data.

    Raises
    ------
    TypeError
        If `a` is complex or not numeric.
    ValueError
        If `method` or `nan_policy` is unknown, or `a` holds a NaN and `nan_policy` is "raise".
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.argsort : Gives the indices that sort, rather than each element's position.

    Examples
    --------
    >>> xops.rankdata([0, 2, 3, 2])
    array([1. , 2.5, 4. , 2.5])
    """
    backend, x = as_array(call, "a", a)
    xp = backend.xp
    is_floating = check_kind(call, "a", backend, x, "biuf").is_inexact
    as_choice(call, "method", method, _METHODS)
    as_choice(call, "nan_policy", nan_policy, _NAN_POLICIES)
    if axis is None:
        x, axis = xp.reshape(x, (-1,)), 0
    axis = as_axis(call, axis, x.ndim)
    rows = xp.moveaxis(backend.detach(x), axis, -1)
    if is_floating and nan_policy == "raise":
        problem = "a holds a NaN, and nan_policy is 'raise'"
        rows = backend.require(rows, ~xp.isnan(rows), lambda: call.value_error(problem))

    ranks = prims.ranks(backend, rows, method)
    if is_floating and nan_policy != "raise":
        missing = xp.isnan(rows)
        if nan_policy == "propagate":
            missing = xp.any(missing, axis=-1, keepdims=True)
        ranks = xp.where(missing, math.nan, widest(backend, ranks))
    return xp.moveaxis(ranks, -1, axis)


def _as_rows(call: Call, x: ArrayLike, axis: Any) -> tuple[Backend, Array, int]:
    """Read `x` as a real array, and move `axis` to the end."""
    backend, x = as_array(call, "x", x)
    check_kind(call, "x", backend, x, "biuf")
    axis = as_axis(call, axis, x.ndim)
    return backend, _moved(backend, x, axis, x.ndim - 1), axis


def _moved(backend: Backend, x: Array, source: int, destination: int) -> Array:
    return x if source == destination else backend.xp.moveaxis(x, source, destination)


def _as_k(call: Call, backend: Backend, k: Any, least: int, rows: Array) -> tuple[int, Array]:
    count = as_integer(call, "k", k)
    problem = "k must be from {} to the length of the axis, {}, got {}"
    error = call.size_error(problem, least, rows.shape[-1], count)
    if count < least:
        raise error()
    return count, require_length(backend, rows, -1, lambda length: length >= count, error)


def _selected(backend: Backend, rows: Array, indices: Array, axis: int) -> Selected:
    values, last = backend.xp.take_along_axis(rows, indices, axis=-1), rows.ndim - 1
    return Selected(_moved(backend, values, last, axis), _moved(backend, indices, last, axis))


def _first_holding(
    backend: Backend, rows: Array, wanted: Array, axis: int, keepdims: bool
) -> Selected:
    """The first element of each row that equals `wanted`, and its index."""
    xp, indices = backend.xp, prims.first_match(backend, rows, wanted, rows.ndim - 1, True)
    values, indices = _selected(backend, rows, indices, axis)
    if keepdims:
        return Selected(values, indices)
    return Selected(xp.squeeze(values, axis=axis), xp.squeeze(indices, axis=axis))
