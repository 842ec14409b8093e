"""Reducing an array in pieces whose temporaries, however wide their dtype, stay in the cache."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ...._shapes import along
from ...._types import Array
from ...base import Backend
from ...portable.reduce_pieces import Reduction
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["reduce_pieces"]

_CACHED_SIZE = 8 * BLOCK_LENGTH


def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array], how: Reduction
) -> Any:
    x = arrays[0]
    size = piece_size(x.nbytes, threads=1)
    return by_cutting(backend, reduce, arrays, how, x.strides, size) if x.size > 2 * size else None


def piece_size(input_bytes: int, threads: int) -> int:
    """A temporary of eight bytes an element should fit the cache, and not outgrow the input."""
    return min(_CACHED_SIZE * threads, max(input_bytes // 8, BLOCK_LENGTH))


def by_cutting(
    backend: Backend,
    reduce: Callable[..., Any],
    arrays: Sequence[Array],
    how: Reduction,
    strides: Sequence[int],
    size: int,
) -> Any:
    """Cut the outermost axis that is long enough, and then each piece in the same way."""
    shape = arrays[0].shape
    count = -(-math.prod(shape) // max(size, 2 * how.least_size))
    cuttable = [axis for axis, length in enumerate(shape) if length > 1 and axis not in how.whole]
    if count == 1 or not cuttable:
        return reduce(*arrays)
    axis = max(cuttable, key=lambda axis: (min(shape[axis], count), abs(strides[axis])))
    is_reduced = axis in how.axes
    # Merging halves rounds as little as a pairwise sum does.
    length = -(-shape[axis] // 2) if is_reduced else max(shape[axis] // count, 1)
    results = []
    for block in blocks(shape[axis], length):
        pieces = [_piece(x, axis - len(shape), block) for x in arrays]
        results.append(by_cutting(backend, reduce, pieces, how, strides, size))

    dropped = 0 if how.keepdims else sum(later > axis for later in how.axes)

    def join(parts: Sequence[Array]) -> Array:
        if is_reduced:
            return getattr(backend.xp, how.merge)(*parts)
        return backend.xp.concat(parts, axis=axis - len(shape) + dropped)

    if isinstance(results[0], tuple):
        return tuple(map(join, zip(*results, strict=True)))
    return join(results)


def _piece(x: Array, axis: int, block: slice) -> Array:
    """`axis` counts from the end, where broadcast arrays line up."""
    is_broadcast = x is None or x.ndim < -axis or x.shape[axis] == 1
    return x if is_broadcast else x[along(x.ndim + axis, block)]
