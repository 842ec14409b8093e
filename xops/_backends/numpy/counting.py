"""Bools and integers of one or two bytes, which are quicker to count than to compare."""

import numpy as np

from .blocks import BLOCK_LENGTH, blocks
from .sort_keys import Values

_LONG = 1 << 18  # from which the counters cost little beside the pass


def is_narrow(x: Values) -> bool:
    return x.itemsize <= 2 and x.dtype.kind != "f"


def counting_pays(row: Values) -> bool:
    return is_narrow(row) and row.size >= _LONG


def value_counts(row: Values) -> tuple[Values, Values]:
    """Every value of the dtype in ascending order, and how often each occurs."""
    if row.dtype.kind == "b":
        trues = np.count_nonzero(row)
        return np.array([False, True]), np.array([row.size - trues, trues])
    row = np.ascontiguousarray(row)
    # Bytes are counted two at a time.
    pairs = row[: row.size - row.nbytes % 2].view(np.uint16)
    counts = np.zeros(1 << 16, np.intp)
    for block in blocks(pairs.size, 8 * BLOCK_LENGTH):
        counts += np.bincount(pairs[block], minlength=counts.size)
    if row.itemsize == 1:
        grid = counts.reshape(256, 256)
        counts = grid.sum(axis=0) + grid.sum(axis=1)
        counts[row[2 * pairs.size :].view(np.uint8)] += 1
    least = np.iinfo(row.dtype).min
    return np.arange(least, least + counts.size, dtype=row.dtype), np.roll(counts, -least)
