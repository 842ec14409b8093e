from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...._types import Array
from ...base import Backend
from ..blocks import blocks
from ..search_tables import FEWEST_LOOKUPS, Side, search_table, table_pays
from ..sort_keys import Values, are_predictable, common_trend

__all__ = ["searchsorted"]

_FEW_ENTRIES = 12
_DEEP = 4  # comparisons that cost more than a bisection whose branches are predictable


def searchsorted(backend: Backend, ordered: Array, values: Array, side: Side = "left") -> Array:
    if values.size < FEWEST_LOOKUPS or not table_pays(ordered, values):
        return ordered.searchsorted(values, side)
    found = np.empty(values.shape, np.intp)
    search_by_table(ordered, values.reshape(-1), side, found.reshape(-1))
    return found


def search_by_table(ordered: Values, values: Values, side: Side, found: Values) -> None:
    """Fill `found`. All three arrays are 1-d."""
    if common_trend(values) == "level":
        found[...] = ordered.searchsorted(values[0], side)
        return
    if ordered.size <= _FEW_ENTRIES and ordered[-1] == ordered[-1] and values.dtype != np.float16:
        find: Callable[..., Any] = partial(_compare_each, ordered, side)
    else:
        table = search_table(ordered, side, values.size)
        is_slower = table.depth > _DEEP and are_predictable(values)
        find = partial(_bisect_each, ordered, side) if is_slower else table.find
    for block in blocks(values.size):
        find(values[block], found[block])


def _bisect_each(ordered: Values, side: Side, values: Values, found: Values) -> None:
    found[...] = ordered.searchsorted(values, side)


def _compare_each(ordered: Values, side: Side, values: Values, found: Values) -> None:
    """Count down from the end, where a NaN, which precedes no entry, then stays."""
    precedes = np.less if side == "right" else np.less_equal
    values = np.ascontiguousarray(values)
    positions = np.full(values.size, ordered.size, np.uint8)
    for entry in ordered:
        positions -= precedes(values, entry).view(np.uint8)
    found[...] = positions
