"""Functions that create arrays from data, from a shape, or in the shape of another array."""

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
from .._types import Array, ArrayLike, Device, DType, DTypeLike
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
    """Convert `obj` to an array of this backend, copying only if that is needed or asked for.

    Python floats get the backend's default floating dtype, which is float32 on PyTorch.

    Notes
    -----
    Arrays inside lists are stacked with their gradients, and another library's array is accepted if
    NumPy can read it.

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
        # NumPy can read the list directly, since it has no gradients to keep.
        if backend is NUMPY:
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
    """Convert `x`, any object that exports its memory by DLPack, to an array of this backend.

    Notes
    -----
    xops also accepts NumPy scalars. On PyTorch, it copies input that has a negative stride, which
    would otherwise abort the process.
    """
    if isinstance(x, np.generic):  # NumPy's scalars do not support DLPack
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
    """Make an array of the given `shape`, leaving its values unspecified."""
    return _of_shape(call, shape, dtype, device)


@op
def zeros(
    call: Call, shape: ShapeLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """Make an array of the given `shape`, filled with zeros."""
    return _of_shape(call, shape, dtype, device)


@op
def ones(
    call: Call, shape: ShapeLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """Make an array of the given `shape`, filled with ones."""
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
    """Make an array of the given `shape`, filled with `fill_value`.

    `fill_value` is a scalar, or an array that broadcasts to `shape`.

    Notes
    -----
    A Python float that is too large for the dtype becomes infinity, and an int that does not fit
    raises `OverflowError`.
    """
    if type(shape) is not tuple:
        shape = as_shape(call, "shape", shape)
    return _filled(call, home(call), shape, fill_value, dtype, device)


def _check_fill_fits(call: Call, backend: Backend, fill_value: Any, dtype: DType) -> None:
    """JAX would wrap an integer that is out of range, where the other backends raise."""
    if type(fill_value) is int and dtype is not None and backend.traits[dtype].kind in "iu":
        least, greatest = backend.traits[dtype].bounds
        if not least <= fill_value <= greatest:
            problem = f"{backend.traits[dtype].name} cannot hold the fill_value {fill_value}"
            raise OverflowError(f"{call.name}: {problem}")


def _filled(
    call: Call, backend: Backend, shape: Any, fill_value: Any, dtype: DTypeLike, device: Device
) -> Array:
    xp = backend.xp
    dtype = optional_dtype(call, backend, dtype, device)
    _check_fill_fits(call, backend, fill_value, dtype)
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
    """Make an array with the shape of `x`, leaving its values unspecified.

    `shape` replaces the shape of `x`. By default, the result also has the dtype and device of `x`.
    """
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
    """Make an array of zeros with the shape of `x`.

    `shape` replaces the shape of `x`. By default, the result also has the dtype and device of `x`.
    """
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
    """Make an array of ones with the shape of `x`.

    `shape` replaces the shape of `x`. By default, the result also has the dtype and device of `x`.
    """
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
    """Make an array with the shape of `x`, filled with `fill_value`.

    `fill_value` is a scalar, or an array that broadcasts to the result. `shape` replaces the shape
    of `x`. By default, the result also has the dtype and device of `x`.

    Notes
    -----
    A Python float that is too large for the dtype becomes infinity, and an int that does not fit
    raises `OverflowError`.
    """
    backend, x = as_array(call, "x", x)
    if dtype is not None:
        dtype = required_dtype(call, backend, dtype, device)
    if shape is None and type(fill_value) in PYTHON_TYPES:
        _check_fill_fits(call, backend, fill_value, x.dtype if dtype is None else dtype)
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
    """Make a matrix of `N` rows and `M` columns, with ones on diagonal `k` and zeros elsewhere.

    `M` defaults to `N`. A positive `k` lies above the main diagonal, and a negative one below it.
    """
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
    """Keep the lower triangle of each matrix in `x`, with zeros above diagonal `k`.

    A vector is first repeated as every row of a square matrix.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _triangle(call, x, k)


@op
def triu(call: Call, x: ArrayLike, /, k: int = 0) -> Array:
    """Keep the upper triangle of each matrix in `x`, with zeros below diagonal `k`.

    A vector is first repeated as every row of a square matrix.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _triangle(call, x, k)
