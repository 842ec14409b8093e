from collections.abc import Callable

from ...._types import Array
from ...numpy.shortcuts import selection
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing

__all__ = ["first_matches", "kth_indices", "longest_runs", "mode_indices", "ranks"]

_SPEEDUP = 6


def first_matches(rows: Array, wanted: Array) -> Array:
    if not is_worth_crossing(rows):
        return None
    view, wanted_view = comparable_view(rows, _SPEEDUP), comparable_view(wanted, _SPEEDUP)
    if view is None or wanted_view is None:
        return None
    return as_tensor(selection.first_matches(view, wanted_view))


def _crossing(function: Callable[..., Array]) -> Callable[..., Array]:
    def shortcut(rows: Array, *options: object) -> Array:
        view = comparable_view(rows, _SPEEDUP) if is_worth_crossing(rows) else None
        result = None if view is None else function(view, *options)
        return None if result is None else as_tensor(result)

    return shortcut


kth_indices = _crossing(selection.kth_indices)
longest_runs = _crossing(selection.longest_runs)
mode_indices = _crossing(selection.mode_indices)
ranks = _crossing(selection.ranks)
