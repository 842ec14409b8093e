"""Where values would go in a sorted array."""

from typing import Any

import numpy as np

from .blocks import blocks
from .keys import Values
from .search_tables import Side, search_table, table_pays


def searchsorted(ordered: Values, values: Values, side: Side = "left") -> Any:
    if not table_pays(ordered, values):
        return ordered.searchsorted(values, side)
    table = search_table(ordered, side, values.size)
    flat, found = values.reshape(-1), np.empty(values.size, np.intp)
    for block in blocks(values.size):
        table.find(flat[block], found[block])
    return found.reshape(values.shape)
