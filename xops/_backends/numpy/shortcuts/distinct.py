import numpy as np

from ...._types import Array
from ...portable.grouping import Request
from ..kernels.grouping import by_table

__all__ = ["distinct_count"]

_SMALL = 512


def distinct_count(x: Array) -> Array:
    """Integers of a narrow range need no sort."""
    groups = by_table(x, Request()) if x.dtype.kind in "biu" and x.size >= _SMALL else None
    return None if groups is None else np.asarray(groups.values.size, np.intp)
