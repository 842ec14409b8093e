"""Results written into one new array, where the ops' bodies would copy several times."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...._shapes import along
from ...._types import Array, Device, DType, Shape
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["apply_where", "assemble", "identity", "insert", "one_hot", "pad", "powers"]

Widths = Sequence[tuple[int, int]]
Borders = Callable[[Array, int], tuple[Array, Array]]


def pad(x: Array, widths: Widths, borders: Borders, *values: Array) -> Array:
    order: Any = "F" if x.flags.fnc else "C"
    return fill_padded(np.empty(padded_shape(x, widths), x.dtype, order), x, widths, borders)


def padded_shape(x: Array, widths: Widths) -> list[int]:
    return [length + sum(pair) for length, pair in zip(x.shape, widths, strict=True)]


def fill_padded(out: Array, x: Array, widths: Widths, borders: Borders) -> Array:
    """Each axis's borders come from what is filled so far. This also serves for tensors."""
    inner = [slice(pair[0], pair[0] + n) for n, pair in zip(x.shape, widths, strict=True)]
    out[tuple(inner)] = x
    for axis, pair in enumerate(widths):
        if sum(pair):
            filled = out[(*(slice(None),) * (axis + 1), *inner[axis + 1 :])]
            before, after = borders(filled[along(axis, inner[axis])], axis)
            filled[along(axis, slice(inner[axis].start))] = before
            filled[along(axis, slice(inner[axis].stop, None))] = after
    return out


def assemble(shape: Shape, corners: Sequence[Shape], parts: Sequence[Array]) -> Array:
    """Zeros, with each part placed from its corner on. The parts do not overlap."""
    allocate = np.empty if covers(shape, parts) else np.zeros
    return fill_parts(allocate(shape, parts[0].dtype), corners, parts)


def covers(shape: Shape, parts: Sequence[Array]) -> bool:
    return bool(sum([math.prod(part.shape) for part in parts]) == math.prod(shape))


def fill_parts(out: Array, corners: Sequence[Shape], parts: Sequence[Array]) -> Array:
    for corner, part in zip(corners, parts, strict=True):
        out[tuple([slice(i, i + n) for i, n in zip(corner, part.shape, strict=True)])] = part
    return out


def insert(x: Array, indices: Array, values: Array, axis: int) -> Array:
    return np.insert(x, indices, values, axis)


def identity(n: int, dtype: DType, device: Device) -> Array:
    return np.eye(n, dtype=dtype)


def one_hot(indices: Array, count: int, axis: int, dtype: DType) -> Array:
    """`indices` has length 1 along `axis`."""
    out = np.zeros((*indices.shape[:axis], count, *indices.shape[axis + 1 :]), dtype)
    np.put_along_axis(out, indices, 1, axis)
    return out


def powers(x: Array, count: int, increasing: bool) -> Array:
    return fill_powers(np.empty((len(x), count), x.dtype), x, increasing)


def fill_powers(out: Array, x: Array, increasing: bool) -> Array:
    """Powers are made as rows, which vectorises, and turned into columns while in the cache."""
    count = out.shape[1]
    for some in blocks(len(x), max(BLOCK_LENGTH // max(count, 1), 64)):
        rows = np.empty((max(count, 2), len(x[some])), x.dtype)
        rows[0], rows[1], highest = 1, x[some], 1
        while highest < count - 1:
            more = min(highest, count - 1 - highest)
            np.multiply(rows[1 : more + 1], rows[highest], out=rows[highest + 1 :][:more])
            highest += more
        out[some] = (rows[:count] if increasing else rows[:count][::-1]).T
    return out


def apply_where(cond: Array, evaluate: Callable[..., list[Array]]) -> Array:
    # Indices gather and scatter several times faster than an irregular mask does.
    chosen = np.flatnonzero(cond)
    others = cache(lambda: np.flatnonzero(~cond))
    first, second = evaluate(lambda x: x.take(chosen), lambda x: x.take(others()))
    out = np.empty(cond.size, first.dtype)
    out[others() if second.ndim else ...] = second
    out[chosen] = first
    return out.reshape(cond.shape)
