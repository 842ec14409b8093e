"""Functions that need no repair, reached without the layers that outweigh a small call."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...._types import Array

all = partial(np.logical_and.reduce, axis=None, dtype=np.bool)
any = partial(np.logical_or.reduce, axis=None, dtype=np.bool)
max = partial(np.maximum.reduce, axis=None)
min = partial(np.minimum.reduce, axis=None)


def argmax(x: Array, /, *, axis: int | None = None, keepdims: bool = False) -> Array:
    return x.argmax(axis, keepdims=keepdims)


def argmin(x: Array, /, *, axis: int | None = None, keepdims: bool = False) -> Array:
    return x.argmin(axis, keepdims=keepdims)


def matrix_transpose(x: Array, /) -> Array:
    return x.mT


def meshgrid(*vectors: Array, indexing: Any = "xy") -> tuple[Array, ...]:
    if len(vectors) != 2 or indexing != "xy":
        return np.meshgrid(*vectors, indexing=indexing)
    x, y = vectors
    return x[None].repeat(len(y), 0), y[:, None].repeat(len(x), 1)


def permute_dims(x: Array, /, axes: tuple[int, ...]) -> Array:
    return x.transpose(axes)


def stack(arrays: Sequence[Array], /, *, axis: int = 0) -> Array:
    # `concatenate` refuses unequal shapes too, and is quicker to reach.
    return np.stack(arrays, axis) if axis else np.concatenate([x[None] for x in arrays])


def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    return x.take(indices, axis)
