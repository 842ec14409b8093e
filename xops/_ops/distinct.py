"""The distinct values of an array, and its runs of equal neighbours."""

import math
from collections.abc import Callable
from typing import Any

from .. import _primitives as prims
from .._args import as_array, as_axis, as_flag
from .._backends import Backend
from .._call import Call, op
from .._primitives.groups import Groups, Request
from .._primitives.ordering import run_starts
from .._primitives.precision import index_dtype
from .._types import Array, ArrayLike
from ._compaction import as_fill, as_size

__all__ = ["nunique", "unique", "unique_consecutive"]


@op
def unique(
    call: Call,
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
    sorted: bool = True,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Any:
    """Find the distinct elements of an array, or its distinct slices, in ascending order.

    On Dask, the distinct values must fit in one chunk, and `return_inverse` reads the input twice.

    Parameters
    ----------
    ar : array_like
        The values from which to remove duplicates.
    return_index : bool, default False
        Also return the index of each entry's first occurrence.
    return_inverse : bool, default False
        Also return the indices into the result that rebuild `ar`. They have its shape, or are 1-d
        if `axis` is given.
    return_counts : bool, default False
        Also return how often each entry occurs (the value counts).
    axis : int, optional
        Compare whole slices along this axis, such as rows for 0. By default, `ar` is flattened.
    equal_nan : bool, default True
        Fold all NaNs into one last element. As in NumPy, slices that hold a NaN always stay apart.
    sorted : bool, default True
        Accepted as in NumPy. The result is sorted either way.
    size : int, optional
        Cut or pad the result to this length. Padding has a count of 0 and the index of the first
        entry. Without `size`, the op waits for a GPU and cannot be traced.
    fill_value : array_like, optional
        The padding, as a scalar or one slice. By default, the first entry of the result, or zero if
        there is none.

    Returns
    -------
    array or tuple of array
        The distinct entries, in the dtype of `ar`. If any of the indices, the inverse and the
        counts are asked for, they follow in a tuple, in that order and in the index dtype.

    Raises
    ------
    TypeError
        If the input is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the dtype or shape of an entry.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.unique_consecutive : Merges only equal neighbours, and does not sort.
    xops.nunique : Gives only the number of distinct elements.
    xops.bincount : Counts small non-negative integers.

    Examples
    --------
    >>> xops.unique([3, 1, 3, 2], return_counts=True)
    (array([1, 2, 3]), array([1, 1, 2]))
    """
    backend, x = as_array(call, "ar", ar)
    as_flag(call, "sorted", sorted)
    request = Request(
        first=as_flag(call, "return_index", return_index),
        inverse=as_flag(call, "return_inverse", return_inverse),
        counts=as_flag(call, "return_counts", return_counts),
        equal_nan=as_flag(call, "equal_nan", equal_nan),
    )
    return _grouped(call, backend, prims.grouping, x, axis, request, size, fill_value)


@op
def unique_consecutive(
    call: Call,
    x: ArrayLike,
    /,
    *,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Any:
    """Keep the first of each run of equal elements, or of equal slices along an axis.

    With `return_counts`, this is run-length encoding. Each NaN is a run of its own.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        The values, whose order is kept.
    return_inverse : bool, default False
        Also return the number of the run that each element is in. These have the shape of `x`, or
        are 1-d if `axis` is given.
    return_counts : bool, default False
        Also return the length of each run.
    axis : int, optional
        Compare whole slices along this axis. By default, `x` is flattened.
    size : int, optional
        Cut or pad the result to this length. Padding has a count of 0. Without `size`, the op waits
        for a GPU and cannot be traced.
    fill_value : array_like, optional
        The padding, as a scalar or one slice. By default, the first entry of the result, or zero if
        there is none.

    Returns
    -------
    array or tuple of array
        One entry for each run, in the dtype of `x`. If the inverse or the counts are asked for,
        they follow in a tuple, in that order and in the index dtype.

    Raises
    ------
    TypeError
        If the input is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the dtype or shape of an entry.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.unique : Removes all duplicates, and sorts.

    Examples
    --------
    >>> xops.unique_consecutive([3, 3, 1, 3], return_counts=True)
    (array([3, 1, 3]), array([2, 1, 1]))
    """
    backend, x = as_array(call, "x", x)
    request = Request(
        inverse=as_flag(call, "return_inverse", return_inverse),
        counts=as_flag(call, "return_counts", return_counts),
    )
    return _grouped(call, backend, prims.runs, x, axis, request, size, fill_value)


@op
def nunique(call: Call, x: ArrayLike, /) -> Array:
    """Count the distinct elements of an array.

    On Dask, the input is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Values of any shape. Each NaN counts as distinct.

    Returns
    -------
    array
        A 0-d array in the index dtype.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.unique : Gives the elements themselves, and by default folds NaNs into one.

    Examples
    --------
    >>> int(xops.nunique([[3, 1], [3, 2]]))
    3
    """
    backend, x = as_array(call, "x", x)
    xp = backend.xp
    x = xp.reshape(backend.detach(x), (-1,))
    ordered = prims.sort(backend, x, 0, stable=False)
    return xp.asarray(xp.count_nonzero(run_starts(backend, ordered)), dtype=index_dtype(backend, x))


def _grouped(
    call: Call,
    backend: Backend,
    group: Callable[[Backend, Array, Request], Groups],
    x: Array,
    axis: Any,
    request: Request,
    size: Any,
    fill_value: ArrayLike | None,
) -> Any:
    """Group the elements or the slices of `x`, and give the parts that were asked for."""
    xp = backend.xp
    if axis is None:
        items = xp.reshape(x, (-1,))
    else:
        axis = as_axis(call, axis, x.ndim)
        items = xp.moveaxis(x, axis, 0)
    slice_shape = tuple(items.shape[1:])
    size = as_size(call, backend, size, x, slice_shape)
    fill = as_fill(call, backend, fill_value, items)
    if slice_shape:
        width = math.prod(slice_shape)
        items = xp.reshape(items, (items.shape[0], width))
        fill = None if fill is None else xp.reshape(xp.broadcast_to(fill, slice_shape), (width,))

    values, first, inverse, counts = group(backend, items, request._replace(size=size, fill=fill))
    if slice_shape:
        values = xp.moveaxis(xp.reshape(values, (values.shape[0], *slice_shape)), 0, axis)
    if axis is None and request.inverse:
        inverse = xp.reshape(inverse, x.shape)
    parts = [(first, request.first), (inverse, request.inverse), (counts, request.counts)]
    extras = [part for part, wanted in parts if wanted]
    return (values, *extras) if extras else values
