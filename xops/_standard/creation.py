"""Arrays made from data, from a shape, or after another array."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._args import Place, as_array, as_count, as_integer, as_shape, locate
from .._args.arrays import convert, from_host
from .._args.placement import refuse_foreign_items, shared_backend
from .._args.shapes import check_ndim
from .._backends import NUMPY, Backend, backend_of
from .._call import Call, op
from .._dtypes import PYTHON_TYPES
from .._types import Array, ArrayLike, Device, DTypeLike
from ._operands import home, optional_dtype, required_dtype

ShapeLike = int | Sequence[int]


@op
def asarray(
    call: Call,
    obj: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
    copy: bool | None = None,
) -> Array:
    """Make an array of this backend, without a copy where none is needed or asked for.

    Python floats get the default floating dtype. Arrays inside lists are stacked with their
    gradients, and another library's array is read if NumPy can read it.

    Examples
    --------
    >>> xops.numpy.asarray([1, 2], "float32")
    array([1., 2.], dtype=float32)
    """
    backend = call.backend or locate(call, {"obj": obj}).backend
    dtype = optional_dtype(call, backend, dtype, device)
    if type(obj) in PYTHON_TYPES or backend.is_clean(obj):
        return backend.xp.asarray(obj, dtype=dtype, device=device, copy=copy)
    if isinstance(obj, (list, tuple, range)):
        if copy is False:
            raise call.value_error("a sequence must be copied, but copy=False")
        if backend is NUMPY:  # which reads the list itself, since it has no gradients to keep
            refuse_foreign_items(call, "obj", obj)
        if backend is NUMPY or _holds_only_scalars(obj):
            x = backend.xp.asarray(obj, dtype=dtype, device=device)
            if x.dtype in backend.traits:
                return x
        elif shared_backend(call, {"obj": obj}) is not backend:
            return _from_host(call, backend, obj, dtype, device, copy)
    elif (owner := backend_of(obj)) is not backend:
        if owner is not None and (defect := owner.defect(obj)):
            raise call.type_error(f"obj must be a dense array, got {defect}")
        if owner is None:
            refuse_foreign_items(call, "obj", [obj])
        return _from_host(call, backend, obj, dtype, device, copy)
    x = as_array(call, "obj", obj)[1]
    return backend.xp.asarray(x, dtype=dtype, device=device, copy=copy)


def _holds_only_scalars(items: Any) -> bool:
    kinds = set(map(type, items))
    if list in kinds or tuple in kinds:
        return all(type(row) in (list, tuple) and _holds_only_scalars(row) for row in items)
    return kinds.issubset(PYTHON_TYPES)


def _from_host(
    call: Call, backend: Backend, obj: Any, dtype: Any, device: Device, copy: bool | None
) -> Array:
    x = convert(call, "obj", np.asarray(obj), Place(NUMPY, None))
    place = Place(backend, device and backend.resolve_device(device))
    if not backend.holds(x, place.device) and dtype is not None:
        x = x if backend.traits[dtype].is_integer else x.astype(float)
    if copy is not False or not backend.holds(x, place.device):
        x = from_host(call, "obj", x, place)
    return backend.xp.asarray(x, dtype=dtype, device=device, copy=copy)


@op
def from_dlpack(
    call: Call, x: Any, /, *, device: Device | None = None, copy: bool | None = None
) -> Array:
    """Make an array of this backend from any object that exports its memory by DLPack."""
    if isinstance(x, np.generic):  # NumPy's 0-d results export nothing themselves
        x = np.asarray(x)
    backend = home(call)
    if isinstance(x, np.ndarray) and not backend.holds(x, device):
        return from_host(call, "x", x, Place(backend, device))
    return backend.xp.from_dlpack(x, device=device, copy=copy)


def _of_shape(call: Call, shape: Any, dtype: DTypeLike, device: Device) -> Array:
    backend = home(call)
    if type(shape) is not tuple and type(shape) is not int:
        shape = as_shape(call, "shape", shape)
    dtype = optional_dtype(call, backend, dtype, device)
    return getattr(backend.xp, call.name)(shape, dtype=dtype, device=device)


@op
def empty(
    call: Call, shape: ShapeLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """Make an array without setting its values."""
    return _of_shape(call, shape, dtype, device)


@op
def zeros(
    call: Call, shape: ShapeLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """Make an array of zeros."""
    return _of_shape(call, shape, dtype, device)


@op
def ones(
    call: Call, shape: ShapeLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """Make an array of ones."""
    return _of_shape(call, shape, dtype, device)


@op
def full(
    call: Call,
    shape: ShapeLike,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
) -> Array:
    """Make an array filled with a scalar, or with an array that broadcasts to `shape`."""
    if type(shape) is not tuple:
        shape = as_shape(call, "shape", shape)
    return _filled(call, home(call), shape, fill_value, dtype, device)


def _filled(
    call: Call, backend: Backend, shape: Any, fill_value: Any, dtype: DTypeLike, device: Device
) -> Array:
    xp = backend.xp
    dtype = optional_dtype(call, backend, dtype, device)
    if type(fill_value) in PYTHON_TYPES:
        return xp.full(shape, fill_value, dtype=dtype, device=device)
    pattern = xp.broadcast_to(as_array(call, "fill_value", fill_value)[1], shape)
    return xp.asarray(pattern, dtype=dtype, device=device, copy=True)


def _like(call: Call, x: ArrayLike, dtype: DTypeLike, shape: Any, device: Device) -> Array:
    backend, x = as_array(call, "x", x)
    if dtype is None and shape is None and device is None:
        return getattr(backend.xp, call.name)(x)
    dtype = optional_dtype(call, backend, dtype, device)
    if shape is None:
        return getattr(backend.xp, call.name)(x, dtype=dtype, device=device)
    return getattr(backend.xp, call.name.removesuffix("_like"))(
        as_shape(call, "shape", shape),
        dtype=x.dtype if dtype is None else dtype,
        device=backend.device(x) if device is None else device,
    )


@op
def empty_like(
    call: Call,
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    shape: ShapeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Like `empty`, with the shape, dtype and device of `x` as defaults."""
    return _like(call, x, dtype, shape, device)


