from collections.abc import Callable

import torch

from ...._types import Array
from ...numpy.shortcuts import selection
from ...numpy.sort_keys import are_predictable
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing
from ._native import SINGLE_AND_DOUBLE

__all__ = ["first_matches", "kth_indices", "longest_runs", "mode_indices", "ranks"]

_SPEEDUP = 6
_LONGEST_NATIVE = 1024  # its worst case is quadratic


def first_matches(rows: Array, wanted: Array) -> Array:
    if not is_worth_crossing(rows):
        return None
    view, wanted_view = comparable_view(rows, _SPEEDUP), comparable_view(wanted, _SPEEDUP)
    if view is None or wanted_view is None:
        return None
    return as_tensor(selection.first_matches(view, wanted_view))


def kth_indices(rows: Array, k: int) -> Array:
    view = comparable_view(rows, _SPEEDUP) if is_worth_crossing(rows) else None
    if view is None:
        return None
    if (found := selection.kth_indices(view, k)) is not None:
        return as_tensor(found)
    # `torch.kthvalue` is several times as quick as usual where its branches are predictable.
    is_shared = rows.numel() // rows.shape[-1] >= torch.get_num_threads() > 1
    suits = rows.dtype in SINGLE_AND_DOUBLE and rows.shape[-1] <= _LONGEST_NATIVE
    if is_shared and suits and are_predictable(view):
        return first_matches(rows, rows.detach().kthvalue(k, keepdim=True).values)
    return None


def _crossing(function: Callable[..., Array]) -> Callable[..., Array]:
    def shortcut(rows: Array, *options: object) -> Array:
        view = comparable_view(rows, _SPEEDUP) if is_worth_crossing(rows) else None
        result = None if view is None else function(view, *options)
        return None if result is None else as_tensor(result)

    return shortcut


longest_runs = _crossing(selection.longest_runs)
mode_indices = _crossing(selection.mode_indices)
ranks = _crossing(selection.ranks)
