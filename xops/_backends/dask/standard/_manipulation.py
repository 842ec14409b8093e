"""Functions that move elements.

The faults below were seen in Dask 2026.11.
"""

import math
from collections.abc import Sequence
from functools import partial
from operator import getitem
from typing import Any

import dask.array as da
import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from ...._shapes import along, element_count, extent
from ...._types import Array
from ..graphs import (
    UNKNOWN,
    Operand,
    aligned,
    check_divisible,
    chunk_limit,
    chunkwise,
    constant,
    constant_values,
    each_chunk,
    from_tasks,
    key,
    merged,
    new_name,
    with_sizes,
    without_empty_chunks,
)
from ..host import OnNumPy, gathered, known_shape
from ._creation import check_known
from ._elementwise import astype, from_the_right, result_type

__all__ = [
    "broadcast_arrays",
    "broadcast_to",
    "concat",
    "expand_dims",
    "flip",
    "matrix_transpose",
    "meshgrid",
    "moveaxis",
    "nonzero",
    "permute_dims",
    "repeat",
    "reshape",
    "roll",
    "squeeze",
    "stack",
    "take",
    "take_along_axis",
    "tile",
    "unstack",
]


def broadcast_to(x: Array, /, shape: Sequence[Any]) -> Array:
    wanted = [None if length != length else length for length in shape]
    own = [1] * (len(wanted) - x.ndim) + list(known_shape(x))
    pairs = list(zip(own, wanted, strict=False))
    if x.ndim > len(wanted) or any(a not in (1, None, b) and b is not None for a, b in pairs):
        raise ValueError(f"shape {x.shape} does not broadcast to {tuple(shape)}")
    if own == wanted and x.ndim == len(wanted):
        return x
    check_known(*[b for a, b in pairs if a == 1])
    x = expand_dims(x, tuple(range(len(pairs) - x.ndim)))
    stretched = {axis: b for axis, (a, b) in enumerate(pairs) if b is not None and a != b}
    check_divisible(*stretched.values())
    x = merged(x, stretched)
    # Broadcast axes take no memory, but results computed from them do, so they are chunked too.
    kept = [1 if axis in stretched or n != n else n or 1 for axis, n in enumerate(x.chunksize)]
    room = chunk_limit() // (8 * math.prod(kept))
    chunks = list(x.chunks)
    for axis, length in reversed(stretched.items()):
        step = max(min(room, length), 1) if extent(x, axis) else max(length, 1)
        chunks[axis] = tuple(min(step, length - start) for start in range(0, length or 1, step))
        room //= step

    def task_at(index: tuple[int, ...]) -> Any:
        lengths = {axis: chunks[axis][index[axis]] for axis in stretched}
        source = tuple(0 if axis in stretched else i for axis, i in enumerate(index))
        return partial(_stretch, lengths), key(x, source)

    return from_tasks(new_name("broadcast"), task_at, chunks, x.dtype, [x])


def _stretch(lengths: dict[int, int], x: Any) -> Any:
    return np.broadcast_to(x, [lengths.get(axis, own) for axis, own in enumerate(x.shape)])


def broadcast_arrays(*arrays: Array) -> tuple[Array, ...]:
    if all(element_count(x) is not None for x in arrays):
        shape = np.broadcast_shapes(*[x.shape for x in arrays])
        return tuple(broadcast_to(x, shape) for x in arrays)
    labels, operands = range(-max(x.ndim for x in arrays), 0), list(map(from_the_right, arrays))
    return tuple(
        chunkwise(partial(_among, n), labels, *operands, dtype=x.dtype)
        for n, x in enumerate(arrays)
    )


def _among(n: int, *chunks: Any) -> Any:
    return np.broadcast_arrays(*chunks)[n]


