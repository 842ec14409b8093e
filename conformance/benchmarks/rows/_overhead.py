"""Rows that time the cost of a call, on arrays too small to matter."""

from ..data import normal
from ..row import Row


def against_compat(op, function):
    """A 4x4 call, against what an author would write with array-api-compat."""
    return Row(op, "4x4, against array-api-compat", normal((4, 4)), native=function, tiny=True)
