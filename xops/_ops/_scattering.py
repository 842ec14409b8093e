"""Scattering by a user's indices, which have yet to be checked."""

from .._backends import Backend
from .._call import Call
from .._shapes import element_count, extent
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
    *,
    negative: bool = True,
    reuse: bool = False,
) -> Array:
    """The `scatter` primitive for any 1-d indices of the index dtype.

    The values may have a narrower dtype than `x`, which is not half precision if it accumulates.
    With `reuse`, `x` may be overwritten.
    """
    length = extent(x, 0)
    if reuse:  # a bad index must not leave the work half done
        indices = update_indices(call, name, backend, indices, length, negative=negative)
    if element_count(values) != 0:
        result = backend.shortcut("scatter_unchecked", x, indices, values, reduce, negative, reuse)
        if result is not None:
            return result
    if not reuse:
        indices = update_indices(call, name, backend, indices, length, negative=negative)
    return scatter_or_drop(backend, x, indices, backend.cast(values, x.dtype), reduce)


def to_front(backend: Backend, x: Array, axis: int) -> Array:
    return backend.xp.moveaxis(x, axis, 0) if axis else x


def from_front(backend: Backend, x: Array, axis: int) -> Array:
    return backend.xp.moveaxis(x, 0, axis) if axis else x


def widest_integers(backend: Backend, x: Array) -> Array:
    """Bools or integers in the dtype of their sum."""
    name = "uint64" if backend.traits[x.dtype].kind == "u" else "int64"
    return backend.cast(x, backend.dtype(name, backend.device(x)))
