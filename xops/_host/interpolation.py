"""Piecewise linear interpolation."""

import numpy as np

from . import core
from .keys import Values
from .searching import table_pays


def interpolate(
    x: Values, knots: Values, values: Values, left: Values, right: Values, dtype: str
) -> Values | None:
    if knots.size < 2 or dtype == "bfloat16":
        return None
    # With unsorted knots, the result would depend on the search algorithm.
    if not (knots[:-1] <= knots[1:]).all():
        return None
    ends = left.item(), right.item()
    if table_pays(knots, np.broadcast_to(knots[0], x.shape)):
        points = core.flat(x if x.dtype in core.FLOATS else x.astype(np.float64))
        out, threads = core.empty(x.shape, np.float64), core.threads_for(2 * x.size)
        if core.compiled.interpolate(
            points, *map(core.ready, (knots, values)), *ends, out, threads
        ):
            return out.astype(dtype, copy=False)
    return np.asarray(np.interp(x, knots, values, *ends), dtype)
