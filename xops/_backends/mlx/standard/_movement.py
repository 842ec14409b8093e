"""Rearranging, selecting and sorting.

MLX lacks `nonzero` and descending sorts, and gives uint32 indices, which it refuses to
differentiate through. Its `moveaxis` takes one axis, its `repeat` one count, and its `roll` only
32-bit shifts. The faults below were seen in MLX 0.32.
"""

from collections.abc import Sequence
from typing import Any

import mlx.core as mx
import numpy as np

from ...._types import Array
from ._creation import asarray
from ._dtypes import traits
from ._elementwise import promoted

# fmt: off
__all__ = [
    "argsort", "concat", "moveaxis", "nonzero", "repeat", "reshape", "roll", "searchsorted", "sort",
    "take", "take_along_axis",
]
# fmt: on


def concat(arrays: Sequence[Array], /, *, axis: int | None = 0) -> Array:
    return mx.concatenate(list(arrays), axis)


def moveaxis(x: Array, source: Any, destination: Any, /) -> Array:
    order = np.moveaxis(np.empty(range(x.ndim)), source, destination).shape
    return mx.transpose(x, order)


def reshape(x: Array, /, shape: Any, *, copy: bool | None = None) -> Array:
    return mx.reshape(x, shape)


def roll(x: Array, /, shift: Any, *, axis: Any = None) -> Array:
    if axis is None:
        return roll(x.reshape(-1), int(np.sum(shift)), axis=0).reshape(x.shape)
    for steps, each in np.broadcast(shift, axis) if x.size else ():
        x = mx.roll(x, int(steps % x.shape[each]), int(each))
    return mx.array(x)


def repeat(x: Array, repeats: Any, /, *, axis: int | None = None) -> Array:
    x, axis = (x.reshape(-1), 0) if axis is None else (x, axis)
    if isinstance(repeats, int) and x.size and repeats > 0:
        return mx.repeat(x, repeats, axis)
    return take(x, asarray(np.repeat(np.arange(x.shape[axis]), np.array(repeats))), axis=axis)


def nonzero(x: Array, /) -> tuple[Array, ...]:
    """The size of the result depends on values, so NumPy computes it."""
    return tuple(map(asarray, np.nonzero(np.array(x != 0))))


def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    axis = (axis or 0) % x.ndim
    if not (x.size and indices.size):
        return mx.zeros((*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]), x.dtype)
    return mx.take(x, mx.stop_gradient(indices), axis)


def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    if not x.size:
        shape = np.take_along_axis(np.empty(x.shape), np.array(indices), axis).shape
        return mx.zeros(shape, x.dtype)
    return mx.take_along_axis(x, mx.stop_gradient(indices), axis)


def argsort(x: Array, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Array:
    if not x.size:
        return mx.zeros(x.shape, mx.int64)
    if descending:
        return x.shape[axis] - 1 - mx.flip(argsort(mx.flip(x, axis), axis=axis), axis)
    return mx.argsort(mx.stop_gradient(x), axis).astype(mx.int64)


def sort(x: Array, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Array:
    return take_along_axis(x, argsort(x, axis=axis, descending=descending), axis=axis)


def searchsorted(x1: Array, x2: Any, /, *, side: str = "left", sorter: Array = None) -> Array:
    x1, x2 = promoted(x1 if sorter is None else take(x1, sorter), x2)
    if not (x1.size and x2.size):
        return mx.zeros(x2.shape, mx.int64)
    if traits(x1).kind in "bc":
        return asarray(np.searchsorted(np.array(x1), np.array(x2), side))  # type: ignore[call-overload]
    return mx.searchsorted(mx.stop_gradient(x1), mx.stop_gradient(x2), side).astype(mx.int64)
