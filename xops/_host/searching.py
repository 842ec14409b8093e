"""Where values would go in a sorted array."""

from typing import Any, Literal

import numpy as np

from .._primitives.tuning import limits
from . import core
from .keys import Values


def table_pays(ordered: Values, values: Values) -> bool:
    """Whether there are enough searches to repay the lookup table that the core builds first."""
    is_real = ordered.dtype == values.dtype and ordered.dtype.kind != "c"
    is_long = values.size >= max(limits.search_table, ordered.size // 4)
    return core.is_on() and is_real and is_long and ordered.size < core.MOST_ENTRIES


def searchsorted(ordered: Values, values: Values, side: Literal["left", "right"] = "left") -> Any:
    if not table_pays(ordered, values):
        return ordered.searchsorted(values, side)
    found, threads = core.empty(values.shape, np.int64), core.threads_for(2 * values.size)
    core.compiled.searchsorted(
        core.ready(ordered), core.flat(values), side == "right", found, threads
    )
    return found
