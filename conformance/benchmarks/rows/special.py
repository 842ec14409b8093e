"""Special functions, beside SciPy's."""

import scipy.special

from ...records.special import ORDER, RANGES
from ..data import ints_below, uniform
from ..row import Row


def row(name, ranges):
    arguments = [ints_below(4, 0.1) if own is ORDER else uniform(0.1, *own) for own in ranges]
    function = getattr(scipy.special, name)
    return Row(f"special.{name}", "", *arguments, numpy=lambda _, *xs: function(*xs), torch=None)


ROWS = [row(name, ranges) for names, ranges in RANGES.items() for name in names.split()]
