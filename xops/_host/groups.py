"""Finding the distinct values or rows of an array, by lookup table, hashing or sorting."""

import math
from typing import Any

import numpy as np

from .._primitives.groups import Groups, Request
from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .compaction import select
from .keys import Values, has_few_values, integer_keys, offsets_from, presortedness
from .sorting import sort, stable_order

_FEW_COLUMNS = 3
_MOST_PACKED_COLUMNS = 63


def grouping(x: Values, request: Request) -> Groups | None:
    if x.size < limits.grouping or request.size is not None:
        return None
    if x.dtype.kind != "c":
        return distinct(x, request)
    if x.ndim == 1 or np.isnan(x).any():
        return None
    parts = distinct(np.ascontiguousarray(x).view(x.real.dtype), request)
    return parts._replace(values=np.ascontiguousarray(parts.values).view(x.dtype))


def runs(x: Values, request: Request) -> Groups | None:
    return None if request.size is not None or not x.size else _runs(x, request)


def distinct(x: Values, request: Request) -> Groups:
    """`grouping` of real values."""
    if x.ndim == 2:
        groups = by_packing_rows(x, request) or by_leading_columns(x, request)
        return groups or by_ordering(x, _as_byte_strings(x).argsort(stable=True), request)
    if x.dtype.kind != "f" and (groups := by_table(x, request)):
        return groups
    if (request.first or request.inverse) and presortedness(x) == "ascending":
        return _runs(x, request)
    if groups := by_hashing(x, request):
        return groups
    if request.first or request.inverse:
        return by_ordering(x, stable_order(x), request)
    return by_sorting(x, request)


def _runs(x: Values, request: Request) -> Groups:
    starts = np.ones(len(x), np.bool)
    starts[1:] = x[1:] != x[:-1] if x.ndim == 1 else (x[1:] != x[:-1]).any(axis=1)
    if request.equal_nan and x.ndim == 1 and np.isnan(x[-1]):  # NaNs sort last, and form one group
        starts[np.isnan(x).argmax() + 1 :] = False
    first = starts.nonzero()[0] if request.first or request.counts else None
    counts = None if first is None or not request.counts else np.diff(first, append=len(x))
    inverse = starts.cumsum() - 1 if request.inverse else None
    return Groups(select(x, starts), first if request.first else None, inverse, counts)


def by_leading_columns(rows: Values, request: Request) -> Groups | None:
    """Group rows by their leading columns, and compare in full only the rows that tie there.

    The first column, or the first eighth of many columns, often tells most rows apart.
    """
    width = rows.shape[1] // 8
    keys = integer_keys(rows[:, :width] if width > _FEW_COLUMNS else rows[:, 0])
    if keys.ndim == 1 and has_few_values(keys):
        return None
    groups = distinct(keys, Request(first=True, inverse=True, counts=True))
    if len(groups.first) < len(rows):
        (tied,) = (groups.counts.take(groups.inverse) > 1).nonzero()
        if len(tied) > len(rows) // 2:
            return None
        ranks = groups.inverse * len(tied)
        ranks[tied] += distinct(rows.take(tied, axis=0), Request(inverse=True)).inverse
        groups = distinct(ranks, request._replace(first=True))
    return groups._replace(values=rows.take(groups.first, axis=0))


def by_sorting(x: Values, request: Request) -> Groups:
    """Find values and counts with an unstable sort.

    That sort mixes up the signs of zeros and the bits of NaNs, so those are restored from `x`.
    """
    ordered: Any = x if presortedness(x) == "ascending" else sort(x, 0, stable=False)
    groups = _runs(ordered, request)
    values = groups.values
    if x.dtype.kind == "f":
        zero, nan = values.searchsorted(np.array([0, np.nan], x.dtype))
        if zero < nan and values[zero] == 0:
            values[zero] = _first_zero(x)
        if nan < values.size:
            values[nan:] = x[np.isnan(x)][: values.size - nan]
    return groups


def _first_zero(x: Values) -> Any:
    part = next(x[block] for block in blocks(x.size) if (x[block] == 0).any())
    return part[(part == 0).argmax()]


def by_ordering(x: Values, order: Values, request: Request) -> Groups:
    groups, inverse = _runs(x.take(order, axis=0), request), None
    if request.inverse:
        inverse = np.empty_like(order)
        inverse[order] = groups.inverse
    first = order.take(groups.first) if request.first else None
    return groups._replace(first=first, inverse=inverse)


