"""Partial sorts at a few ranks."""

from collections.abc import Sequence

from .._primitives.tuning import limits
from .keys import Values, has_dominant_value, sortable_dtype


def partition(x: Values, ranks: Sequence[int], axis: int) -> Values | None:
    rows = x.swapaxes(axis, -1)
    if len(ranks) > limits.few_ranks or (x.dtype.kind != "c" and has_dominant_value(rows)):
        return None
    out = x.astype(sortable_dtype(x))
    _partition_in_place(out.swapaxes(axis, -1), ranks)
    return out.astype(x.dtype, copy=False)


def argpartition(x: Values, ranks: Sequence[int], axis: int) -> Values | None:
    return x.argpartition(ranks, axis) if len(ranks) <= limits.few_ranks else None


def _partition_in_place(x: Values, ranks: Sequence[int]) -> None:
    """One rank at a time: NumPy uses SIMD for one, but not for several."""
    if ranks:
        middle = len(ranks) // 2
        pivot = ranks[middle]
        x.partition(pivot)
        _partition_in_place(x[..., :pivot], ranks[:middle])
        _partition_in_place(x[..., pivot + 1 :], [rank - pivot - 1 for rank in ranks[middle + 1 :]])
