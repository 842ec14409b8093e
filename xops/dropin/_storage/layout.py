"""Translation of NumPy's strided views into slices that any backend can apply.

A layout's strides and offset count elements instead of bytes. Slicing or reshaping a layout lets
NumPy itself work out the view, or raise its usual error. `region_of` then finds slices, flips and
transposes that select the same elements from a buffer. Where there are none, `positions` gives an
index for each element.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from ..._types import Shape

Layout: TypeAlias = NDArray[Any]

_ORIGIN = np.empty(1, np.dtype([]))


@lru_cache(1024)
def layout_of(shape: Shape, strides: Shape | None = None) -> Layout:
    return as_strided(_ORIGIN, shape, dense_strides(shape) if strides is None else strides)


def offset_of(layout: Layout) -> int:
    """The position of a view's first element in the buffer's memory, counted in elements."""
    return layout.ctypes.data - _START


_START = _ORIGIN.ctypes.data


def dense_strides(shape: Shape, order: Shape | None = None) -> Shape:
    """Strides with no gaps, for axes listed from the slowest to the fastest."""
    strides, step = [0] * len(shape), 1
    for axis in reversed(range(len(shape)) if order is None else order):
        strides[axis] = step
        step *= max(shape[axis], 1)
    return tuple(strides)


def memory_order(strides: Shape) -> Shape:
    """The axes, from the largest stride to the smallest."""
    return tuple(sorted(range(len(strides)), key=lambda axis: -abs(strides[axis])))


def inverse(order: Shape) -> Shape:
    """The inverse of a permutation of axes."""
    return tuple(sorted(range(len(order)), key=order.__getitem__))


def is_dense(shape: Shape, strides: Shape, order: Shape | None = None) -> bool:
    """Whether the strides are contiguous in the given order of axes, by default C order."""
    steps = zip(shape, strides, dense_strides(shape, order), strict=True)
    return 0 in shape or all(length == 1 or own == dense for length, own, dense in steps)


def is_nested(shape: Shape, strides: Shape) -> bool:
    """Whether each stride steps past everything that the axes with smaller strides cover."""
    reach = 0
    for stride, length in sorted(zip(strides, shape, strict=True)):
        if length > 1 and stride <= reach:
            return False
        reach += stride * (length - 1)
    return True


class Region(NamedTuple):
    """The steps that turn a buffer's array into a view, in order. Empty steps are skipped."""

    frame: Shape | None
    """The shape to give the buffer's memory first, or None to keep its own."""
    key: tuple[Any, ...]
    """An index of integers and of slices with positive steps."""
    flipped: Shape
    """The axes to reverse."""
    order: Shape
    """The permutation of the axes."""
    new_axes: tuple[Any, ...]
    """An index that inserts the view's broadcast axes and its axes of length 1."""


@lru_cache(4096)
def region_of(
    own_shape: Shape, own_strides: Shape | None, offset: int, shape: Shape, strides: Shape
) -> Region | None:
    """Find the steps from a buffer to a view, or None if slices cannot make the view.

    `own_shape` and `own_strides` describe the buffer, and the other arguments the view. Overlapping
    windows are an example of a view that has no region.
    """
    own_strides = own_strides or dense_strides(own_shape)
    found = _region_in(own_shape, own_strides, offset, shape, strides)
    if found is not None or not is_dense(own_shape, own_strides, memory_order(own_strides)):
        return found
    # The view may come from a reshape, so try again with a shape inferred from its strides.
    steps = sorted((abs(s) for s, n in zip(strides, shape, strict=True) if s and n > 1))[:0:-1]
    blocks = [math.prod(own_shape)]
    for step in steps:
        blocks.append(math.gcd(blocks[-1], step))
    frame = tuple(outer // inner for outer, inner in zip(blocks, [*blocks[1:], 1], strict=True))
    found = _region_in(frame, dense_strides(frame), offset, shape, strides)
    return found and found._replace(frame=frame)


def _region_in(
    frame: Shape, frame_strides: Shape, offset: int, shape: Shape, strides: Shape
) -> Region | None:
    """Match each axis of the view to a slice of one axis of `frame`, or return None."""
    coarsest_first = [axis for axis in memory_order(frame_strides) if frame[axis] > 1]
    moving = [axis for axis, length in enumerate(shape) if length > 1 and strides[axis]]
    offset += sum(strides[axis] * (shape[axis] - 1) for axis in moving if strides[axis] < 0)
    key: list[Any] = [0] * len(frame)
    for along in coarsest_first:
        key[along], offset = divmod(offset, frame_strides[along])
    if offset or not all(0 <= start < length for start, length in zip(key, frame, strict=True)):
        return None

    sources: list[int] = []
    for axis in moving:
        stride = abs(strides[axis])
        along = next((a for a in coarsest_first if stride % frame_strides[a] == 0), -1)
        if along < 0 or along in sources:
            return None
        step = stride // frame_strides[along]
        last = key[along] + step * (shape[axis] - 1)
        if last >= frame[along]:
            return None
        key[along] = slice(key[along], last + 1, step)
        sources.append(along)

    order = tuple(map(sorted(sources).index, sources))
    new_axes = tuple(slice(None) if axis in moving else None for axis in range(len(shape)))
    return Region(
        frame=None,
        key=(*key, ...),
        flipped=tuple(at for at, axis in zip(order, moving, strict=True) if strides[axis] < 0),
        order=() if sources == sorted(sources) else order,
        new_axes=new_axes if None in new_axes else (),
    )


def positions(own_shape: Shape, own_strides: Shape | None, layout: Layout) -> NDArray[Any] | None:
    """Where each element of a view is in the flattened buffer; None if one is outside it."""
    grids = np.indices(layout.shape, sparse=True)
    rest = offset_of(layout) + sum(map(np.multiply, grids, layout.strides), np.zeros((), int))
    own_strides, dense = own_strides or dense_strides(own_shape), dense_strides(own_shape)
    flat = np.zeros_like(rest)
    for axis in memory_order(own_strides):
        if own_shape[axis] > 1:
            index, rest = np.divmod(rest, own_strides[axis])
            if index.min() < 0 or index.max() >= own_shape[axis]:
                return None
            flat += index * dense[axis]
    return None if rest.any() else flat
