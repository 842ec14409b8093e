"""A stable argsort: by packing, unless the input is small or needs little sorting."""

import numpy as np

from ...._types import Array
from ...base import Backend
from ..packed_sort import by_packing, packable_keys, packing_pays
from ..sort_keys import presortedness

__all__ = ["argsort"]


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if x.ndim and packing_pays(rows := x.swapaxes(axis, -1)):
        state = presortedness(rows)
        if state == "ascending" and not descending:
            order = np.arange(rows.shape[-1])
            return np.tile(order, (*rows.shape[:-1], 1)).swapaxes(axis, -1) if x.ndim > 1 else order
        if state is None:
            keys = packable_keys(rows)
            return by_packing(~keys if descending else keys).order.swapaxes(axis, -1)
    if descending:
        return x.shape[axis] - 1 - np.flip(np.flip(x, axis).argsort(axis, stable=True), axis)
    return x.argsort(axis, stable=True)
