"""The shape that NumPy's indexing gives."""

import operator
from typing import Any

import numpy as np

from .array import ShapeArray, constant
from .rules import folding
from .sizes import Size, Sizes, agreed, broadcast
from .standard import asarray


def getitem(x: ShapeArray, key: Any) -> Any:
    parts = key if isinstance(key, tuple) else (key,)
    return _indexed(x, tuple(map(_as_part, parts)))


def check_bounds(indices: ShapeArray, size: Size) -> None:
    if size is None or not indices.size:
        return
    ends = (0,) if indices.values is None else (indices.values.min(), indices.values.max())
    for index in ends:
        if not -size <= int(index) < size:
            raise IndexError(f"index {index} is out of bounds for an axis of size {size}")


def _as_part(part: Any) -> Any:
    if part is None or part is ... or isinstance(part, slice):
        return part
    if isinstance(part, (list, tuple)) and not part:
        return constant(np.empty(0, np.intp))
    array = asarray(part)
    if array.dtype.kind not in "biu":
        raise IndexError(f"an index must be of integers or bools, got {array.dtype}")
    return array


def _axes_used(part: Any) -> int:
    if isinstance(part, ShapeArray) and part.dtype.kind == "b":
        return part.ndim
    return 0 if part is None or part is ... else 1


def _rule(x: ShapeArray, parts: tuple[Any, ...]) -> ShapeArray:
    spare = x.ndim - sum(map(_axes_used, parts))
    if spare < 0:
        raise IndexError(f"too many indices for an array of shape {x.shape}")
    if sum(part is ... for part in parts) > 1:
        raise IndexError("an index can hold only one ellipsis")
    axis, kept, picked, places = 0, list[Size](), list[Sizes](), list[tuple[int, int]]()
    for position, part in enumerate(parts):
        sizes = x.shape[axis : axis + (spare if part is ... else _axes_used(part))]
        axis += len(sizes)
        if isinstance(part, ShapeArray):
            picked.append(_picked(part, sizes))
            places.append((position, len(kept)))
        elif isinstance(part, slice):
            kept.append(_sliced(part, sizes[0]))
        else:
            kept += [1] if part is None else sizes
    kept += x.shape[axis:]
    # The axes that arrays pick stay in place if the arrays are adjacent, and otherwise come first.
    are_adjacent = places and places[-1][0] - places[0][0] == len(places) - 1
    at = places[0][1] if are_adjacent else 0
    return ShapeArray((*kept[:at], *broadcast(*picked, error=IndexError), *kept[at:]), x.dtype)


def _picked(index: ShapeArray, sizes: Sizes) -> Sizes:
    if index.dtype.kind != "b":
        check_bounds(index, sizes[0])
        return index.shape
    for pair in zip(index.shape, sizes, strict=True):
        agreed(*pair, error=IndexError)
    return (None if index.values is None else int(np.count_nonzero(index.values)),)


def _sliced(part: slice, size: Size) -> Size:
    ends = (part.start, part.stop, part.step)
    if any(isinstance(end, ShapeArray) and end.values is None for end in ends):
        return None
    if size is not None:
        return len(range(size)[part])
    reach = 1 + sum(abs(operator.index(end)) for end in ends if end is not None)
    # The length is unknown, unless the slice is empty on every axis. It is enough to try axes that
    # just reach each of its ends.
    lengths = {reach, *(abs(int(end)) + more for end in ends[:2] if end for more in (0, 1)), 1}
    return None if any(range(length)[part] for length in lengths) else 0


_indexed = folding(operator.getitem, _rule)
