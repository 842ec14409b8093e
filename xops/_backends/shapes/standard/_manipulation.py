"""Functions that rearrange, join or repeat elements."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from ..array import ShapeArray
from ..rules import folding, native, rule_for
from ..sizes import (
    Size,
    agreed,
    agreed_shape,
    broadcast,
    product,
    replaced,
    stretched,
    total,
    without,
)
from ._creation import as_sizes, asarray

__all__ = [
    "broadcast_arrays",
    "broadcast_shapes",
    "broadcast_to",
    "concat",
    "expand_dims",
    "matrix_transpose",
    "meshgrid",
    "moveaxis",
    "permute_dims",
    "repeat",
    "reshape",
    "squeeze",
    "stack",
    "tile",
    "unstack",
]

_rule = rule_for(native)

broadcast_shapes = broadcast


_spread = folding(native.broadcast_to, lambda x, shape: ShapeArray(shape, x.dtype))


def broadcast_to(x: ShapeArray, /, shape: Any) -> Any:
    return _spread(x, stretched(x.shape, as_sizes(shape)))


def broadcast_arrays(*arrays: ShapeArray) -> tuple[Any, ...]:
    shape = broadcast(*(x.shape for x in arrays))
    return tuple(broadcast_to(x, shape) for x in arrays)


@_rule
def meshgrid(*vectors: ShapeArray, indexing: str = "xy") -> tuple[ShapeArray, ...]:
    sizes = [x.size for x in vectors]
    if indexing == "xy":
        sizes[:2] = sizes[1::-1]
    return tuple(ShapeArray(tuple(sizes), x.dtype) for x in vectors)


@_rule
def concat(arrays: Sequence[ShapeArray], /, *, axis: int | None = 0) -> ShapeArray:
    dtype = np.result_type(*(x.dtype for x in arrays))
    if axis is None:
        return ShapeArray((total([x.size for x in arrays]),), dtype)
    agreed(*(x.ndim for x in arrays))
    axis = normalize_axis_index(axis, arrays[0].ndim)
    others = agreed_shape(*(replaced(x.shape, axis, None) for x in arrays))
    return ShapeArray(replaced(others, axis, total([x.shape[axis] for x in arrays])), dtype)


@_rule
def stack(arrays: Sequence[ShapeArray], /, *, axis: int = 0) -> ShapeArray:
    shape = list(agreed_shape(*(x.shape for x in arrays)))
    shape.insert(normalize_axis_index(axis, len(shape) + 1), len(arrays))
    return ShapeArray(tuple(shape), np.result_type(*(x.dtype for x in arrays)))


def unstack(x: ShapeArray, /, *, axis: int = 0) -> tuple[Any, ...]:
    return tuple(moveaxis(x, axis, 0))


@_rule
def expand_dims(x: ShapeArray, /, axis: Any = 0) -> ShapeArray:
    ndim = x.ndim + np.size(axis)
    new, old = normalize_axis_tuple(axis, ndim), iter(x.shape)
    return ShapeArray(tuple(1 if each in new else next(old) for each in range(ndim)), x.dtype)


@_rule
def squeeze(x: ShapeArray, /, axis: Any) -> ShapeArray:
    axes = normalize_axis_tuple(axis, x.ndim)
    agreed(1, *(x.shape[each] for each in axes))
    return ShapeArray(without(x.shape, axes), x.dtype)


@_rule
def permute_dims(x: ShapeArray, /, axes: Sequence[int]) -> ShapeArray:
    order = normalize_axis_tuple(axes, x.ndim)
    agreed(len(order), x.ndim)
    return ShapeArray(tuple(x.shape[axis] for axis in order), x.dtype)


def moveaxis(x: ShapeArray, source: Any, destination: Any, /) -> Any:
    source, destination = (normalize_axis_tuple(axes, x.ndim) for axes in (source, destination))
    moved = dict(zip(destination, source, strict=True))
    others = (axis for axis in range(x.ndim) if axis not in source)
    return permute_dims(x, [moved[at] if at in moved else next(others) for at in range(x.ndim)])


def matrix_transpose(x: ShapeArray, /) -> Any:
    return moveaxis(x, -1, -2)


@_rule
def reshape(x: ShapeArray, /, shape: Sequence[Size], *, copy: bool | None = None) -> ShapeArray:
    free = [axis for axis, size in enumerate(shape) if size == -1]
    sizes = as_sizes([1 if size == -1 else size for size in shape])
    given, count = product(sizes), x.size
    if given is None or count is None:
        fits, rest = not (free and given == 0), None
    elif free:
        fits, rest = given > 0 and count % given == 0, count // max(given, 1)
    else:
        fits, rest = given == count, None
    if len(free) > 1 or not fits:
        raise ValueError(f"cannot reshape an array of shape {x.shape} into {tuple(shape)}")
    return ShapeArray(replaced(sizes, free[0], rest) if free else sizes, x.dtype)


@_rule
def repeat(x: ShapeArray, repeats: Any, /, *, axis: int | None = None) -> ShapeArray:
    shape, counts = (x.size,) if axis is None else x.shape, asarray(repeats)
    axis = normalize_axis_index(axis or 0, len(shape))
    stretched(counts.shape, (shape[axis],))
    if counts.values is None:
        return ShapeArray(replaced(shape, axis, 0 if shape[axis] == 0 else None), x.dtype)
    as_sizes([counts.values.min(initial=0)])
    length = product([int(counts.values.sum()), shape[axis] if counts.size == 1 else 1])
    return ShapeArray(replaced(shape, axis, length), x.dtype)


def tile(x: ShapeArray, repetitions: Sequence[Size], /) -> ShapeArray:
    ndim = max(x.ndim, len(repetitions))
    padded = [(1,) * (ndim - len(sizes)) + sizes for sizes in (x.shape, as_sizes(repetitions))]
    return ShapeArray(tuple(map(product, zip(*padded, strict=True))), x.dtype)
