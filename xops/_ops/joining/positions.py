"""The `obj` of `insert` and `delete`, as checked, non-negative indices.

Positions that are known without reading an array stay in Python, so that they can be traced.
"""

from typing import Any, TypeAlias

from ... import _primitives as prims
from ..._args import Place, as_integer, check_known_sizes
from ..._args.arrays import convert
from ..._args.literals import Literal, read_literal
from ..._backends import Backend, backend_of
from ..._call import Call
from ..._types import Array
from .._indices import as_indices, checked_indices, out_of_range

Positions: TypeAlias = Any
"""A range, a list of ints, or a 1-d array."""


def is_listed(positions: Positions) -> bool:
    return isinstance(positions, (range, list))


def is_mask(backend: Backend, positions: Positions) -> bool:
    return not is_listed(positions) and backend.traits[positions.dtype].kind == "b"


def as_index_array(place: Place, positions: Positions) -> Array:
    if not is_listed(positions):
        return positions
    backend, device = place
    dtype = backend.default_dtype("indexing", device)
    if isinstance(positions, range) and len(positions) > 1:
        bounds = positions.start, positions.stop, positions.step
        return backend.xp.arange(*bounds, dtype=dtype, device=device)
    return backend.from_python(list(positions), dtype, device)


def insertion_points(call: Call, place: Place, obj: Any, length: int) -> tuple[Positions, bool]:
    """Indices from 0 to `length` in the order given, and whether `obj` is a scalar."""
    if isinstance(obj, slice):
        return _as_range(call, obj, length), False
    backend, xp = place.backend, place.backend.xp
    given, are_flags = _read(call, place, obj)
    if len(given.shape) > 1 or (are_flags and not given.shape):
        raise call.value_error(
            f"obj must be an index, 1-d indices or a 1-d mask, got shape {tuple(given.shape)}"
        )
    if isinstance(given, Literal):
        return _listed(call, given, length, length), not given.shape
    if are_flags:
        if backend.is_lazy(given):  # the count of true flags decides how `values` is laid out
            raise call.type_error("obj must be known now, but it is a traced or lazy mask")
        indices = prims.compact(backend, as_index_array(place, range(given.shape[0])), given)
    else:
        indices = as_indices(call, "obj", backend, xp.reshape(given, (-1,)))
    is_valid = (indices >= -length) & (indices <= length)

    def error() -> Exception:
        return out_of_range(
            call, "obj", int(prims.compact(backend, indices, ~is_valid, 1)[0]), length
        )

    valid = backend.require(indices, is_valid, error)
    return xp.clip(xp.where(valid < 0, valid + length, valid), 0, length), not given.shape


def removed(call: Call, place: Place, obj: Any, length: int) -> Positions:
    """What `delete` removes: indices or a mask. A range or list is ascending, with no repeats."""
    if isinstance(obj, slice):
        span = _as_range(call, obj, length)
        return span if span.step > 0 or not span else range(span[-1], span[0] + 1, -span.step)
    given, are_flags = _read(call, place, obj)
    if are_flags:
        check_known_sizes(call, *given.shape)
    if are_flags and tuple(given.shape) != (length,):
        raise call.value_error(
            f"obj is a mask, so it must have shape ({length},), got shape {tuple(given.shape)}"
        )
    if isinstance(given, Literal):
        return sorted(set(_listed(call, given, length, length - 1)))
    flat = place.backend.xp.reshape(given, (-1,))
    return flat if are_flags else checked_indices(call, "obj", place.backend, flat, length)


def _as_range(call: Call, obj: slice, length: int) -> range:
    bounds = obj.start, obj.stop, obj.step
    start, stop, step = [None if i is None else as_integer(call, "obj", i) for i in bounds]
    if step == 0:
        raise call.value_error(f"obj must not have a step of zero, got {obj}")
    return range(length)[start:stop:step]


def _read(call: Call, place: Place, obj: Any) -> tuple[Any, bool]:
    """`obj` as a `Literal` of Python ints or bools, or else an array; and whether it is a mask."""
    is_index = type(obj) is int or (backend_of(obj) is None and hasattr(obj, "__index__"))
    if is_index and not isinstance(obj, bool):
        obj = as_integer(call, "obj", obj)
    literal = read_literal(call, "obj", obj)
    if literal is not None and (literal.widest in (bool, int) or not literal.values):
        return literal, literal.widest is bool
    array = convert(call, "obj", obj, place)
    return array, is_mask(place.backend, array)


def _listed(call: Call, literal: Literal, length: int, greatest: int) -> list[int]:
    indices = literal.values
    if literal.widest is bool:
        indices = [position for position, flag in enumerate(indices) if flag]
    for index in (min(indices), max(indices)) if indices else ():
        if not -length <= index <= greatest:
            raise out_of_range(call, "obj", index, length)
    return [index + length if index < 0 else int(index) for index in indices]
