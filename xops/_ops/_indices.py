"""Integer index arrays, checked against the length of an axis.

An index out of range raises where values can be read. Under tracing, a read is clamped and an
update is dropped.
"""

from typing import Any

from .. import _primitives as prims
from .._args import check_kind, check_known_sizes
from .._backends import Backend
from .._call import Call
from .._primitives.ceilings import ADDRESSABLE_ELEMENTS
from .._primitives.precision import index_dtype
from .._shapes import element_count
from .._types import Array

MODES = ("raise", "wrap", "clip")


class BadIndexError(IndexError, ValueError):
    """An index out of range. It has both types, because NumPy's choice varies by function."""


def out_of_range(call: Call, name: str, index: Any, length: int) -> BadIndexError:
    return BadIndexError(f"{call.name}: {name} holds {index}, out of range for length {length}")


def as_indices(call: Call, name: str, backend: Backend, indices: Array) -> Array:
    """Cast integers to the index dtype, clamping any that are too large for it.

    An empty array may have any dtype, so that `[]` is accepted.
    """
    dtype = index_dtype(backend, indices)
    if indices.dtype == dtype:
        return indices
    if element_count(indices) != 0:
        traits, wanted = check_kind(call, name, backend, indices, "iu"), backend.traits[dtype]
        if traits.digits > wanted.digits:
            indices = backend.xp.clip(indices, max=wanted.bounds[1])
    return backend.cast(indices, dtype)


def checked_indices(
    call: Call,
    name: str,
    backend: Backend,
    indices: Array,
    length: int,
    mode: str = "raise",
    *,
    negative: bool = True,
) -> Array:
    """Indices that are safe to read with: in the index dtype, from 0 to `length` - 1.

    `mode` is one of NumPy's `MODES`. With "raise", `negative` lets them count from the end.
    """
    xp = backend.xp
    given, indices = indices, as_indices(call, name, backend, indices)
    if 0 in indices.shape:
        return indices
    if length == 0:
        check_known_sizes(call, *indices.shape)
        raise BadIndexError(f"{call.name}: {name} is out of range for length 0")
    if mode == "wrap":
        if backend.traits[given.dtype].digits > backend.traits[indices.dtype].digits:
            return backend.cast(xp.remainder(given, length), indices.dtype)
        return xp.remainder(indices, length)
    if mode == "raise":
        indices, in_range = _from_start(call, name, backend, indices, length, negative)
        if in_range is None:
            return indices
    return xp.clip(indices, 0, length - 1)


def update_indices(
    call: Call,
    name: str,
    backend: Backend,
    indices: Array,
    length: int | None,
    *,
    negative: bool = True,
) -> Array:
    """Check indices for `scatter_or_drop`. Under tracing, those out of range become `length`.

    If `length` is None, it is not known yet, and the range is not checked.
    """
    indices = as_indices(call, name, backend, indices)
    if 0 in indices.shape or length is None:
        return indices
    indices, in_range = _from_start(call, name, backend, indices, length, negative)
    return indices if in_range is None else backend.xp.where(in_range, indices, length)


def scatter_or_drop(
    backend: Backend, x: Array, indices: Array, values: Array, reduce: str
) -> Array:
    """The `scatter` primitive, except that a traced index one past the end changes nothing."""
    if not backend.is_lazy(indices):
        return prims.scatter(backend, x, indices, values, reduce)
    xp = backend.xp
    spare = xp.zeros((1, *x.shape[1:]), dtype=x.dtype, device=backend.device(x))
    return prims.scatter(backend, xp.concat([x, spare]), indices, values, reduce)[:-1, ...]


def _from_start(
    call: Call, name: str, backend: Backend, indices: Array, length: int, negative: bool
) -> tuple[Array, Array | None]:
    """The indices counted from the start, and a mask of those in range (None: all are)."""
    xp = backend.xp
    check_known_sizes(call, length)
    lowest = -length if negative else 0
    least, greatest = xp.min(indices), xp.max(indices)

    def error() -> Exception:
        return out_of_range(call, name, int(least if least < lowest else greatest), length)

    in_range = None
    if backend.is_lazy(least):
        in_range = (indices >= lowest) & (indices < length)
        indices = backend.require(indices, in_range, error)
    else:
        first, last = backend.concrete(least, error), backend.concrete(greatest, error)
        if first < lowest or last >= length:
            raise error()
        negative = first < 0
    return xp.where(indices < 0, indices + length, indices) if negative else indices, in_range


def allocatable_indices(call: Call, name: str, backend: Backend, indices: Array) -> Array:
    """Check lazy indices whose maximum sets a result's length, so that it can be allocated."""

    def error() -> Exception:
        length = int(backend.xp.max(indices)) + 1
        return MemoryError(f"{call.name}: {name} asks for an array of length {length}")

    return backend.require(indices, indices < ADDRESSABLE_ELEMENTS, error)
