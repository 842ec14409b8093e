"""Shape arguments, and checks on the shapes of arrays."""

import math
from collections.abc import Sequence
from typing import Any

from .._call import Call
from .._shapes import extent
from .._types import Array, Shape
from .scalars import as_count, as_integers

_ADDRESSABLE_ELEMENTS = 1 << 44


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
    if math.prod([length or 1 for length in shape]) > _ADDRESSABLE_ELEMENTS:
        raise MemoryError(f"{call.name}: {name} asks for an array of shape {tuple(shape)}")
