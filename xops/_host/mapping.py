"""Running a function on an array piece by piece, so that its temporaries stay in the cache."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .. import _primitives as prims
from .._primitives.backend import Backend
from .._primitives.mapping import Reduction
from .._primitives.tuning import limits
from .._shapes import along
from .._types import Array
from .blocks import blocks


def map_elements(
    backend: Backend, formula: Callable[..., Array], *arrays: Array, block_length: int
) -> Array:
    """Apply `formula` block by block. The arrays are contiguous, and 0-d or of one shape."""
    shape, *others = {x.shape for x in arrays if x.ndim} or {()}
    if others or math.prod(shape) <= 4 * block_length:
        return None
    flat = [x.reshape(-1) if x.ndim else x for x in arrays]
    result: Array = None
    for block in blocks(math.prod(shape), block_length):
        piece = formula(*[x[block] if x.ndim else x for x in flat])
        if result is None:
            result = backend.xp.empty(shape, dtype=piece.dtype)
        result.reshape(-1)[block] = piece
    return result


def by_branch(backend: Backend, cond: Array, evaluate: Callable[..., list[Array]]) -> Array:
    """Evaluate each branch on only the elements that `cond` selects for it."""
    xp, flat = backend.xp, cond.reshape(-1)
    chosen, others = xp.nonzero(flat)[0], xp.nonzero(~flat)[0]
    parts = evaluate(
        lambda x: xp.take(x.reshape(-1), chosen), lambda x: xp.take(x.reshape(-1), others)
    )
    out = xp.empty(flat.shape, dtype=parts[0].dtype, device=cond.device)
    for indices, part in zip((chosen, others), parts, strict=True):
        out = prims.scatter(backend, out, indices, xp.broadcast_to(part, indices.shape), "set")
    return out.reshape(cond.shape)


def reduce_pieces(
    backend: Backend,
    reduce: Callable[..., Any],
    arrays: Sequence[Array],
    how: Reduction,
    strides: Sequence[int],
    threads: int,
) -> Any:
    """Reduce in pieces whose 8-byte temporaries fit the cache, and are no larger than the input."""
    size = min(8 * limits.block * threads, max(arrays[0].nbytes // 8, limits.block))
    is_long = math.prod(arrays[0].shape) > 2 * size
    return _by_cutting(backend, reduce, arrays, how, strides, size) if is_long else None


def _by_cutting(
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
    # A reduced axis is halved, so that merging the results is as accurate as a pairwise sum.
    length = -(-shape[axis] // 2) if is_reduced else max(shape[axis] // count, 1)
    results = []
    for block in blocks(shape[axis], length):
        pieces = [_piece(x, axis - len(shape), block) for x in arrays]
        results.append(_by_cutting(backend, reduce, pieces, how, strides, size))

    dropped = 0 if how.keepdims else sum(later > axis for later in how.axes)

    def join(parts: Sequence[Array]) -> Array:
        if is_reduced:
            return getattr(backend.xp, how.merge)(*parts)
        return backend.xp.concat(parts, axis=axis - len(shape) + dropped)

    if isinstance(results[0], tuple):
        return tuple(map(join, zip(*results, strict=True)))
    return join(results)


def _piece(x: Array, axis: int, block: slice) -> Array:
    """Slice `x` along a negative `axis`, unless `x` is broadcast along it."""
    is_broadcast = x is None or x.ndim < -axis or x.shape[axis] == 1
    return x if is_broadcast else x[along(x.ndim + axis, block)]
