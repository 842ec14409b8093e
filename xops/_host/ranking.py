"""Ranks within rows."""

import numpy as np

from .keys import Values, presortedness
from .packing import by_packing, packable_keys, packing_pays


def ranks(rows: Values, method: str) -> Values:
    """The sort itself tells which values tie."""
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