@op
def zeros_like(
    call: Call,
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    shape: ShapeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Like `zeros`, with the shape, dtype and device of `x` as defaults."""
    return _like(call, x, dtype, shape, device)


@op
def ones_like(
    call: Call,
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    shape: ShapeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Like `ones`, with the shape, dtype and device of `x` as defaults."""
    return _like(call, x, dtype, shape, device)


@op
def full_like(
    call: Call,
    x: ArrayLike,
    /,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    shape: ShapeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Like `full`, with the shape, dtype and device of `x` as defaults."""
    backend, x = as_array(call, "x", x)
    if dtype is not None:
        dtype = required_dtype(call, backend, dtype, device)
    if shape is None and type(fill_value) in PYTHON_TYPES:
        return backend.xp.full_like(x, fill_value, dtype=dtype, device=device)
    shape = x.shape if shape is None else as_shape(call, "shape", shape)
    device = backend.device(x) if device is None else device
    return _filled(call, backend, shape, fill_value, x.dtype if dtype is None else dtype, device)


@op
def eye(
    call: Call,
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
) -> Array:
    """Make `N` rows and `M` columns (by default `N`) of zeros, with ones on diagonal `k`."""
    backend = home(call)
    rows = as_count(call, "N", N)
    columns = rows if M is None else as_count(call, "M", M)
    dtype = optional_dtype(call, backend, dtype, device)
    return backend.xp.eye(rows, columns, k=as_integer(call, "k", k), dtype=dtype, device=device)


def _triangle(call: Call, x: ArrayLike, k: int) -> Array:
    backend, x = as_array(call, "x", x)
    if x.ndim < 2:
        check_ndim(call, "x", x, 1)
        x = backend.xp.broadcast_to(x, (x.shape[0], x.shape[0]))
    return getattr(backend.xp, call.name)(x, k=as_integer(call, "k", k))


@op
def tril(call: Call, x: ArrayLike, /, k: int = 0) -> Array:
    """Zero what lies above diagonal `k` of each matrix. A vector counts as every row of one."""
    return _triangle(call, x, k)


@op
def triu(call: Call, x: ArrayLike, /, k: int = 0) -> Array:
    """Zero what lies below diagonal `k` of each matrix. A vector counts as every row of one."""
    return _triangle(call, x, k)
