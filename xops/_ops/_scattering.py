"""Scattering by a user's indices, which have yet to be checked."""

from .. import _primitives as prims
from .._backends import Backend
from .._call import Call
from .._shapes import extent
from .._types import Array
from ._indices import scatter_or_drop, update_indices


def scattered(
    call: Call,
    name: str,
    backend: Backend,
    x: Array,
    indices: Array,
    values: Array,
    reduce: str,
    reuse: bool = False,
) -> Array:
    """Check 1-d indices of the index dtype, and run the `scatter` primitive with them.

    With `reuse`, `x` may be overwritten.
    """
    indices = update_indices(call, name, backend, indices, extent(x, 0))
    scatter = prims.scatter_over if reuse else scatter_or_drop
    return scatter(backend, x, indices, backend.cast(values, x.dtype), reduce)


def to_front(backend: Backend, x: Array, axis: int) -> Array:
    return backend.xp.moveaxis(x, axis, 0) if axis else x


def from_front(backend: Backend, x: Array, axis: int) -> Array:
    return backend.xp.moveaxis(x, 0, axis) if axis else x


def widest_integers(backend: Backend, x: Array) -> Array:
    """Bools or integers in the dtype of their sum."""
    name = "uint64" if backend.traits[x.dtype].kind == "u" else "int64"
    return backend.cast(x, backend.dtype(name, backend.device(x)))
