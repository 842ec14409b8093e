"""Tallies, block by block, so that the numbers of the cells never leave the processor's cache."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...._types import Array
from ...base import Backend
from ...portable.tally import Dimension
from ..blocks import BLOCK_LENGTH, blocks
from ..counting import counting_pays, value_counts
from ..search_tables import Table, search_table, table_pays
from ..sort_keys import vector_dtype
from ..vector_sort import sort_rows, splitting_stalls

__all__ = ["tally"]

Values: TypeAlias = NDArray[Any]

_DEEPEST_TABLE = 2  # sorting a block costs about as much as a lookup with this many comparisons
_BLOCK_LENGTH = 2 * BLOCK_LENGTH  # a block takes some thirty calls, whatever its length
_PROBES = 256
_FEW_VALUES = 8


def tally(backend: Backend, dimensions: Sequence[Dimension], weights: Array | None) -> Array:
    shape = [starts.size for _, starts, _ in dimensions]
    # The grid gets a rim for the points outside, which in many dimensions would dwarf it.
    if math.prod(length + 2 for length in shape) > max(4 * math.prod(shape), 1 << 16):
        return None
    columns = [values for values, _, _ in dimensions]
    edges = [_half_open(starts, top) for _, starts, top in dimensions]
    is_plain = weights is None and len(columns) == 1
    sampled = _sampled_values(columns[0])
    if is_plain and counting_pays(columns[0]):
        values, counts = value_counts(columns[0])
        totals = np.zeros(edges[0].size + 1, np.intp)
        np.add.at(totals, edges[0].searchsorted(values, "right"), counts)
    elif is_plain and (common := _commonest(sampled)):
        totals = by_counting(columns[0], np.array(common, columns[0].dtype), edges[0])
    else:
        tables = [
            search_table(ordered, "right", x.size) if table_pays(ordered, x) else None
            for ordered, x in zip(edges, columns, strict=True)
        ]
        if is_plain and _sorting_pays(columns[0], edges[0], tables[0], len(sampled)):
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


def _sampled_values(x: Values) -> Counter[Any]:
    return Counter(x[:: x.size // _PROBES + 1].tolist())


def _commonest(sampled: Counter[Any]) -> list[Any]:
    """A few values that make up nearly all of the sample, if any do."""
    common = [pair for pair in sampled.most_common(_FEW_VALUES) if pair[1] > sampled.total() // 32]
    covers = sum(count for _, count in common) >= 0.9 * sampled.total()
    return [value for value, _ in common] if covers else []


def _sorting_pays(x: Values, edges: Values, table: Table | None, distinct: int) -> bool:
    if table is None or table.depth > _DEEPEST_TABLE:
        return True
    has_repeats = distinct <= _PROBES // 2 and not splitting_stalls()
    if has_repeats and table.depth:
        return True  # repeats speed a sort up, and tend to lie on edges, which slows a table down
    if not (has_repeats or x.itemsize <= 4):
        return False
    # Here the processor decides which is quicker, so sort where NumPy would.
    with np.errstate(all="ignore"):
        widths = np.diff(edges[:-1].astype(float))
    return bool(widths.max(initial=0) > 2 * widths.min(initial=np.inf))


def by_counting(x: Values, common: Values, edges: Values) -> Values:
    """Count each of a few common values in a pass of its own, and sort what is left."""
    totals = np.zeros(edges.size + 1, np.intp)
    cells = edges.searchsorted(common, "right")
    for block in blocks(x.size, max(_BLOCK_LENGTH, 16 * edges.size)):
        values = np.ascontiguousarray(x[block])
        is_left = np.ones(values.size, np.bool)
        for value, cell in zip(common, cells, strict=True):
            matches = values == value
            totals[cell] += np.count_nonzero(matches)
            is_left ^= matches
        if is_left.any():
            totals += by_sorting(values.compress(is_left), edges)
    return totals


def by_sorting(x: Values, edges: Values) -> Values:
    """Find each edge among the values, at a cost that does not depend on how edges are spaced."""
    below = np.zeros(edges.size + 2, np.intp)
    for block in blocks(x.size, max(_BLOCK_LENGTH, 16 * edges.size)):
        ordered = np.empty(block.stop - block.start, vector_dtype(x))
        sort_rows(x[block], ordered)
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
    apart = (weights is None or weights.dtype == np.float64) and 4 * totals.size <= _BLOCK_LENGTH
    for block in blocks(columns[0].size, _BLOCK_LENGTH):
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
