import numpy as np

from ...._types import Array
from ..packed_sort import by_packing, packable_keys, packing_pays
from ..short_rows import are_short, column_blocks, column_numbers
from ..sort_keys import Values, common_trend, equal_or_nan, integer_keys, presortedness

__all__ = ["first_matches", "kth_indices", "longest_runs", "mode_indices", "ranks"]


def first_matches(rows: Array, wanted: Array) -> Array:
    return equal_or_nan(rows, wanted).argmax(axis=-1, keepdims=True)


def kth_indices(x: Array, k: int) -> Array:
    if (trend := common_trend(x)) is not None:
        index = {"rising": k - 1, "falling": x.shape[-1] - k, "level": 0}[trend]
        return np.full((*x.shape[:-1], 1), index)
    return _kth_of_short_rows(x, k) if are_short(x) else None


def _kth_of_short_rows(x: Values, k: int) -> Values:
    """The first element with the most lesser ones, short of `k`."""
    rows = x.reshape(-1, x.shape[-1])
    found = np.empty(len(rows), np.intp)
    for block, columns in column_blocks(rows):
        if np.isnan(columns.max()):
            columns = integer_keys(columns)
        lesser = np.zeros(columns.shape, np.uint8)
        for column in columns:
            lesser += (column < columns).view(np.uint8)
        scores = (lesser * 16 + 15 - column_numbers(columns)) * (lesser < k).view(np.uint8)
        found[block] = 15 - (scores.max(axis=0) & 15)
    return found.reshape(*x.shape[:-1], 1)


def longest_runs(rows: Array) -> Array:
    length = rows.shape[-1]
    differs = rows[..., 1:] != rows[..., :-1]
    if rows.size == length and np.count_nonzero(differs) < length // 8:
        ends = np.append(np.flatnonzero(differs), length - 1)
        return np.full((1,) * rows.ndim, ends[np.diff(ends, prepend=-1).argmax()])
    positions = np.arange(length, dtype=np.min_scalar_type(length))
    run_start = np.zeros(rows.shape, positions.dtype)
    np.multiply(differs, positions[1:], out=run_start[..., 1:])
    np.maximum.accumulate(run_start, axis=-1, out=run_start)
    return np.subtract(positions, run_start, out=run_start).argmax(axis=-1, keepdims=True)


def mode_indices(x: Array) -> Array:
    """Score each element of a short row by its equals, then by the greater ones, then by place."""
    if not are_short(x):
        return None
    rows = x.reshape(-1, x.shape[-1])
    found = np.empty(len(rows), np.intp)
    for block, columns in column_blocks(rows):
        numbers, greater = column_numbers(columns), np.zeros(columns.shape, np.uint8)
        for column in columns:
            greater += (column > columns).view(np.uint8)
        # Equal elements have as many greater ones, and those counts are quicker to compare.
        equals = (columns == columns).view(np.uint8)
        keys = greater if equals.all() else greater + (1 - equals) * (16 + numbers)
        for step in range(1, len(columns)):  # only the first of a kind needs its full count
            equals[:-step] += (keys[:-step] == keys[step:]).view(np.uint8)
        # A row has at most 16 elements, so four bits hold a place or a count of others.
        scores = equals * np.uint16(256) + (greater * 16 + (15 - numbers))
        found[block] = 15 - (scores.max(axis=0) & 15)
    return found.reshape(*x.shape[:-1], 1)


def ranks(rows: Array, method: str) -> Array:
    """As `rankdata` along the last axis, but for NaNs. The sort itself tells which values tie."""
    if packing_pays(rows) and presortedness(rows) is None:
        order, repeats = by_packing(packable_keys(rows), find_repeats=True)
    else:
        order, repeats = rows.argsort(stable=True), np.zeros(rows.shape, np.bool)
        ordered = np.take_along_axis(rows, order, axis=-1)
        np.equal(ordered[..., 1:], ordered[..., :-1], out=repeats[..., 1:])
    ascending = _ascending_ranks(repeats, method)
    result = np.empty(rows.shape, ascending.dtype)
    if rows.ndim == 1:
        result[order] = ascending
    else:
        np.put_along_axis(result, order, ascending, axis=-1)
    return result


def _ascending_ranks(repeats: Values, method: str) -> Values:
    length = repeats.shape[-1]
    if method == "ordinal" or not repeats.any():
        ordinals = np.arange(1, length + 1, dtype=float if method == "average" else np.intp)
        return np.broadcast_to(ordinals, repeats.shape)
    if method == "dense":
        return np.cumsum(~repeats, axis=-1, dtype=np.intp)
    before = np.flatnonzero(~repeats)
    sizes = np.diff(before, append=repeats.size)
    if repeats.size > length:
        before %= length
    ranks = sizes / 2 + 0.5 if method == "average" else sizes.copy() if method == "max" else 1
    ranks += before
    del before
    return np.repeat(ranks, sizes).reshape(repeats.shape)
