from ...._types import Array
from ...numpy.shortcuts import selection
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing

__all__ = ["first_matches", "longest_runs"]

_SPEEDUP = 6


def first_matches(rows: Array, wanted: Array) -> Array:
    if not is_worth_crossing(rows):
        return None
    view, wanted_view = comparable_view(rows, _SPEEDUP), comparable_view(wanted, _SPEEDUP)
    if view is None or wanted_view is None:
        return None
    return as_tensor(selection.first_matches(view, wanted_view))


def longest_runs(rows: Array) -> Array:
    view = comparable_view(rows, _SPEEDUP) if is_worth_crossing(rows) else None
    return None if view is None else as_tensor(selection.longest_runs(view))
