"""Order statistics. Short slices are sorted in blocks, and longer ones partitioned at each rank.

In the longest, a sample first narrows the search for each quantile to a small band of values.
Where the processor stalls on a partition, sorted strands of a slice narrow it too.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...._types import Array
from ...base import Backend
from ..blocks import BLOCK_LENGTH, blocks
from ..counting import counting_pays, value_counts
from ..sort_keys import has_dominant_value, presortedness, vector_dtype
from ..vector_sort import IN_REGISTERS, sort_rows, splitting_stalls

__all__ = ["order_statistics"]

_NETWORK_LENGTH = 12  # up to here, exchanging whole columns beats sorting each slice
_SORTED_LENGTH = 256  # up to here, a sort takes no longer than one partition
_LONE_LENGTH = 8192  # from here, a slice repays a pass through Python of its own
_SAMPLED_LENGTH = 100_000
_MOST_PARTITIONED_RANKS = 96
_MOST_BANDS = 3
_FEW_COMPLEX_RANKS = 8
_FEWEST_ROWS = 8
_TILE_WIDTH = 32
_STRANDED_LENGTH = 3 * IN_REGISTERS
_STRAND_MARGIN = 28  # 3.5 standard deviations of a rank in a strand


def order_statistics(backend: Backend, x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    return select_ranks(x, ranks, axes)


def select_ranks(x: NDArray[Any], ranks: NDArray[Any], axes: tuple[int, ...]) -> NDArray[Any]:
    others = [axis for axis in range(x.ndim) if axis not in axes]
    shape = (len(ranks), *[x.shape[axis] for axis in others])
    result = np.empty(shape, x.dtype)
    if result.size:
        rows = x.transpose(*others, *sorted(axes)).reshape(math.prod(shape[1:]), -1)
        fill = _fill_complex if x.dtype.kind == "c" else _fill
        fill(result.reshape(len(ranks), -1), rows, ranks.reshape(len(ranks), -1))
    return result


def _fill(result: NDArray[Any], rows: NDArray[Any], ranks: NDArray[Any]) -> None:
    """`ranks` has a column for each row, or one for them all."""
    count, length = rows.shape
    is_shared = ranks.shape[1] == 1
    dtype = vector_dtype(rows)
    is_tiny = length <= _NETWORK_LENGTH and count >= _SORTED_LENGTH
    for part, block in _row_blocks(rows, BLOCK_LENGTH if is_tiny else 2 * BLOCK_LENGTH):
        if length >= _LONE_LENGTH:
            for index, row in enumerate(block, part.start):
                result[:, index] = _from_long_row(row, dtype, ranks[:, 0 if is_shared else index])
        elif is_shared and is_tiny:
            result[:, part] = _sorted_by_network(block, dtype).T[ranks[:, 0]]
        elif is_shared:
            result[:, part] = _selected(block, dtype, ranks[:, 0])
        else:
            ordered = (_sorted_by_network if is_tiny else _sorted)(block, dtype)
            result[:, part] = ordered[np.arange(len(block)), ranks[:, part]]


def _fill_complex(result: NDArray[Any], rows: NDArray[Any], ranks: NDArray[Any]) -> None:
    distinct = np.unique(ranks)
    if len(rows) == 1:
        is_number = rows[0] == rows[0]
        if distinct[-1] < np.count_nonzero(is_number) < rows.size:
            rows = rows.compress(is_number, axis=1)  # NaNs slow a partition down
    prefers_sort = len(distinct) > _FEW_COMPLEX_RANKS or rows.shape[1] <= _NETWORK_LENGTH
    ordered = np.sort(rows) if prefers_sort else np.partition(rows, distinct)
    result[...] = np.take_along_axis(ordered.T, ranks, axis=0)


def _row_blocks(rows: NDArray[Any], size: int) -> Iterator[tuple[slice, NDArray[Any]]]:
    """Columns of a wide array are copied several at a time, so that no cache line is read twice."""
    count, length = rows.shape
    is_wide = length > _SORTED_LENGTH and abs(rows.strides[1]) > 2 * _FEWEST_ROWS * rows.itemsize
    if is_wide and length * _TILE_WIDTH > size and count > 1:
        for part in blocks(count, _TILE_WIDTH):
            yield part, _copied_by_tiles(rows[part])
    else:
        for part in blocks(count, max(size // length, _FEWEST_ROWS)):
            yield part, rows[part].copy(order="K") if is_wide else rows[part]


def _copied_by_tiles(rows: NDArray[Any]) -> NDArray[Any]:
    """Contiguous rows, from tiles that are transposed while they are in the cache."""
    copy = np.empty(rows.shape, rows.dtype)
    for tile in blocks(rows.shape[1], BLOCK_LENGTH // _TILE_WIDTH):
        copy[:, tile] = rows[:, tile].copy(order="K")
    return copy


def _sorted(rows: NDArray[Any], dtype: Any) -> NDArray[Any]:
    block = np.empty(rows.shape, dtype)
    sort_rows(rows, block)
    return block


def _sorted_by_network(rows: NDArray[Any], dtype: Any) -> NDArray[Any]:
    """An odd-even transposition sort of all the rows at once."""
    columns = rows.T.astype(dtype, order="C")
    for step in range(len(columns)):
        left, right = columns[step % 2 : -1 : 2], columns[step % 2 + 1 :: 2]
        lesser = np.fmin(left, right)
        np.maximum(left, right, out=right)  # NaN moves right
        left[...] = lesser
    return columns.T


def _selected(rows: NDArray[Any], dtype: Any, ranks: NDArray[Any]) -> NDArray[Any]:
    """For each rank, the element that has it in each row."""
    length = rows.shape[1]
    if length >= _STRANDED_LENGTH and splitting_stalls():
        is_inner = ranks < length - 1
        if is_inner.any() and np.ptp(ranks[is_inner]) <= length // 16:
            found = np.empty((len(ranks), len(rows)), dtype)
            found[is_inner] = _from_strands(rows, dtype, ranks[is_inner])
            if not is_inner.all():
                found[~is_inner] = rows.max(axis=1)
            return found
    return _by_partitioning(rows, dtype, ranks)


def _from_strands(rows: NDArray[Any], dtype: Any, ranks: NDArray[Any]) -> NDArray[Any]:
    """Sort interleaved strands of each row, which all hold close ranks at about the same place."""
    count = -(-rows.shape[1] // IN_REGISTERS)
    length = rows.shape[1] // count
    whole, rest = np.split(rows, [count * length], axis=1)
    strands = _sorted(whole.reshape(-1, length, count).swapaxes(1, 2), dtype)
    start = max(min(int(ranks.min()) // count, length) - _STRAND_MARGIN, 0)
    stop = int(ranks.max()) // count + _STRAND_MARGIN
    band = np.concatenate([strands[..., start:stop].reshape(len(rows), -1), rest], axis=1)
    found = _by_partitioning(band, dtype, ranks - count * start)
    is_sure = np.ones(len(rows), np.bool)
    if start > 0:
        is_sure &= strands[..., start - 1].max(axis=1) <= found.min(axis=0)
    if stop < length:
        is_sure &= strands[..., stop].min(axis=1) >= found.max(axis=0)
    if not is_sure.all():
        found[:, ~is_sure] = _by_partitioning(rows[~is_sure], dtype, ranks)
    return found


def _by_partitioning(rows: NDArray[Any], dtype: Any, ranks: NDArray[Any]) -> NDArray[Any]:
    prefers_sort = rows.shape[1] <= _SORTED_LENGTH or len(ranks) > _MOST_PARTITIONED_RANKS
    if prefers_sort or (rows.size >= _LONE_LENGTH and has_dominant_value(rows)):
        block = _sorted(rows, dtype)
    else:
        block = rows.astype(dtype, order="C")
        _partition(block, sorted(set(ranks.tolist())))
    found: NDArray[Any] = block.T[ranks]
    return found


def _partition(block: NDArray[Any], ranks: list[int]) -> None:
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


def _from_long_row(row: NDArray[Any], dtype: Any, ranks: NDArray[Any]) -> Any:
    # Counting one value over and over waits on its counter each time.
    if counting_pays(row) and (row.itemsize == 1 or not has_dominant_value(row)):
        values, counts = value_counts(row)
        return values[counts.cumsum().searchsorted(ranks, "right")]
    if row.itemsize == 1:  # one pass of a radix sort, where widening would take four times the room
        return np.sort(row, stable=True)[ranks]
    if len(row) >= _SAMPLED_LENGTH:
        row = np.ascontiguousarray(row, dtype)
        found = row[ranks] if presortedness(row) == "ascending" else _from_bands(row, ranks)
        if found is not None:
            return found
    return _selected(row[None], dtype, ranks)[:, 0]


def _from_bands(row: NDArray[Any], ranks: NDArray[Any]) -> Any:
    """The elements at the ranks; None if these need too many bands, or the sample misleads."""
    is_left = ranks < len(row) - 1  # the last rank is often added, to learn of a NaN
    groups: list[NDArray[np.bool]] = []
    while is_left.any():
        if len(groups) == _MOST_BANDS:
            return None
        groups.append(is_left & (ranks <= ranks[is_left].min() + len(row) // 100))
        is_left ^= groups[-1]
    found = np.full(len(ranks), row.max() if ranks.max() == len(row) - 1 else 0, row.dtype)
    for group in groups:
        if (elements := _from_band(row, ranks[group])) is None:
            return None
        found[group] = elements
    return found


def _from_band(row: NDArray[Any], ranks: NDArray[Any]) -> Any:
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
    below, band = _band(row, low, high)
    if first < below or last >= below + len(band):
        return None
    return low if low == high else _selected(band[None], band.dtype, ranks - below)[:, 0]


def _band(row: NDArray[Any], low: Any, high: Any) -> tuple[int, NDArray[Any]]:
    """How many elements lie below `low`, and those from there to `high`."""
    below, ties, pieces = 0, 0, []
    for part in blocks(len(row), 2 * BLOCK_LENGTH):
        is_below = row[part] < low
        is_inside = (row[part] <= high) ^ is_below
        below += int(np.count_nonzero(is_below))
        if low == high:
            ties += int(np.count_nonzero(is_inside))
        else:
            pieces.append(row[part].compress(is_inside))
    return below, np.concatenate(pieces) if pieces else np.broadcast_to(low, ties)
