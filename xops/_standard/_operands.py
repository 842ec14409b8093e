"""Conversion and validation of the arguments of the standard's functions."""

from typing import Any

import numpy as np

from .._args import (
    as_array,
    as_arrays,
    as_axes,
    as_axis,
    as_dtype,
    check_kind,
    each_named,
    locate,
    required,
)
from .._args.arrays import clean_backend, convert
from .._args.placement import as_device
from .._backends import NUMPY, Backend
from .._call import Call
from .._dtypes import PYTHON_TYPES
from .._shapes import element_count
from .._types import Array, ArrayLike, Device, DType


def home(call: Call) -> Backend:
    """The backend for a function that takes no array: that of its namespace, or else NumPy."""
    return call.backend or NUMPY


def array_pair(call: Call, x1: ArrayLike, x2: ArrayLike) -> tuple[Backend, Array, Array]:
    backend = call.backend
    if backend is not None and backend.is_clean(x1) and backend.is_clean_beside(x2, x1):
        return backend, x1, x2
    backend, (x1, x2) = as_arrays(call, **required(call, x1=x1, x2=x2))
    return backend, x1, x2


def beside(call: Call, x: Array, name: str, value: ArrayLike) -> Array:
    """Convert another argument to an array on the backend and device of `x`."""
    if call.backend is not None and call.backend.is_clean_beside(value, x):
        return value
    return convert(call, name, value, locate(call, {"x": x, name: value}))


def operand_beside(call: Call, x: Array, name: str, value: ArrayLike) -> Any:
    """Like `beside`, but None and Python scalars stay as they are."""
    if value is None or type(value) in PYTHON_TYPES:
        return value
    return beside(call, x, name, value)


def indices_beside(call: Call, backend: Backend, x: Array, name: str, value: ArrayLike) -> Array:
    """Like `beside`, for indices. Bools count as 0 and 1, and an empty array may have any dtype."""
    indices = beside(call, x, name, value)
    kind = backend.traits[indices.dtype].kind
    if kind in "iu":
        return indices
    if kind != "b" and element_count(indices) != 0:
        check_kind(call, name, backend, indices, "iu")
    return backend.cast(indices, backend.default_dtype("indexing", backend.device(x)))


def array_list(call: Call, arrays: Any) -> tuple[Backend, Any]:
    is_listed = type(arrays) in (list, tuple) and arrays and all(x is not None for x in arrays)
    if is_listed and (backend := clean_backend(call, arrays)) is not None:
        return backend, list(arrays)
    return as_arrays(call, **each_named(call, "arrays", arrays))


def array_and_axes(call: Call, x: ArrayLike, axis: Any) -> tuple[Backend, Array, Any]:
    """An array, and the axes to reduce as `optional_axes` gives them."""
    backend, x = as_array(call, "x", x)
    return backend, x, optional_axes(call, axis, x.ndim)


def array_and_axis(call: Call, x: ArrayLike, axis: Any) -> tuple[Backend, Array, int]:
    """An array and one of its axes, as `flattened_if_none` gives them."""
    backend, x = as_array(call, "x", x)
    return backend, *flattened_if_none(call, backend, x, axis)


def optional_axes(call: Call, axis: Any, ndim: int, name: str = "axis") -> Any:
    """Validate None, an axis or a tuple of axes, and make each axis non-negative."""
    if axis is None:
        return None
    if type(axis) is int:
        return as_axis(call, axis, ndim, name)
    return as_axes(call, axis, ndim, name)


def flattened_if_none(call: Call, backend: Backend, x: Array, axis: Any) -> tuple[Array, int]:
    """Validate `axis` and return it with `x`. For None, flatten `x` and return axis 0."""
    if axis is None:
        return (x if x.ndim == 1 else backend.xp.reshape(x, (-1,))), 0
    return x, as_axis(call, axis, x.ndim)


def optional_dtype(call: Call, backend: Backend, dtype: Any, device: Device = None) -> DType:
    return None if dtype is None else required_dtype(call, backend, dtype, device)


def required_dtype(call: Call, backend: Backend, dtype: Any, device: Device = None) -> DType:
    if dtype is None:
        raise call.type_error("dtype must be a dtype or its name, got None")
    own = dtype.type if isinstance(dtype, np.dtype) else dtype
    if type(own).__hash__ is not None and own in backend.traits:
        return own
    return as_dtype(call, backend, device and as_device(call, backend, device), dtype)


def as_mask(call: Call, backend: Backend, x: Array, where: ArrayLike) -> Array:
    """A reduction's `where`, as bools in the shape of `x`."""
    mask = backend.cast(beside(call, x, "where", where), backend.xp.bool)
    return backend.xp.broadcast_to(mask, x.shape)


def masked(backend: Backend, x: Array, mask: Array, filler: int) -> Array:
    return backend.xp.where(mask, x, backend.scalar(filler, x.dtype, backend.device(x)))
