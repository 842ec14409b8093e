"""A stable argsort: by packing or by radix, unless the input is small or needs little sorting."""

import numpy as np

from ...._types import Array
from ...base import Backend
from ..packed_sort import by_packing, packable_keys, packing_pays, parts_pay
from ..sort_keys import Values, presortedness

__all__ = ["argsort"]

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
        if state is None:
            keys = packable_keys(rows)
            return _integer_order(~keys if descending else keys).swapaxes(axis, -1)
    elif parts_pay(rows):
        return None
    if descending:
        return x.shape[axis] - 1 - np.flip(np.flip(x, axis).argsort(axis, stable=True), axis)
    return x.argsort(axis, stable=True)


def _integer_order(keys: Values) -> Values:
    if keys.itemsize <= 2 and keys.shape[-1] >= _RADIX_LENGTHS[keys.itemsize]:
        return keys.argsort(stable=True)
    return by_packing(keys).order
