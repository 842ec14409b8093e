"""Ranks and runs within rows."""

from typing import Any

import numpy as np

from .keys import Values, integer_keys, presortedness
from .packing import by_packing, packing_pays


def ranks(rows: Values, method: str) -> Values:
    """Rank each row. The packed sort also reports ties, which saves a pass over the values."""
    if packing_pays(rows) and presortedness(rows) is None:
        order, repeats = by_packing(integer_keys(rows), find_repeats=True)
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


def longest_run(rows: Values) -> Any:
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