def meshgrid(*vectors: Array, indexing: str = "xy") -> tuple[Array, ...]:
    axes = list(range(len(vectors)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    lines = [
        expand_dims(x, axis=tuple(other for other in range(len(axes)) if other != axis))
        for x, axis in zip(vectors, axes, strict=True)
    ]
    return broadcast_arrays(*lines)


def concat(arrays: Sequence[Array], /, *, axis: int | None = 0) -> Array:
    if axis is None:
        arrays, axis = [reshape(x, (-1,)) for x in arrays], 0
    ndim, dtype = arrays[0].ndim, result_type(*arrays)
    axis = normalize_axis_index(axis, ndim)
    others = [other for other in range(ndim) if other != axis]
    if any(x.ndim != ndim for x in arrays) or any(
        len({extent(x, other) for x in arrays} - {None}) > 1 for other in others
    ):
        raise ValueError(f"shapes {[x.shape for x in arrays]} do not join along axis {axis}")
    operands: list[Operand] = [
        (astype(x, dtype, copy=False), [(n,) if each == axis else each for each in range(ndim)])
        for n, x in enumerate(arrays)
    ]
    layout, operands = aligned(operands)
    pieces = [(x, position) for x, _ in operands for position in range(x.numblocks[axis])]
    sizes = [x.chunks[axis][position] for x, position in pieces]
    if math.isnan(sum(sizes)):  # Dask takes the sizes along an axis to be all known or none
        sizes = [UNKNOWN] * len(sizes)
    chunks = [tuple(sizes) if each == axis else layout[each] for each in range(ndim)]

    def task_at(index: tuple[int, ...]) -> Any:
        x, position = pieces[index[axis]]
        return np.asarray, key(x, index, axis, position)

    joined = from_tasks(new_name("concat"), task_at, chunks, dtype, [x for x, _ in operands])
    return without_empty_chunks(joined)


def stack(arrays: Sequence[Array], /, *, axis: int = 0) -> Array:
    return concat([expand_dims(x, axis=axis) for x in arrays], axis=axis)


def unstack(x: Array, /, *, axis: int = 0) -> tuple[Array, ...]:
    check_known(x.shape[axis])
    return tuple(x[along(axis % x.ndim, position)] for position in range(x.shape[axis]))


def expand_dims(x: Array, /, axis: Any = 0) -> Array:
    axes = normalize_axis_tuple(axis, x.ndim + np.size(axis))
    chunks = list(x.chunks)
    for each in sorted(axes):
        chunks.insert(each, (1,))
    return each_chunk(partial(np.expand_dims, axis=axes), x, chunks, x.dtype) if axes else x


def squeeze(x: Array, /, axis: Any) -> Array:
    axes = normalize_axis_tuple(axis, x.ndim)
    x = merged(x, axes)
    chunks = [sizes for each, sizes in enumerate(x.chunks) if each not in axes]
    return each_chunk(partial(np.squeeze, axis=axes), x, chunks, x.dtype) if axes else x


def permute_dims(x: Array, /, axes: Sequence[int]) -> Array:
    return x if tuple(axes) == tuple(range(x.ndim)) else x.transpose(tuple(axes))


def moveaxis(x: Array, source: Any, destination: Any, /) -> Array:
    # Give axis n the length n in an empty array. Its shape after the move is the permutation.
    return permute_dims(x, np.moveaxis(np.empty(range(x.ndim)), source, destination).shape)


def matrix_transpose(x: Array, /) -> Array:
    return moveaxis(x, -1, -2)


def flip(x: Array, /, *, axis: Any = None) -> Array:
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    f = partial(np.flip, axis=axes)

    def task_at(index: tuple[int, ...]) -> Any:
        mirrored = [x.numblocks[a] - 1 - i if a in axes else i for a, i in enumerate(index)]
        return f, key(x, tuple(mirrored))

    chunks = [sizes[::-1] if each in axes else sizes for each, sizes in enumerate(x.chunks)]
    return from_tasks(new_name("flip"), task_at, chunks, x.dtype, [x])


def reshape(x: Array, /, shape: Sequence[Any], *, copy: bool | None = None) -> Array:
    if element_count(x) is None:
        return _reshape_unknown(x, [None if n is None or n != n else n for n in shape])
    check_known(*shape)
    shape = np.broadcast_to(False, x.shape).reshape(shape).shape
    if shape == x.shape:
        return x.copy() if copy else x
    if (values := constant_values(x)) is not None:
        return constant(values.reshape(shape))
    if x.npartitions == 1 or not x.size:
        return gathered("xp.reshape", x, shape)
    if _without_ones(shape) == _without_ones(x.shape):
        return _with_ones_of(shape, x)
    x = without_empty_chunks(x)
    try:
        return x.reshape(shape)
    except NotImplementedError:  # Dask merges axes or splits them, but not both at once
        return x.reshape(-1).reshape(shape)


def _reshape_unknown(x: Array, shape: list[int | None]) -> Array:
    own, wanted = _without_ones(known_shape(x)), _without_ones(shape)
    if own == wanted or (own.count(None) == 1 and [-1 if n is None else n for n in own] == wanted):
        return _with_ones_of(shape, x)
    if wanted == [-1]:
        x = merged(x, range(1, x.ndim))
        return _with_ones_of(shape, each_chunk(np.ravel, x, [(UNKNOWN,) * x.numblocks[0]], x.dtype))
    if shape.count(None) + shape.count(-1) > 1:
        check_known(None)
    x = merged(x, range(x.ndim))
    f = OnNumPy("xp.reshape", tuple(-1 if n is None else n for n in shape))
    return each_chunk(f, x, [(UNKNOWN if n in (None, -1) else n,) for n in shape], x.dtype)


def _without_ones(shape: Sequence[Any]) -> list[Any]:
    return [length for length in shape if length != 1]


def _with_ones_of(shape: Sequence[Any], x: Array) -> Array:
    x = squeeze(x, tuple(axis for axis in range(x.ndim) if x.shape[axis] == 1))
    return expand_dims(x, tuple(axis for axis, length in enumerate(shape) if length == 1))


def roll(x: Array, /, shift: Any, *, axis: Any = None) -> Array:
    if not element_count(x) or not x.ndim:
        return gathered("xp.roll", x, shift, axis=axis)
    if axis is None:
        return reshape(roll(reshape(x, (-1,)), shift, axis=0), x.shape)
    return without_empty_chunks(da.roll(x, shift, axis))


def repeat(x: Array, repeats: Any, /, *, axis: int | None = None) -> Array:
    if axis is None:
        x, axis = reshape(x, (-1,)), 0
    axis = normalize_axis_index(axis, x.ndim)
    f, labels = OnNumPy("xp.repeat", axis=axis), range(x.ndim)
    if isinstance(repeats, da.Array):
        operands = (x, labels), (repeats, [axis] * repeats.ndim)
        return chunkwise(f, labels, *operands, dtype=x.dtype, sizes={axis: UNKNOWN})
    sizes = [size * repeats if size == size else UNKNOWN for size in x.chunks[axis]]
    f = OnNumPy("xp.repeat", repeats, axis=axis)
    return without_empty_chunks(each_chunk(f, x, with_sizes(x, axis, sizes), x.dtype))


def tile(x: Array, repetitions: tuple[int, ...], /) -> Array:
    count = element_count(x)
    if count is None or count * math.prod(repetitions) * x.itemsize <= chunk_limit():
        return gathered("xp.tile", x, repetitions)
    if x.nbytes > chunk_limit():
        check_divisible(count, *repetitions)
        return da.tile(x, repetitions)
    # Dask would make a chunk of each copy, however small.
    shape = (*[1] * (len(repetitions) - x.ndim), *x.shape)
    counts = (*[1] * (x.ndim - len(repetitions)), *repetitions)
    check_divisible(*shape, *counts)
    room = chunk_limit() // x.nbytes
    copies: list[int] = []
    for wanted in reversed(counts):
        copies.insert(0, min(wanted, room))
        room //= copies[0]
    block = gathered("xp.tile", x, tuple(copies))
    ends = tuple(length * wanted for length, wanted in zip(shape, counts, strict=True))
    chunks = da.core.normalize_chunks(block.shape, ends)

    def task_at(index: tuple[int, ...]) -> Any:
        corner = tuple(slice(sizes[i]) for sizes, i in zip(chunks, index, strict=True))
        return getitem, key(block, (0,) * block.ndim), corner

    return from_tasks(new_name("tile"), task_at, chunks, x.dtype, [block])


def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    axis = normalize_axis_index(axis or 0, x.ndim)
    labels = [*range(axis), *["index"] * indices.ndim, *range(axis + 1, x.ndim)]
    operands = (x, range(x.ndim)), (indices, ["index"] * indices.ndim)
    return chunkwise(OnNumPy("xp.take", axis=axis), labels, *operands, dtype=x.dtype)


def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    axis = normalize_axis_index(axis, x.ndim)
    labels = ["index" if each == axis else each for each in range(x.ndim)]
    f = OnNumPy("xp.take_along_axis", axis=axis)
    return chunkwise(f, labels, (x, range(x.ndim)), (indices, labels), dtype=x.dtype)


def nonzero(x: Array, /) -> tuple[Array, ...]:
    x = merged(x, range(extent(x, 0) is not None, x.ndim))
    starts = np.cumsum([0, *x.chunks[0][:-1]]).tolist()

    def coordinates(axis: int) -> Array:
        def task_at(index: tuple[int, ...]) -> Any:
            f = partial(_coordinates, axis, 0 if axis else starts[index[0]])
            return f, key(x, (*index, *[0] * (x.ndim - 1)))

        chunks = [(UNKNOWN,) * x.numblocks[0]]
        return from_tasks(new_name("nonzero"), task_at, chunks, np.intp, [x])

    return tuple(coordinates(axis) for axis in range(x.ndim))


def _coordinates(axis: int, start: int, chunk: Any) -> Any:
    return chunk.nonzero()[axis] + start
