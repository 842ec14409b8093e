"""Order statistics. Short slices are sorted in blocks, and longer ones partitioned at each rank.

In the longest, a sample first narrows the search for each quantile to a small band of values.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .counting import counting_pays, value_counts
from .keys import Values, has_dominant_value, presortedness, vector_dtype

_FEWEST_ROWS = 8
_TILE_WIDTH = 32


def order_statistics(x: Values, ranks: Values, axes: tuple[int, ...]) -> Values:
    others = [axis for axis in range(x.ndim) if axis not in axes]
    shape = (len(ranks), *[x.shape[axis] for axis in others])
    result = np.empty(shape, x.dtype)
    if result.size:
        rows = x.transpose(*others, *sorted(axes)).reshape(math.prod(shape[1:]), -1)
        fill = _fill_complex if x.dtype.kind == "c" else _fill
        fill(result.reshape(len(ranks), -1), rows, ranks.reshape(len(ranks), -1))
    return result


def _fill(result: Values, rows: Values, ranks: Values) -> None:
    """`ranks` has a column for each row, or one for them all."""
    count, length = rows.shape
    is_shared = ranks.shape[1] == 1
    dtype = vector_dtype(rows)
    is_tiny = length <= limits.network_row and count >= limits.partitioned_row
    for part, block in _row_blocks(rows, limits.block if is_tiny else 2 * limits.block):
        if length >= limits.lone_row:
            for index, row in enumerate(block, part.start):
                result[:, index] = _from_long_row(row, dtype, ranks[:, 0 if is_shared else index])
        elif is_shared and is_tiny:
            result[:, part] = _sorted_by_network(block, dtype).T[ranks[:, 0]]
        elif is_shared:
            result[:, part] = _selected(block, dtype, ranks[:, 0])
        else:
            ordered = (_sorted_by_network if is_tiny else _sorted)(block, dtype)
            result[:, part] = ordered[np.arange(len(block)), ranks[:, part]]


def _fill_complex(result: Values, rows: Values, ranks: Values) -> None:
    distinct = np.unique(ranks)
    ordered = np.sort(rows) if len(distinct) > limits.few_ranks else np.partition(rows, distinct)
    result[...] = np.take_along_axis(ordered.T, ranks, axis=0)


def _row_blocks(rows: Values, size: int) -> Iterator[tuple[slice, Values]]:
    """Yield blocks of rows. Strided rows are copied several at a time, to reuse cache lines."""
    count, length = rows.shape
    is_wide = (
        length > limits.partitioned_row and abs(rows.strides[1]) > 2 * _FEWEST_ROWS * rows.itemsize
    )
    if is_wide and length * _TILE_WIDTH > size and count > 1:
        for part in blocks(count, _TILE_WIDTH):
            yield part, _copied_by_tiles(rows[part])
    else:
        for part in blocks(count, max(size // length, _FEWEST_ROWS)):
            yield part, rows[part].copy(order="K") if is_wide else rows[part]


def _copied_by_tiles(rows: Values) -> Values:
    """Contiguous rows, from tiles that are transposed while they are in the cache."""
    copy = np.empty(rows.shape, rows.dtype)
    for tile in blocks(rows.shape[1], limits.block // _TILE_WIDTH):
        copy[:, tile] = rows[:, tile].copy(order="K")
    return copy


def _sorted(rows: Values, dtype: Any) -> Values:
    block = rows.astype(dtype, order="C")
    block.sort()
    return block


def _sorted_by_network(rows: Values, dtype: Any) -> Values:
    """An odd-even transposition sort of all the rows at once."""
    columns = rows.T.astype(dtype, order="C")
    for step in range(len(columns)):
        left, right = columns[step % 2 : -1 : 2], columns[step % 2 + 1 :: 2]
        lesser = np.fmin(left, right)
        np.maximum(left, right, out=right)  # NaN moves right
        left[...] = lesser
    return columns.T


def _selected(rows: Values, dtype: Any, ranks: Values) -> Values:
    """For each rank, the element that has it in each row."""
    prefers_sort = rows.shape[1] <= limits.partitioned_row or len(ranks) > 24 * limits.few_ranks
    if prefers_sort or (rows.size >= limits.lone_row and has_dominant_value(rows)):
        block = _sorted(rows, dtype)
    else:
        block = rows.astype(dtype, order="C")
        _partition(block, sorted(set(ranks.tolist())))
    found: Values = block.T[ranks]
    return found


def _partition(block: Values, ranks: list[int]) -> None:
    """Partition at one rank and then on each side, since NumPy is slow at several at once."""
    last = block.shape[1] - 1
    inner = [rank for rank in ranks if 0 < rank < last]
    if inner:
        pivot = min(inner, key=lambda rank: abs(2 * rank - last))
        block.partition(pivot)
        _partition(block[:, :pivot], [rank for rank in ranks if rank < pivot])
        _partition(block[:, pivot + 1 :], [rank - pivot - 1 for rank in ranks if rank > pivot])
    elif ranks:
        least = np.fmin.reduce(block, axis=1) if ranks[0] == 0 else block[:, 0]
        if ranks[-1] == last:
            block[:, last] = block.max(axis=1)
        block[:, 0] = least


def _from_long_row(row: Values, dtype: Any, ranks: Values) -> Any:
    # Counting is slow if one value dominates, since each increment waits for the one before.
    if counting_pays(row) and (row.itemsize == 1 or not has_dominant_value(row)):
        values, counts = value_counts(row)
        return values[counts.cumsum().searchsorted(ranks, "right")]
    if row.itemsize == 1:  # one pass of a radix sort, where widening would take four times the room
        return np.sort(row, stable=True)[ranks]
    if len(row) >= limits.sampled_row and core.is_on():
        row = np.ascontiguousarray(row, dtype)
        found = row[ranks] if presortedness(row) == "ascending" else _from_bands(row, ranks)
        if found is not None:
            return found
    return _selected(row[None], dtype, ranks)[:, 0]


def _from_bands(row: Values, ranks: Values) -> Any:
    """The elements at the ranks; None if these need too many bands, or the sample misleads."""
    # Callers often add the last rank to detect NaN. It is the maximum, and needs no band.
    is_left = ranks < len(row) - 1
    groups: list[NDArray[np.bool]] = []
    while is_left.any():
        if len(groups) == limits.few_ranks:
            return None
        groups.append(is_left & (ranks <= ranks[is_left].min() + len(row) // 100))
        is_left ^= groups[-1]
    found = np.full(len(ranks), row.max() if ranks.max() == len(row) - 1 else 0, row.dtype)
    for group in groups:
        if (elements := _from_band(row, ranks[group])) is None:
            return None
        found[group] = elements
    return found


def _from_band(row: Values, ranks: Values) -> Any:
    """The elements at ranks that lie close together; None if the sample misleads."""
    first, last = int(ranks.min()), int(ranks.max())
    step = round(len(row) ** (1 / 3)) | 1
    sample = np.sort(row[::step])
    margin = 2 * math.isqrt(len(sample))  # four standard deviations of a rank in the sample
    start, stop = first // step - margin, last // step + margin
    low = sample[start] if start >= 0 else np.fmin.reduce(row)
    high = (
        sample[stop] if stop < len(sample) and not np.isnan(sample[stop]) else np.fmax.reduce(row)
    )
    span = sample.searchsorted(high, "right") - sample.searchsorted(low)
    if np.isnan(low) or (low != high and span > 4 * margin):
        return None
    room = 0 if low == high else (int(span) + 2 * margin) * step * 2
    band = np.empty(min(room, len(row)), row.dtype)
    below, within = core.compiled.band(core.ready(row), np.array([low, high], row.dtype), band)
    if first < below or last >= below + within or (low != high and within > len(band)):
        return None
    return low if low == high else _selected(band[None, :within], band.dtype, ranks - below)[:, 0]


def order_positions(x: Values, ranks: Values, values: Values) -> Values | None:
    if x.dtype.kind != "f" or len(ranks) > limits.few_picks:
        return None

    def position(rank: int, value: Any) -> Any:
        before = np.count_nonzero(x < value if value == value else x == x)
        return np.flatnonzero(x == value if value == value else x != x)[rank - before]

    return np.array([position(*pair) for pair in zip(ranks, values, strict=True)], np.intp)
