from collections.abc import Sequence

import numpy as np

from ...._types import Array
from ..counting import is_narrow
from ..sort_keys import Values, has_dominant_value, presortedness, sortable_dtype, suit_merging
from ..vector_sort import sort_rows

__all__ = ["argpartition", "lexsort", "merge", "partition"]

FEW_RANKS = 4
_SMALL = 2048


def partition(x: Array, ranks: Sequence[int], axis: int) -> Array:
    if len(ranks) > FEW_RANKS:
        return None
    out = x.astype(sortable_dtype(x))
    partition_in_place(out.swapaxes(axis, -1), ranks)
    return out.astype(x.dtype, copy=False)


def partition_in_place(x: Values, ranks: Sequence[int]) -> None:
    """Ascending ranks, one at a time: NumPy uses SIMD for one rank, but not for several."""
    is_real = x.dtype.kind != "c"  # comparing complex NaNs warns
    if not ranks or (is_real and presortedness(x) == "ascending"):
        return
    if is_real and x.size >= _SMALL and x.itemsize >= 4 and has_dominant_value(x):
        sort_rows(x, x)
        return
    middle = len(ranks) // 2
    pivot = ranks[middle]
    x.partition(pivot)
    partition_in_place(x[..., :pivot], ranks[:middle])
    partition_in_place(x[..., pivot + 1 :], [rank - pivot - 1 for rank in ranks[middle + 1 :]])


def argpartition(x: Array, ranks: Sequence[int], axis: int) -> Array:
    return x.argpartition(ranks, axis) if len(ranks) <= FEW_RANKS else None


def merge(x1: Array, x2: Array) -> Array:
    both = np.concatenate([x1, x2])
    both.sort(stable=True)  # which finds the two runs
    return both


def lexsort(keys: Sequence[Array], axis: int) -> Array:
    if keys[0].shape[axis] < _SMALL or all(_suits_stable_sort(key, axis) for key in keys):
        return np.lexsort(keys, axis)
    return None


def _suits_stable_sort(key: Values, axis: int) -> bool:
    """NumPy sorts narrow integers by radix, and merges the runs that anything else comes in."""
    if key.dtype.kind == "c" or key.size == 0:
        return True
    return is_narrow(key) or suit_merging(key.swapaxes(axis, -1))
