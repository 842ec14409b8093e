"""Adding and removing slices anywhere along an axis."""

from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_axis, check_known_sizes, locate
from ..._args.arrays import convert
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import along
from ..._types import Array, ArrayLike
from .._lifting import with_leading_axes
from ..updates._operands import as_values, broadcast_values
from .positions import as_index_array, insertion_points, is_listed, is_mask, removed


@op
def insert(
    call: Call, arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None = None
) -> Array:
    """Make a new array with `values` inserted before given indices.

    Parameters
    ----------
    arr : array_like
        The array to insert into, which is not changed.
    obj : int, slice, or 1-d array_like of int or bool
        Positions in the original `arr`, where its length means the end. Indices in an array are
        checked, which waits for a GPU, or are clamped under tracing. A mask stands for the indices
        where it is true, and cannot be traced.
    values : array_like
        What to insert. It is cast to the dtype of `arr`, and broadcast to one slice for each index.
        A single index takes any number of slices. They lie along `axis` of `values` if the index is
        in a list, and along its first axis if the index is a scalar.
    axis : int, optional
        The axis to insert along. By default, `arr` is flattened first.

    Returns
    -------
    array
        A copy of `arr`, in the same dtype, that is longer along `axis`.

    Raises
    ------
    IndexError
        If an index is out of range.
    TypeError
        If `obj` holds neither integers nor bools, or is a traced or lazy mask, or if `values` is
        complex and `arr` is not. NumPy drops the imaginary parts instead.
    ValueError
        If `obj` has more than one dimension, or `values` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.delete : Removes slices.
    xops.append : Adds values at the end, and promotes the dtype.

    Examples
    --------
    >>> xops.insert([1, 2, 3], [0, 2, 2], [7, 8, 9])
    array([7, 1, 2, 8, 9, 3])
    """
    place, arr, axis = _subject(call, arr, obj, axis, values)
    backend, xp, length = place.backend, place.backend.xp, arr.shape[axis]
    values = with_leading_axes(as_values(call, "values", place, values, arr, "set"), arr.ndim)
    points, is_scalar = insertion_points(call, place, obj, length)
    if is_scalar:
        values = xp.moveaxis(values, 0, axis)
    count = len(points) if is_listed(points) else points.shape[0]
    added = values.shape[axis - arr.ndim] if count == 1 else count
    shape = (*arr.shape[:axis], added, *arr.shape[axis + 1 :])
    values = broadcast_values(call, backend, values, shape)

    if count == 1 and is_listed(points):
        return _spliced(backend, arr, axis, points[0], points[0], values)
    indices = xp.broadcast_to(as_index_array(place, points), (added,))
    sources = _merged_order(backend, indices, length)
    return xp.take(xp.concat([arr, values], axis=axis), sources, axis=axis)


def _merged_order(backend: Backend, indices: Array, length: int) -> Array:
    """For each slice of the result, its index in the concatenation of old and new slices."""
    xp, count = backend.xp, indices.shape[0]
    positions = xp.arange(length + count, dtype=indices.dtype, device=backend.device(indices))
    order = prims.argsort(backend, indices, 0)
    slots = xp.take(indices, order) + positions[:count]
    is_new = prims.scatter(backend, xp.zeros_like(positions), slots, xp.ones_like(slots), "set")
    return prims.scatter(
        backend, positions - xp.cumulative_sum(is_new), slots, order + length, "set"
    )


@op
def delete(call: Call, arr: ArrayLike, obj: Any, axis: int | None = None) -> Array:
    """Make a new array without the slices at given indices.

    Parameters
    ----------
    arr : array_like
        The array to remove slices from, which is not changed.
    obj : int, slice, or array_like of int or bool
        The indices to remove, which may repeat, or a mask with one element for each slice. The
        shape of the result depends on them, so a mask or several indices in an array wait for a GPU
        and cannot be traced. Python ints, lists and slices can be.
    axis : int, optional
        The axis to remove slices from. By default, `arr` is flattened first.

    Returns
    -------
    array
        A copy of `arr`, in the same dtype, that is shorter along `axis`.

    Raises
    ------
    IndexError
        If an index is out of range.
    TypeError
        If `obj` holds neither integers nor bools, or its values are needed under tracing.
    ValueError
        If a mask has the wrong shape, or a slice has a step of zero.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.insert : Adds slices.
    xops.compress : Keeps the slices that a mask selects, and can be traced if given `size`.

    Examples
    --------
    >>> xops.delete([10, 11, 12, 13, 14], slice(1, None, 2))
    array([10, 12, 14])
    """
    place, arr, axis = _subject(call, arr, obj, axis)
    backend, xp, length = place.backend, place.backend.xp, arr.shape[axis]
    positions = removed(call, place, obj, length)
    remaining = None
    if is_listed(positions):
        first, last = (positions[0], positions[-1]) if positions else (0, -1)
        if last + 1 - first == len(positions):
            return _spliced(backend, arr, axis, first, last + 1)
        remaining = length - len(positions)
    elif not is_mask(backend, positions) and positions.shape[0] in (0, 1):  # too few to repeat
        remaining = length - positions.shape[0]
    elif backend.is_lazy(positions) and not backend.allows_unknown_sizes:
        raise call.type_error(
            "the shape of the result depends on the values of obj, which is traced or lazy; "
            "pass Python ints or a slice"
        )

    if is_mask(backend, positions):
        is_kept = xp.logical_not(positions)
    else:
        indices = as_index_array(place, positions)
        is_kept = xp.ones((length,), dtype=xp.bool, device=place.device)
        is_kept = prims.scatter(
            backend, is_kept, indices, xp.zeros_like(indices, dtype=xp.bool), "set"
        )
    if axis == 0:
        return prims.compact(backend, arr, is_kept, remaining)
    kept = prims.compact(backend, as_index_array(place, range(length)), is_kept, remaining)
    return xp.take(arr, kept, axis=axis)


def _subject(
    call: Call, arr: ArrayLike, obj: Any, axis: int | None, values: ArrayLike = None
) -> tuple[Place, Array, int]:
    """The backend and device of the call, and the array and axis to edit."""
    indices = None if isinstance(obj, slice) else obj  # torch.compile cannot inspect a slice
    place = locate(call, {"arr": arr, "obj": indices, "values": values})
    arr = convert(call, "arr", arr, place)
    if axis is None:
        arr, axis = place.backend.xp.reshape(arr, (-1,)), 0
    axis = as_axis(call, axis, arr.ndim)
    check_known_sizes(call, arr.shape[axis])
    return place, arr, axis


def _spliced(backend: Backend, x: Array, axis: int, start: int, stop: int, *new: Array) -> Array:
    head, tail = x[along(axis, slice(0, start))], x[along(axis, slice(stop, None))]
    return backend.xp.concat([head, *new, tail], axis=axis)
