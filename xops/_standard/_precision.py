"""Casting integers and half precision to a float that a backend's function accepts, and back."""

from typing import Any

from .._args import as_array
from .._backends import Backend
from .._call import Call
from .._primitives.precision import as_floating
from .._types import Array, ArrayLike, DType


def widened_array(
    call: Call, x: ArrayLike, min_ndim: int = 0
) -> tuple[Backend, Array, DType | None]:
    """The backend of an argument, and what `widened` makes of it."""
    backend, x = as_array(call, "x", x, min_ndim)
    return backend, *widened(backend, x)


def widened(backend: Backend, x: Array) -> tuple[Array, DType | None]:
    """Cast `x` to a floating dtype of at least single precision.

    Also return the dtype that `narrowed` must restore: that of `x` if it was half precision, and
    otherwise None.
    """
    if backend.traits[x.dtype].is_half:
        return backend.cast(x, backend.xp.float32), x.dtype
    return as_floating(backend, x), None


def narrowed(backend: Backend, result: Array, dtype: DType | None) -> Array:
    """Undo `widened`. A complex result stays complex."""
    if dtype is None:
        return result
    if backend.traits[result.dtype].kind == "c":
        dtype = backend.dtypes["complex128" if backend.traits[dtype].digits == 53 else "complex64"]
    return backend.cast(result, dtype)


def beside_scalar(backend: Backend, x: Array, other: Any) -> Array:
    """Cast bool or integer `x` to the widest float if `other` is a Python float or complex."""
    return as_floating(backend, x) if type(other) is float or type(other) is complex else x