def by_hashing(x: Values, request: Request) -> Groups | None:
    """Find the distinct values by hashing, and sort only those. None if too few values repeat."""
    if not core.is_on():
        return None
    # Where positions are wanted, sorting costs more, and so hashing pays with fewer repeats.
    room = x.size // (2 if request.first or request.inverse else 8) + limits.grouping
    first = np.empty(min(room, core.MOST_ENTRIES), np.int64)
    numbers = core.empty(x.shape, np.int64) if request.inverse else None
    counts = np.zeros_like(first) if request.counts else None
    count = core.compiled.number_values(core.ready(x), first, numbers, counts)
    values = x[first[: max(count, 0)]]
    if count < 0 or (not request.equal_nan and np.isnan(values).any()):
        return None
    if request == Request(equal_nan=request.equal_nan) and x.dtype.kind != "f":
        return Groups(np.sort(values), None, None, None)
    order = stable_order(values)
    if numbers is not None:
        ranks = np.empty(count, np.int64)
        ranks[order] = np.arange(count)
        for block in blocks(x.size):
            numbers[block] = ranks.take(numbers[block], mode="wrap")
    return Groups(values[order], first[order], numbers, None if counts is None else counts[order])


def by_table(x: Values, request: Request) -> Groups | None:
    """Group by a table with a slot for each integer in the range of `x`. None if it is too wide."""
    keys = integer_keys(x)
    least = keys.min()
    span = int(keys.max()) - int(least) + 1
    only_flags = not (request.first or request.inverse or request.counts)
    if span > max(x.nbytes if only_flags else x.nbytes // 4, limits.grouping):
        return None
    # Blocks are short enough that their 8-byte slot numbers take no more memory than `x` does.
    pieces = list(blocks(x.size, min(limits.block, x.nbytes // 8)))

    def slots(block: slice) -> Values:
        offsets = offsets_from(least, keys[block])
        return offsets.view(np.int64) if offsets.itemsize == 8 else offsets.astype(np.intp)

    table: Values = np.zeros(span, np.intp if request.counts else np.bool)
    for block in pieces:
        if request.counts:
            np.add.at(table, slots(block), 1)
        else:
            table[slots(block)] = True
    (used,) = table.astype(np.bool, copy=False).nonzero()
    values = (used.astype(keys.dtype) + least).view(x.dtype)
    counts = table.take(used) if request.counts else None
    first = inverse = None
    if request.first:
        table = np.full(span, x.size, np.intp)
        for block in pieces:
            np.minimum.at(table, slots(block), np.arange(block.start, block.stop))
        first = table.take(used)
    if request.inverse:
        table, inverse = np.empty(span, np.intp), np.empty(x.size, np.intp)
        table[used] = np.arange(used.size)
        for block in pieces:
            table.take(slots(block), out=inverse[block], mode="wrap")
    return Groups(values, first, inverse, counts)


def by_packing_rows(rows: Values, request: Request) -> Groups | None:
    """Take each row of integers as the digits of one number, if that fits a word."""
    if rows.dtype.kind == "f" or rows.shape[1] > _MOST_PACKED_COLUMNS:
        return None
    columns = np.ascontiguousarray(integer_keys(rows).T)
    lows, highs = columns.min(axis=1), columns.max(axis=1)
    spans = [high - low + 1 for low, high in zip(lows.tolist(), highs.tolist(), strict=True)]
    if math.prod(spans) >= 2**64:
        return None
    packed = np.zeros(len(rows), np.min_scalar_type(math.prod(spans)))
    for column, low, span in zip(columns, lows, spans, strict=True):
        packed *= span
        np.add(packed, offsets_from(low, column), out=packed, casting="unsafe")
    groups = distinct(packed, request)
    rest, values = groups.values, np.empty((len(groups.values), len(spans)), columns.dtype)
    for index in reversed(range(len(spans))):
        higher = rest // spans[index]
        values[:, index] = (rest - higher * spans[index]).astype(columns.dtype) + lows[index]
        rest = higher
    return groups._replace(values=values.view(rows.dtype))


def _as_byte_strings(rows: Values) -> Values:
    """Strings that order as the rows do. Comparing two stops at their first difference."""
    keys = integer_keys(rows)
    unsigned = offsets_from(np.iinfo(keys.dtype).min, keys)
    big_endian = unsigned.astype(unsigned.dtype.newbyteorder(">"), copy=False)
    return big_endian.view(f"S{rows.shape[1] * rows.itemsize}")[:, 0]
