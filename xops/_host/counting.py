"""Counting sort for bools and integers of one or two bytes, where it beats comparing."""

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values


def counting_pays(row: Values) -> bool:
    return row.itemsize <= 2 and row.dtype.kind != "f" and row.size >= limits.counting_row


def value_counts(row: Values) -> tuple[Values, Values]:
    """Every value of the dtype in ascending order, and how often each occurs."""
    if row.dtype.kind == "b":
        trues = np.count_nonzero(row)
        return np.array([False, True]), np.array([row.size - trues, trues])
    row = np.ascontiguousarray(row)
    # Bytes are counted two at a time.
    pairs = row[: row.size - row.nbytes % 2].view(np.uint16)
    counts = np.zeros(1 << 16, np.intp)
    for block in blocks(pairs.size, 8 * limits.block):
        counts += np.bincount(pairs[block], minlength=counts.size)
    if row.itemsize == 1:
        grid = counts.reshape(256, 256)
        counts = grid.sum(axis=0) + grid.sum(axis=1)
        counts[row[2 * pairs.size :].view(np.uint8)] += 1
    least = np.iinfo(row.dtype).min
    return np.arange(least, least + counts.size, dtype=row.dtype), np.roll(counts, -least)
