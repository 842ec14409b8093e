import numpy as np

from ...._types import Array
from ..short_rows import are_short, column_blocks, column_numbers
from ..sort_keys import integer_keys

__all__ = ["first_matches", "kth_indices", "longest_runs", "mode_indices", "tied_ranks"]


def first_matches(rows: Array, wanted: Array) -> Array:
    matches = rows == wanted
    if np.isnan(wanted).any():
        matches |= np.isnan(rows) & np.isnan(wanted)
    return matches.argmax(axis=-1, keepdims=True)


def kth_indices(x: Array, k: int) -> Array:
    """In a short row, the first element with the most lesser ones, short of `k`."""
    if not are_short(x):
        return None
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


def tied_ranks(starts: Array, method: str) -> Array:
    """Each element's "min", "max" or "average" rank, given where its row's runs start."""
    if starts.all():
        ordinals = np.arange(1, starts.shape[-1] + 1, dtype=float if method == "average" else int)
        return np.broadcast_to(ordinals, starts.shape)
    before = np.flatnonzero(starts)
    sizes = np.diff(before, append=starts.size)
    if starts.size > starts.shape[-1]:
        before %= starts.shape[-1]
    within = 1 if method == "min" else sizes if method == "max" else (sizes + 1) / 2
    return (before + within).repeat(sizes).reshape(starts.shape)
