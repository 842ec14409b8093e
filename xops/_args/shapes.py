"""Shape arguments, and checks on the shapes of arrays."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .._backends import Backend
from .._call import Call
from .._primitives.ceilings import ADDRESSABLE_ELEMENTS, HELD_ELEMENTS, PYTHON_STEPS
from .._shapes import extent, is_array
from .._types import Array, Shape
from .scalars import as_count, as_integers


def as_shape(call: Call, name: str, shape: Any) -> Shape:
    """A tuple of lengths, from one or a sequence of them."""
    return tuple([as_count(call, name, length) for length in as_integers(call, name, shape)])


def broadcast_shape(call: Call, /, **arrays: Array) -> tuple[Any, ...]:
    """The shape that the arrays broadcast to, with None for an unknown length."""
    lengths: list[int | None] = [1] * max([x.ndim for x in arrays.values()])
    for x in arrays.values():
        for axis in range(-x.ndim, 0):
            length, so_far = extent(x, axis), lengths[axis]
            if so_far == 1 or (so_far is None and length != 1):
                lengths[axis] = length
            elif length is not None and length != 1 and length != so_far:
                shapes = ", ".join(f"{name} {tuple(x.shape)}" for name, x in arrays.items())
                raise call.value_error(f"these shapes do not broadcast together: {shapes}")
    return tuple(lengths)


def check_ndim(call: Call, name: str, x: Array, least: int, most: int | None = None) -> None:
    if x.ndim < least or (most is not None and x.ndim > most):
        wanted = (
            f"{least} or more" if most is None else most if most == least else f"{least} to {most}"
        )
        noun = "dimension" if wanted == 1 else "dimensions"
        raise call.value_error(f"{name} must have {wanted} {noun}, got shape {tuple(x.shape)}")


def check_allocatable(call: Call, name: str, shape: Sequence[int | None]) -> None:
    """Refuse a result that no machine could hold, with one error type on every backend."""
    if math.prod([length or 1 for length in shape]) > ADDRESSABLE_ELEMENTS:
        raise MemoryError(f"{call.name}: {name} asks for an array of shape {tuple(shape)}")


def check_holdable(call: Call, name: str, shape: Sequence[int | None]) -> None:
    """Like `check_allocatable`, for an array that even a lazy backend must hold in one piece."""
    if math.prod([length or 1 for length in shape]) > HELD_ELEMENTS:
        raise MemoryError(f"{call.name}: {name} asks for an array of shape {tuple(shape)}")


def length_of(backend: Backend, x: Array, axis: int) -> Array | int:
    """The length of an axis: a number or, where it is unknown, a 0-d array."""
    length = extent(x, axis)
    return backend.count_along(x, axis % x.ndim) if length is None else length


def require_length(
    backend: Backend,
    x: Array,
    axis: int,
    suits: Callable[[Any], Any],
    error: Callable[[], Exception],
) -> Array:
    """Check the length of an axis, and return `x`. An unknown length is checked when computed."""
    length = length_of(backend, x, axis)
    if is_array(length):
        return backend.require(x, suits(length), error)
    if not suits(length):
        raise error()
    return x


def equally_long(
    backend: Backend, error: Callable[[], Exception], *operands: tuple[Array, Sequence[int]]
) -> list[Array]:
    """Check that the arrays have equal lengths on the axes given with each, and return them.

    Use the returned arrays from then on, since they carry the check of any unknown lengths.
    """
    lengths = [[extent(x, axis) for axis in axes] for x, axes in operands]
    if any(len(own) != len(lengths[0]) for own in lengths):
        raise error()
    for column in zip(*lengths, strict=True):
        known = [length for length in column if length is not None]
        if any(length != known[0] for length in known):
            raise error()
    return backend.lined_up(operands, error)


def broadcastable(call: Call, backend: Backend, /, **arrays: Array) -> list[Array]:
    """Check that the arrays broadcast together. Use the returned ones, as with `equally_long`."""
    broadcast_shape(call, **arrays)
    if not backend.allows_unknown_sizes:
        return list(arrays.values())
    return backend.lined_up([(x, range(-x.ndim, 0)) for x in arrays.values()], None)


def check_known_sizes(call: Call, *lengths: Any) -> None:
    """Refuse the unknown lengths of a lazy array, for an op that needs them to shape its result."""
    if float in [type(length) for length in lengths]:
        raise call.value_error(
            "this needs the chunk sizes of a lazy array; call its compute_chunk_sizes() first"
        )


def check_countable(call: Call, name: str, count: int) -> None:
    """Refuse a count of parts that a Python loop could not make in any reasonable time."""
    if count > PYTHON_STEPS:
        raise MemoryError(f"{call.name}: {name} asks for {count} parts")
