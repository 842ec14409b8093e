"""Adding and removing slices anywhere along an axis."""

from typing import Any

from ..._args import as_arrays, as_axis, as_integer, locate
from ..._args.arrays import convert
from ..._args.literals import read_literal
from ..._args.scalars import describe
from ..._backends import Backend, backend_of
from ..._call import Call, op
from ..._shapes import along
from ..._types import Array, ArrayLike
from .._indices import as_indices, checked_indices, out_of_range
from .._lifting import with_leading_axes
from .._precision import index_dtype
from ..updates._operands import as_values, broadcast_values


@op
def insert(
    call: Call, arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None = None
) -> Array:
    """Make a new array with `values` inserted before given indices.

    Parameters
    ----------
    arr : array_like
    obj : int, slice, or 1-d array_like of integers or bools
        Indices into `arr` as it is, where its length means the end. Those in an array are
        checked, which waits for a GPU, or are clamped under tracing. A mask stands for the
        indices where it is true, and cannot be traced.
    values : array_like
        Cast to the dtype of `arr`, and broadcast to one slice for each index. A single index
        takes any number of slices: along `axis` if it is in a list, and along the first axis of
        `values` if it is a scalar.
    axis : int, optional
        By default, `arr` is flattened first.

    Examples
    --------
    >>> xops.insert([1, 2, 3], [0, 2, 2], [7, 8, 9])
    array([7, 1, 2, 8, 9, 3])
    """
    place = locate(call, {"arr": arr, "obj": obj, "values": values})
    backend, arr = place.backend, convert(call, "arr", arr, place)
    xp = backend.xp
    arr, axis = _with_axis(call, backend, arr, axis)
    length = arr.shape[axis]
    values = with_leading_axes(as_values(call, "values", place, values, arr, "set"), arr.ndim)
    indices, is_scalar = _as_selection(call, backend, arr, obj, length, may_be_end=True)
    if is_scalar:
        values = xp.moveaxis(values, 0, axis)
    if isinstance(indices, (range, list)):
        count = len(indices)
    else:
        if backend.traits[indices.dtype].kind == "b":
            indices = _where_true(call, backend, indices, length)
        count = indices.shape[0]
    added = values.shape[axis - arr.ndim] if count == 1 else count
    values = broadcast_values(
        call, backend, values, (*arr.shape[:axis], added, *arr.shape[axis + 1 :])
    )

    if count == 1 and isinstance(indices, (range, list)):
        head, tail = slice(0, indices[0]), slice(indices[0], None)
        return xp.concat([arr[along(axis, head)], values, arr[along(axis, tail)]], axis=axis)
    indices = xp.broadcast_to(_as_array(backend, indices, arr), (added,))
    if (result := backend.shortcut("insert", arr, indices, values, axis)) is not None:
        return result
    sources = _merged_order(backend, indices, length)
    return xp.take(xp.concat([arr, values], axis=axis), sources, axis=axis)


def _merged_order(backend: Backend, indices: Array, length: int) -> Array:
    """For each slice of the result, its position among the old slices followed by the new."""
    xp, count = backend.xp, indices.shape[0]
    positions = xp.arange(length + count, dtype=indices.dtype, device=backend.device(indices))
    order = backend.argsort(indices, 0)
    slots = xp.take(indices, order) + positions[:count]
    is_new = backend.scatter(xp.zeros_like(positions), slots, xp.ones_like(slots), "set")
    return backend.scatter(positions - xp.cumulative_sum(is_new), slots, order + length, "set")


def _where_true(call: Call, backend: Backend, mask: Array, length: int) -> Array:
    if backend.is_lazy(mask):
        raise _needs_values(call)
    indices = backend.compact(_as_array(backend, range(mask.shape[0]), mask), mask)
    if mask.shape[0] > length + 1:
        indices = _checked(call, backend, indices, length, may_be_end=True)
    return indices


