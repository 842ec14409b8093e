"""The top k of each row: picked one at a time, or selected by a threshold (a "bar")."""

import math

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values, equal_or_nan, integer_keys
from .selection import order_statistics
from .sorting import stable_order

_LEAST_STRIDE = 5


def top_indices(x: Values, k: int, largest: bool) -> Values | None:
    length = x.shape[-1]
    if x.size < limits.selection or not 0 < k <= length // 2:
        return None
    rows = x.reshape(-1, length)
    if x.dtype.kind == "b" or x.dtype == np.float16:
        rows = integer_keys(rows)
    found = None
    # Each pick is a pass over the row, which is cheap only while the row stays in the cache.
    if k == 1 or (k <= limits.few_picks and length <= limits.block):
        found = by_picking(rows, k, largest)
    if found is None:
        # An odd stride samples both of two interleaved series.
        stride = math.isqrt(length // (k * len(rows))) | 1
        if stride >= _LEAST_STRIDE:
            found = by_sampling(rows, k, largest, stride)
        else:
            found = by_partitioning(rows, k, largest)
    return found.reshape(*x.shape[:-1], k)


def by_picking(rows: Values, k: int, largest: bool) -> Values | None:
    """Take the best and overwrite it with the worst possible value, `k` times.

    Return None if a pick equals that value, since it may then be an overwritten element, or if
    `argmin` picks a NaN, which must count as the greatest value.
    """
    length = rows.shape[1]
    if rows.dtype.kind == "f":
        worst = -math.inf if largest else math.inf
    else:
        worst = np.iinfo(rows.dtype).min if largest else np.iinfo(rows.dtype).max
    found = np.empty((len(rows), k), np.intp)
    for block in blocks(len(rows), max(limits.block // length, 1)):
        remaining = rows[block].copy() if k > 1 else rows[block]
        flat, row_starts = remaining.reshape(-1), np.arange(0, remaining.size, length)
        for rank in range(k):
            picks = remaining.argmax(axis=1) if largest else remaining.argmin(axis=1)
            found[block, rank] = picks
            picks += row_starts
            if rank == 0 and not largest and np.isnan(flat[picks]).any():
                return None
            if rank < k - 1:
                flat[picks] = worst
        if k > 1 and (flat[picks] == worst).any():
            return None
    return found


def by_sampling(rows: Values, k: int, largest: bool, stride: int) -> Values:
    """Keep only the columns in which some row is as good as the k-th best of its sample.

    At least `k` elements pass that test, so a misleading sample costs time but cannot change the
    answer.
    """
    last = by_partitioning(rows[:, ::stride].copy(), k, largest)[:, -1:] * stride
    bars = np.take_along_axis(rows, last, axis=1)
    # An element that equals its row's bar but comes after it loses the tie, and can be dropped.
    early, late = np.split(rows, [last.max() + 1], axis=1)
    if largest and np.isnan(bars).all():
        return _first_equals(early, bars, np.full(len(rows), k))[1].reshape(-1, k)
    if np.isnan(bars).any():
        return by_partitioning(rows, k, largest)
    kept = [~(early < bars), ~(late <= bars)] if largest else [early <= bars, late < bars]
    is_kept = np.concatenate(kept, axis=1)
    columns = np.flatnonzero(is_kept.any(axis=0) if len(rows) > 1 else is_kept)
    return columns.take(by_partitioning(rows[:, columns], k, largest))


def by_partitioning(rows: Values, k: int, largest: bool) -> Values:
    """Find the k-th best value, and sort only the `k` elements that are as good."""
    length = rows.shape[1]
    rank = length - k if largest else k - 1
    bars = order_statistics(rows, np.full((1, 1), rank), (1,)).T
    if np.isnan(bars).any():
        return by_partitioning(integer_keys(rows), k, largest)
    chosen = ~(rows < bars) if largest else rows <= bars  # either way, NaN is the greatest
    if np.count_nonzero(chosen) > len(rows) * k:
        chosen ^= rows == bars
        places_left = k - np.count_nonzero(chosen, axis=1)
        chosen[_first_equals(rows, bars, places_left)] = True
    places = np.flatnonzero(chosen).reshape(-1, k)
    order = stable_order(rows.take(places), descending=largest)
    indices: Values = np.take_along_axis(places, order, axis=1)
    indices -= np.arange(0, rows.size, length)[:, None]
    return indices


def _first_equals(rows: Values, bars: Values, counts: Values) -> tuple[Values, Values]:
    """The rows and columns of the first `counts[i]` elements of each row i that equal its bar."""
    head = rows[:, : 2 * counts.max()]
    ties = equal_or_nan(head, bars)
    if (np.count_nonzero(ties, axis=1) < counts).any():
        ties = equal_or_nan(rows, bars)
    places, width = np.flatnonzero(ties), ties.shape[1]
    skipped = places.searchsorted(np.arange(0, ties.size, width)) - (counts.cumsum() - counts)
    owners = np.repeat(np.arange(len(rows)), counts)
    return owners, places.take(np.arange(owners.size) + skipped.take(owners)) - owners * width
