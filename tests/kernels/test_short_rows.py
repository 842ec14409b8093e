"""The mode and the k-th value of many short rows, against working on each row in Python."""

from collections import Counter

import numpy as np
import pytest

from xops._backends.numpy.shortcuts.selection import kth_indices, mode_indices

LENGTHS = [1, 2, 7, 16]
POOLS = [
    [False, True],
    [7],
    range(-40, 40),
    [2**62 - 9, 2**62, 2**62 + 246],
    [-1, 0, 255],
    [np.nan, np.nan, -0.0, 0.0, np.inf, -1.0],
]


def index_of_mode(row):
    counts = Counter(value for value in row if value == value)
    return row.index(min(counts, key=lambda value: (-counts[value], value))) if counts else 0


def index_of_kth(row, k):
    keys = [(0, value) if value == value else (1, 0) for value in row]
    return keys.index(sorted(keys)[k - 1])


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("pool", POOLS)
def test_kth_indices(pool, length):
    x = np.random.default_rng(0).choice(pool, (2, 2500, length))
    for k in {1, length // 2 + 1, length}:
        expected = [[[index_of_kth(row, k)] for row in rows] for rows in x.tolist()]
        assert kth_indices(x, k).tolist() == expected


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("pool", POOLS)
def test_mode_indices(pool, length):
    x = np.random.default_rng(0).choice(pool, (2, 2500, length))
    expected = [[[index_of_mode(row)] for row in rows] for rows in x.tolist()]
    assert mode_indices(x).tolist() == expected
