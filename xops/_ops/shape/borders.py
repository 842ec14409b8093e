"""What each of `pad`'s modes puts before and after an array, along one axis.

Each function takes its mode's options first. With those bound, it is a `Border`.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

from ..._backends import Backend
from ..._primitives.precision import widest, without_half
from ..._shapes import along
from ..._types import Array
from .summaries import SUMMARIES

Pair: TypeAlias = tuple[int, int]
Sides: TypeAlias = tuple[Array, Array]
"""The values before and after the array, in its dtype. Each broadcasts to its border's shape."""

Border: TypeAlias = Callable[[Backend, Array, int, Pair], Sides]
"""Computes the `Sides` from the backend, the array, the axis and the two widths."""


def zeros(backend: Backend, x: Array, axis: int, widths: Pair) -> Sides:
    zero = backend.xp.zeros((), dtype=x.dtype, device=backend.device(x))
    return zero, zero


def constants(values: Array, backend: Backend, x: Array, axis: int, widths: Pair) -> Sides:
    return values[axis, 0], values[axis, 1]


def edges(backend: Backend, x: Array, axis: int, widths: Pair) -> Sides:
    return _head(x, axis, 1), _tail(x, axis, 1)


def wraps(backend: Backend, x: Array, axis: int, widths: Pair) -> Sides:
    copies = -(-max(widths) // x.shape[axis])
    if copies > 1:
        x = backend.xp.tile(x, (copies, *(1,) * (x.ndim - 1 - axis)))
    return _tail(x, axis, widths[0]), _head(x, axis, widths[1])


def reflections(
    repeats_edge: bool, is_odd: bool, backend: Backend, x: Array, axis: int, widths: Pair
) -> Sides:
    xp, dtype = backend.xp, x.dtype
    if x.shape[axis] == 1:
        return x, x
    skipped = 0 if repeats_edge else 1
    if not is_odd and max(widths) > x.shape[axis]:
        image = xp.flip(x[along(axis, slice(skipped, x.shape[axis] - skipped))], axis=axis)
        before = wraps(backend, xp.concat([x, image], axis=axis), axis, (widths[0], 0))[0]
        return before, wraps(backend, xp.concat([image, x], axis=axis), axis, (0, widths[1]))[1]

    def side(width: int, is_after: bool) -> Array:
        near, far = (_tail, _head) if is_after else (_head, _tail)
        source = near(x, axis, min(width + 1, x.shape[axis]))
        source = without_half(backend, source) if is_odd else source
        length = source.shape[axis] + width
        while True:  # each pass doubles what there is to mirror
            count = min(length - source.shape[axis], source.shape[axis] - skipped)
            image = xp.flip(far(near(source, axis, count + skipped), axis, count), axis=axis)
            if is_odd:
                image = _mirrored_in_value(backend, image, near(source, axis, 1))
            if count == width:
                return backend.cast(image, dtype)
            source = xp.concat([source, image] if is_after else [image, source], axis=axis)
            if source.shape[axis] == length:
                return backend.cast(near(source, axis, width), dtype)

    return side(widths[0], False), side(widths[1], True)


def _mirrored_in_value(backend: Backend, x: Array, centre: Array) -> Array:
    xp = backend.xp
    if backend.traits[x.dtype].kind == "b":
        return xp.logical_or(centre, x)
    return xp.subtract(xp.add(centre, centre), x)


def ramps(ends: Array, backend: Backend, x: Array, axis: int, widths: Pair) -> Sides:
    first, last = edges(backend, x, axis, widths)
    before = _ramp(backend, ends[axis, 0], first, axis, widths[0])
    after = _ramp(backend, ends[axis, 1], last, axis, widths[1])
    return before, backend.xp.flip(after, axis=axis)


def _ramp(backend: Backend, end: Array, edge: Array, axis: int, width: int) -> Array:
    """`width` evenly spaced values, from `end` up to but not including `edge`."""
    xp, device = backend.xp, backend.device(edge)
    if width == 0:
        return _head(edge, axis, 0)
    steps = xp.reshape(xp.arange(width, device=device), (width, *(1,) * (edge.ndim - 1 - axis)))
    traits = backend.traits[edge.dtype]
    if backend.traits[end.dtype].is_integer:
        wide = backend.dtype("uint64" if traits.kind == "u" else "int64", device)
        end, edge, steps = [backend.cast(each, wide) for each in (end, edge, steps)]
        # Dividing first keeps the weighted sum from overflowing; the remainders make it exact.
        wholes, remainders = [
            xp.add(
                xp.multiply(part(end, width), xp.subtract(width, steps)),
                xp.multiply(part(edge, width), steps),
            )
            for part in (xp.floor_divide, xp.remainder)
        ]
        ramp = xp.add(wholes, xp.floor_divide(remainders, width))
    else:
        ramp = end + (widest(backend, edge) - end) * widest(backend, steps) / width
        ramp = xp.floor(ramp) if traits.is_integer else ramp
    return backend.cast(ramp, backend.dtypes[traits.name])


def statistics(
    name: str, lengths: list[Pair], backend: Backend, x: Array, axis: int, widths: Pair
) -> Sides:
    def summary(part: Array) -> Array:
        if part.shape[axis] == 0:
            return backend.xp.full((), math.nan, dtype=x.dtype, device=backend.device(x))
        return SUMMARIES[name](backend, part, axis)

    first, last = [min(length, x.shape[axis]) for length in lengths[axis]]
    before = summary(_head(x, axis, first))
    return before, before if first == last == x.shape[axis] else summary(_tail(x, axis, last))


def _head(x: Array, axis: int, count: int) -> Array:
    return x[along(axis, slice(0, count))]


def _tail(x: Array, axis: int, count: int) -> Array:
    return x[along(axis, slice(x.shape[axis] - count, None))]
