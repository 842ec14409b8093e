"""The dtypes in which ops compute."""

from .._backends import Backend
from .._types import Array, DType


def index_dtype(backend: Backend, x: Array) -> DType:
    """The dtype of counts and indices on the device of `x`."""
    return backend.default_dtype("indexing", backend.device(x))


def widest(backend: Backend, x: Array) -> Array:
    """`x` in the widest real or complex floating dtype that its device has."""
    name = "complex128" if backend.traits[x.dtype].kind == "c" else "float64"
    return backend.cast(x, backend.dtype(name, backend.device(x)))


def floating_dtype(backend: Backend, x: Array) -> DType:
    """The dtype of a floating result: that of `x`, or the widest for bools and integers."""
    is_inexact = backend.traits[x.dtype].is_inexact
    return x.dtype if is_inexact else backend.dtype("float64", backend.device(x))


def as_floating(backend: Backend, x: Array) -> Array:
    """`x` in its `floating_dtype`."""
    return x if backend.traits[x.dtype].is_inexact else widest(backend, x)


def without_half(backend: Backend, x: Array) -> Array:
    """`x` in a dtype fit for intermediates: half precision becomes float32."""
    return backend.cast(x, backend.xp.float32) if backend.traits[x.dtype].is_half else x
