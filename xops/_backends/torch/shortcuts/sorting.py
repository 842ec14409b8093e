from collections.abc import Sequence

import torch

from ...._types import Array
from ...numpy.shortcuts import sorting
from ...numpy.sort_keys import sortable_dtype
from ..crossing import as_numpy, as_tensor
from ..ordering import comparable_view, is_worth_crossing

__all__ = ["argpartition", "partition"]

_SPEEDUP = 16  # over a full sort


def partition(x: Array, ranks: Sequence[int], axis: int) -> Array:
    if len(ranks) > sorting.FEW_RANKS or not is_worth_crossing(x):
        return None
    out = torch.empty_like(x)
    views = as_numpy(out, x, speedup=_SPEEDUP)
    if views is None or views[1].dtype != sortable_dtype(views[1]):
        return None
    views[0][...] = views[1]
    sorting.partition_in_place(views[0].swapaxes(axis, -1), ranks)
    return out


def argpartition(x: Array, ranks: Sequence[int], axis: int) -> Array:
    view = comparable_view(x, _SPEEDUP) if is_worth_crossing(x) else None
    order = None if view is None else sorting.argpartition(view, ranks, axis)
    return None if order is None else as_tensor(order)
