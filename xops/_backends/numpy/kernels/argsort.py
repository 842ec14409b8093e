"""A stable argsort: by packing or by radix, unless the input is small or needs little sorting."""

import numpy as np

from ...._types import Array
from ...base import Backend
from ..blocks import BLOCK_LENGTH
from ..packed_sort import by_packing, packable_keys, packing_pays, parts_pay
from ..sort_keys import Values, presortedness, suit_merging

__all__ = ["argsort"]

_SAMPLE_SIZE = 64
_RADIX_LENGTHS = {1: 64, 2: 1024}  # by itemsize, from which NumPy's radix sort beats packing


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    rows = x.swapaxes(axis, -1) if x.ndim > 1 else x
    if packing_pays(rows):
        state = presortedness(rows)
        if state == "descending" or (state == "ascending" and not descending):
            last, is_reversed = rows.shape[-1] - 1, state == "descending" and not descending
            order = np.arange(last, -1, -1) if is_reversed else np.arange(last + 1)
            return np.tile(order, (*rows.shape[:-1], 1)).swapaxes(axis, -1) if x.ndim > 1 else order
        if (found := _around_commonest(backend, rows, descending)) is not None:
            return found.swapaxes(axis, -1)
        if state is None and not (rows.dtype == np.float64 and suit_merging(rows)):
            keys = packable_keys(rows)
            return _integer_order(~keys if descending else keys).swapaxes(axis, -1)
    elif parts_pay(rows):
        return None
    if descending:
        return x.shape[axis] - 1 - np.flip(np.flip(x, axis).argsort(axis, stable=True), axis)
    return x.argsort(axis, stable=True)


def _around_commonest(backend: Backend, rows: Values, descending: bool) -> Values | None:
    """If one value fills most of some long rows, only the other elements need sorting."""
    if rows.shape[-1] < BLOCK_LENGTH or rows.itemsize < 4:
        return None
    sample = np.sort(rows[(0,) * (rows.ndim - 1)][:: rows.shape[-1] // _SAMPLE_SIZE | 1])
    commonest = sample[len(sample) // 2]
    if not all(2 * np.count_nonzero(a == commonest) > a.size for a in (sample, rows)):
        return None
    order = np.empty(rows.shape, np.intp)
    for index in np.ndindex(rows.shape[:-1]):
        is_common = rows[index] == commonest
        (places,) = (~is_common).nonzero()
        others = rows[index][places]
        places = places.take(backend.argsort(others, 0, descending=descending))
        lesser = np.count_nonzero(others < commonest)
        before, after = np.split(places, [len(places) - lesser if descending else lesser])
        np.concatenate([before, *is_common.nonzero(), after], out=order[index])
    return order


def _integer_order(keys: Values) -> Values:
    if keys.itemsize <= 2 and keys.shape[-1] >= _RADIX_LENGTHS[keys.itemsize]:
        return keys.argsort(stable=True)
    return by_packing(keys).order
