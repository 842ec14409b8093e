"""Updates at an array of indices along one axis."""

import math
from typing import Literal

from ..._args import as_axis, as_choice, check_known_sizes, locate
from ..._args.arrays import convert
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike
from .._indices import as_indices, update_indices
from .._scattering import from_front, to_front
from ._operands import as_values, broadcast_values, refuse_in_place
from ._writing import write_rows

_REDUCTIONS = ("set", "sum", "prod", "min", "max")


@op
def scatter(
    call: Call,
    x: ArrayLike,
    indices: ArrayLike,
    values: ArrayLike,
    /,
    *,
    axis: int = 0,
    reduce: Literal["set", "sum", "prod", "min", "max"] = "set",
) -> Array:
    """Write or accumulate values into a copy of `x`, at indices along an axis.

    With ``reduce="sum"`` this is a scatter add, or an index add.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        The array to start from.
    indices : array_like of int
        Positions along `axis`; negative ones count from the end. 1-d indices update whole slices.
        Indices with as many axes as `x` update single elements, as `take_along_axis` reads them.
        Checking the range waits for a GPU. Under tracing, an update that is out of range is
        dropped.
    values : array_like
        They broadcast to the shape of what the indices select, and are cast to the dtype of `x`.
    axis : int, default 0
        The axis that `indices` refers to.
    reduce : {"set", "sum", "prod", "min", "max"}, default "set"
        How each value is combined with the element of `x`. Every occurrence of a repeated index is
        applied, and for "set" the last wins.

    Returns
    -------
    array
        A new array in the shape and dtype of `x`.

    Raises
    ------
    IndexError
        If an index is out of range. The error is also a `ValueError`.
    TypeError
        If `indices` is not of integers, or `x` is complex for "min" or "max". Also if `values` is
        of a higher kind than `x`, such as floats for integers; "set" refuses only complex for real.
    ValueError
        If `reduce` is unknown, or the shape of `indices` or `values` does not fit.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.at : Updates by any NumPy index.
    xops.segment_reduce : Reduces by group, with no array to start from.
    xops.numpy.take_along_axis : Reads (gathers) at such indices.

    Examples
    --------
    >>> xops.scatter([10, 20, 30], [0, 0, -1], [1, 2, 3], reduce="sum")
    array([13, 20, 33])
    """
    how = as_choice(call, "reduce", reduce, _REDUCTIONS)
    backend, x, indices, values = _operands(call, x, indices, values, how)
    axis = as_axis(call, axis, x.ndim)
    if indices.ndim != 1:
        return _scatter_along(call, backend, x, indices, values, axis, how)
    shape = (*x.shape[:axis], indices.shape[0], *x.shape[axis + 1 :])
    values = to_front(backend, broadcast_values(call, backend, values, shape), axis)
    rows = write_rows(call, "indices", backend, to_front(backend, x, axis), indices, values, how)
    return from_front(backend, rows, axis)


@op
def put_along_axis(
    call: Call,
    x: ArrayLike,
    indices: ArrayLike,
    values: ArrayLike,
    /,
    axis: int | None,
    *,
    inplace: Literal[False],
) -> Array:
    """Put values into a copy of `x`, at the places from which `take_along_axis` would take them.

    If an index repeats, its last value wins. Checking the indices waits for a GPU. Under tracing,
    an update that is out of range is dropped.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        The array to start from.
    indices : array_like of int
        Positions along `axis`, such as those from `argsort`. It has as many axes as `x`, and
        broadcasts with `x` on the others.
    values : array_like
        They broadcast to the shape of what the indices select, and are cast to the dtype of `x`.
    axis : int or None
        The axis that `indices` refers to. With None, the indices are 1-d and count through `x` in
        row-major order.
    inplace : {False}
        Required. NumPy's function changes `x` and this one does not, so the argument keeps code
        written for NumPy from silently ignoring the result.

    Returns
    -------
    array
        A new array in the shape and dtype of `x`.

    Raises
    ------
    IndexError
        If an index is out of range. The error is also a `ValueError`.
    TypeError
        If `inplace` is missing, `indices` is not of integers, or `values` is complex and `x` is
        not.
    ValueError
        If `inplace` is True, or the shape of `indices` or `values` does not fit.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.take_along_axis : Reads the same elements.
    xops.scatter : Can also add, multiply, or take the minimum or maximum.

    Examples
    --------
    >>> xops.put_along_axis([[1, 9], [8, 2]], [[1], [0]], 0, axis=1, inplace=False)
    array([[1, 0],
           [0, 2]])
    """
    refuse_in_place(call, inplace)
    backend, x, indices, values = _operands(call, x, indices, values, "set")
    if axis is not None:
        return _scatter_along(call, backend, x, indices, values, as_axis(call, axis, x.ndim), "set")
    flat = _scatter_along(call, backend, backend.xp.reshape(x, (-1,)), indices, values, 0, "set")
    return backend.xp.reshape(flat, x.shape)


def _operands(
    call: Call, x: ArrayLike, indices: ArrayLike, values: ArrayLike, how: str
) -> tuple[Backend, Array, Array, Array]:
    place = locate(call, {"x": x, "indices": indices, "values": values})
    x = convert(call, "x", x, place)
    indices = as_indices(call, "indices", place.backend, convert(call, "indices", indices, place))
    return place.backend, x, indices, as_values(call, "values", place, values, x, how)


def _scatter_along(
    call: Call, backend: Backend, x: Array, indices: Array, values: Array, axis: int, how: str
) -> Array:
    xp = backend.xp
    shape = _selected_shape(call, x, indices, axis)
    values = broadcast_values(call, backend, values, shape)
    if x.ndim == 1:
        return write_rows(call, "indices", backend, x, indices, values, how)
    length = x.shape[axis]
    indices = update_indices(call, "indices", backend, indices, length)
    size, stride = math.prod(x.shape), math.prod(x.shape[axis + 1 :])
    flat = indices if stride == 1 else indices * stride
    flat = flat + _lane_starts(backend, x, axis)
    if backend.is_lazy(indices):
        flat = xp.where(indices == length, size, flat)
    flat, values, elements = [xp.reshape(y, (-1,)) for y in (flat, values, x)]
    return xp.reshape(write_rows(call, "indices", backend, elements, flat, values, how), x.shape)


def _selected_shape(call: Call, x: Array, indices: Array, axis: int) -> tuple[int, ...]:
    check_known_sizes(call, *x.shape, *indices.shape)
    if indices.ndim == x.ndim:
        lengths = list(zip(indices.shape, x.shape, strict=True))
        lengths[axis] = (indices.shape[axis], 1)
        if all(own == other or own == 1 or other == 1 for own, other in lengths):
            return tuple([other if own == 1 else own for own, other in lengths])
    raise call.value_error(
        f"indices must have the rank of x and broadcast with its shape, {tuple(x.shape)}, on every "
        f"axis but {axis}; got shape {tuple(indices.shape)}"
    )


def _lane_starts(backend: Backend, x: Array, axis: int) -> Array:
    """The flat, row-major position of each element that has index 0 along `axis`."""
    xp, device = backend.xp, backend.device(x)
    outer, inner = math.prod(x.shape[:axis]), math.prod(x.shape[axis + 1 :])
    starts = xp.arange(outer, device=device)[:, None] * (x.shape[axis] * inner)
    starts = starts + xp.arange(inner, device=device)
    return xp.reshape(starts, (*x.shape[:axis], 1, *x.shape[axis + 1 :]))
