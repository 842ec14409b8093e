"""Tallies, block by block, so that the numbers of the cells never leave the processor's cache."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .._primitives.tallies import Dimension
from .._primitives.tuning import limits
from .blocks import blocks
from .counting import counting_pays, value_counts
from .keys import Values, vector_dtype
from .search_tables import Table, search_table, table_pays

_DEEPEST_TABLE = 2  # sorting a block costs about as much as a lookup with this many comparisons


def tally(dimensions: Sequence[Dimension], weights: Values | None) -> Values | None:
    shape = [starts.size for _, starts, _ in dimensions]
    # The grid gets a rim for the points outside, which in many dimensions would dwarf it.
    if math.prod(length + 2 for length in shape) > max(4 * math.prod(shape), 1 << 16):
        return None
    columns = [values for values, _, _ in dimensions]
    edges = [_half_open(starts, top) for _, starts, top in dimensions]
    is_plain = weights is None and len(columns) == 1
    if is_plain and counting_pays(columns[0]):
        values, counts = value_counts(columns[0])
        totals = np.zeros(edges[0].size + 1, np.intp)
        np.add.at(totals, edges[0].searchsorted(values, "right"), counts)
    else:
        tables = [
            search_table(ordered, "right", x.size) if table_pays(ordered, x) else None
            for ordered, x in zip(edges, columns, strict=True)
        ]
        if is_plain and (tables[0] is None or tables[0].depth > _DEEPEST_TABLE):
            totals = by_sorting(columns[0], edges[0])
        else:
            totals = by_searching(columns, edges, tables, weights)
    return totals[tuple(slice(1, length + 1) for length in shape)].copy()


def _half_open(starts: Values, top: Values) -> Values:
    """The starts, and the least value above `top` if there is one."""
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


def by_sorting(x: Values, edges: Values) -> Values:
    """Find each edge among the values, at a cost that does not depend on how edges are spaced."""
    below = np.zeros(edges.size + 2, np.intp)
    for block in blocks(x.size, max(2 * limits.block, 16 * edges.size)):
        ordered = x[block].astype(vector_dtype(x))
        ordered.sort()
        below[1:-1] += ordered.searchsorted(edges)
    below[-1] = x.size
    return below[1:] - below[:-1]


def by_searching(
    columns: Sequence[Values],
    edges: Sequence[Values],
    tables: Sequence[Table | None],
    weights: Values | None,
) -> Values:
    """Find each point's cell."""
    shape = [ordered.size + 1 for ordered in edges]
    finders: list[Callable[..., Any]] = [
        partial(ordered.searchsorted, side="right") if table is None else table.find
        for ordered, table in zip(edges, tables, strict=True)
    ]
    totals = np.zeros(math.prod(shape), np.intp if weights is None else weights.dtype)
    # Summing each block apart rounds less, but costs a pass over the totals.
    apart = (weights is None or weights.dtype == np.float64) and 4 * totals.size <= 2 * limits.block
    for block in blocks(columns[0].size, 2 * limits.block):
        cells = finders[0](columns[0][block])
        for find, x, length in zip(finders[1:], columns[1:], shape[1:], strict=True):
            cells *= length
            cells += find(x[block])
        terms = None if weights is None else weights[block]
        with np.errstate(over="ignore", invalid="ignore"):
            if apart:
                totals += np.bincount(cells, terms, totals.size)
            else:
                np.add.at(totals, cells, 1 if terms is None else terms)
    return totals.reshape(shape)
