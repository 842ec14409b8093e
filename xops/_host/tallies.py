"""Histograms: counting or weighing the points in each cell of a grid."""

import math
from collections.abc import Sequence

import numpy as np

from .._primitives.tallies import Dimension
from . import core
from .keys import Values


def tally(dimensions: Sequence[Dimension], weights: Values | None) -> Values | None:
    shape = [starts.size for _, starts, _ in dimensions]
    # The core adds a border of cells for outliers, which in many dimensions would dwarf the grid.
    cells = math.prod(length + 2 for length in shape)
    if not core.is_on() or cells > min(max(4 * math.prod(shape), 1 << 16), core.MOST_ENTRIES):
        return None
    dtype = np.dtype(np.int64) if weights is None else weights.dtype
    if dtype.kind == "c":
        return None
    columns = [core.ready(values) for values, _, _ in dimensions]
    edges = [core.ready(_half_open(starts, top)) for _, starts, top in dimensions]
    totals = np.zeros([along.size + 1 for along in edges], dtype)
    summed = dtype if dtype.kind == "f" else np.uint64
    terms = None if weights is None else core.ready(weights).view(summed)
    threads = core.threads_for(2 * columns[0].size)
    core.compiled.tally(columns, edges, terms, totals.view(summed), threads)
    return totals[tuple(slice(1, length + 1) for length in shape)].copy()


def _half_open(starts: Values, top: Values) -> Values:
    """The edges of half-open bins: `starts`, then the least value above `top` if there is one."""
    if starts.dtype.kind != "f":
        if top == np.iinfo(starts.dtype).max:
            return starts
        stop = top + 1
    else:
        with np.errstate(all="ignore"):
            stop = np.nextafter(top, np.inf)
        if not stop > top:  # NaN sorts after infinity; the processor may flush subnormals to zero
            stop = starts.dtype.type(np.nan if top else np.finfo(starts.dtype).tiny)
    return np.append(np.fmin(starts, stop), stop)