@op
def delete(call: Call, arr: ArrayLike, obj: Any, axis: int | None = None) -> Array:
    """Make a new array without the slices at given indices.

    Parameters
    ----------
    arr : array_like
    obj : int, slice, or array_like of integers or bools
        Indices may repeat, and a mask has one element for each slice. The shape of the result
        depends on them, so an array of several waits for a GPU and cannot be traced; Python ints,
        lists and slices can.
    axis : int, optional
        By default, `arr` is flattened first.

    Examples
    --------
    >>> xops.delete([10, 11, 12, 13, 14], slice(1, None, 2))
    array([10, 12, 14])
    """
    place = locate(call, {"arr": arr, "obj": obj})
    backend, arr = place.backend, convert(call, "arr", arr, place)
    xp = backend.xp
    arr, axis = _with_axis(call, backend, arr, axis)
    length = arr.shape[axis]
    indices, _ = _as_selection(call, backend, arr, obj, length, may_be_end=False)

    if isinstance(indices, (range, list)):
        if isinstance(indices, list):
            indices = sorted(set(indices))
        count: int | None = length - len(indices)
        ends = (indices[0], indices[-1]) if indices else (0, 0)
        start = min(ends)
        if max(ends) - start <= max(len(indices) - 1, 0):
            head, tail = slice(0, start), slice(start + len(indices), None)
            return xp.concat([arr[along(axis, head)], arr[along(axis, tail)]], axis=axis)
        indices = _as_array(backend, indices, arr)
    elif backend.traits[indices.dtype].kind != "b" and indices.shape[0] < 2:
        count = length - indices.shape[0]
    elif backend.is_lazy(indices):
        raise _needs_values(call)
    else:
        count = None

    if backend.traits[indices.dtype].kind == "b":
        is_kept = xp.logical_not(indices)
    else:
        is_kept = xp.ones((length,), dtype=xp.bool, device=backend.device(arr))
        is_kept = backend.scatter(is_kept, indices, xp.zeros_like(indices, dtype=xp.bool), "set")
    if axis == 0:
        return backend.compact(arr, is_kept, count)
    kept = backend.compact(_as_array(backend, range(length), arr), is_kept, count)
    return xp.take(arr, kept, axis=axis)


def _with_axis(call: Call, backend: Backend, x: Array, axis: int | None) -> tuple[Array, int]:
    return (backend.xp.reshape(x, (-1,)), 0) if axis is None else (x, as_axis(call, axis, x.ndim))


def _as_selection(
    call: Call, backend: Backend, x: Array, obj: Any, length: int, *, may_be_end: bool
) -> tuple[range | list[int] | Array, bool]:
    """Checked, non-negative indices or a 1-d mask, and whether `obj` is a scalar.

    What is known without reading an array stays in Python, so that it can be traced.
    """
    if isinstance(obj, slice):
        bounds = [obj.start, obj.stop, obj.step]
        start, stop, step = [None if i is None else as_integer(call, "obj", i) for i in bounds]
        if step == 0:
            raise call.value_error(f"obj must not have a step of zero, got {obj}")
        return range(*slice(start, stop, step).indices(length)), False
    if obj is None:
        raise call.type_error(f"obj must be indices, a mask or a slice, got {describe(obj)}")
    if backend_of(obj) is None and hasattr(obj, "__index__") and not isinstance(obj, bool):
        obj = as_integer(call, "obj", obj)
    literal = read_literal(call, "obj", obj)
    is_known = literal is not None and (literal.widest in (bool, int) or not literal.values)
    if literal is not None and is_known:
        shape, is_mask = literal.shape, literal.widest is bool
    else:
        _, (_, obj) = as_arrays(call, arr=x, obj=obj)
        shape, is_mask = tuple(obj.shape), backend.traits[obj.dtype].kind == "b"

    if is_mask and (len(shape) != 1 or not (may_be_end or shape[0] == length)):
        wanted = "one axis" if may_be_end else f"shape ({length},)"
        raise call.value_error(f"obj is a mask, so it must have {wanted}, got shape {shape}")
    if may_be_end and len(shape) > 1:
        raise call.value_error(f"obj must have 0 to 1 dimensions, got shape {shape}")
    if literal is None or not is_known:
        flat = backend.xp.reshape(obj, (-1,))
        return flat if is_mask else _checked(call, backend, flat, length, may_be_end), not shape
    indices = [i for i, flag in enumerate(literal.values) if flag] if is_mask else literal.values
    for index in (min(indices), max(indices)) if indices else ():
        if not -length <= index < length + may_be_end:
            raise out_of_range(call, "obj", index, length)
    return [index + length if index < 0 else int(index) for index in indices], not shape


def _checked(call: Call, backend: Backend, indices: Array, length: int, may_be_end: bool) -> Array:
    if not may_be_end:
        return checked_indices(call, "obj", backend, indices, length)
    xp = backend.xp
    indices = as_indices(call, "obj", backend, indices)
    is_valid = (indices >= -length) & (indices <= length)
    valid = backend.require(
        indices,
        is_valid,
        lambda: out_of_range(call, "obj", int(indices[~is_valid][0]), length),
    )
    return xp.clip(xp.where(valid < 0, valid + length, valid), 0, length)


def _as_array(backend: Backend, indices: range | list[int] | Array, like: Array) -> Array:
    dtype, device = index_dtype(backend, like), backend.device(like)
    if isinstance(indices, range) and len(indices) > 1:
        return backend.xp.arange(
            indices.start, indices.stop, indices.step, dtype=dtype, device=device
        )
    if isinstance(indices, (range, list)):
        return backend.from_python(list(indices), dtype, device)
    return indices


def _needs_values(call: Call) -> TypeError:
    return call.type_error(
        "the shape of the result depends on the values of obj, which is traced or lazy; "
        "pass Python ints or a slice"
    )
