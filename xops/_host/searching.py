"""Where values would go in a sorted array."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values
from .search_tables import Side, search_table, table_pays


def searchsorted(ordered: Values, values: Values, side: Side = "left") -> Any:
    if not table_pays(ordered, values):
        return ordered.searchsorted(values, side)
    has_few = ordered.size <= limits.few_entries and ordered[-1] == ordered[-1]
    if has_few and values.dtype != np.float16:
        find: Callable[..., Any] = partial(_compare_each, ordered, side)
    else:
        find = search_table(ordered, side, values.size).find
    flat, found = values.reshape(-1), np.empty(values.size, np.intp)
    for block in blocks(values.size):
        find(flat[block], found[block])
    return found.reshape(values.shape)


def _compare_each(ordered: Values, side: Side, values: Values, found: Values) -> None:
    """Count down from the end, where a NaN, which precedes no entry, then stays."""
    precedes = np.less if side == "right" else np.less_equal
    values = np.ascontiguousarray(values)
    positions = np.full(values.size, ordered.size, np.uint8)
    for entry in ordered:
        positions -= precedes(values, entry).view(np.uint8)
    found[...] = positions
