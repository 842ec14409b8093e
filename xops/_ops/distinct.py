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
    """The distinct elements of an array, or its distinct slices along an axis, in ascending order.

    On Dask, the distinct values must fit a chunk, and the inverse takes a second reading.

    Parameters
    ----------
    ar : array_like
    return_index : bool
        Also return where each first occurs.
    return_inverse : bool
        Also return the indices into the result that rebuild `ar`: in its shape, or 1-d with `axis`.
    return_counts : bool
        Also return how often each occurs.
    axis : int, optional
    equal_nan : bool
        Fold NaNs into one last element. As in NumPy, slices that hold a NaN always stay apart.
    sorted : bool
        False allows any order. The result is sorted all the same.
    size : int, optional
        Cut or pad the result to this length. Without it the op reads values, so it cannot be
        traced and waits for a GPU. Padding has a count of 0 and the index of the first entry.
    fill_value : scalar or one slice, optional
        The padding: by default the first entry, or zero if there is none.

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
    """The first of each run of equal elements, or of equal slices along an axis.

    Each NaN is a run of its own. The parameters are as in `unique`.

    On Dask, the axis is brought into one chunk.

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
    """How many distinct elements there are, as a 0-d array. Each NaN counts.

    On Dask, the input is brought into one chunk.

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
