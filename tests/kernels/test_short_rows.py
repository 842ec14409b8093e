"""The mode of many short rows, against counting each row in Python."""

from collections import Counter

import numpy as np
import pytest

from xops._backends.numpy.shortcuts.selection import mode_indices


def index_of_mode(row):
    counts = Counter(value for value in row if value == value)
    return row.index(min(counts, key=lambda value: (-counts[value], value))) if counts else 0


@pytest.mark.parametrize("length", [1, 2, 7, 16])
@pytest.mark.parametrize(
    "pool", [[False, True], [7], range(-40, 40), [np.nan, np.nan, -0.0, 0.0, np.inf, -1.0]]
)
def test_mode_indices(pool, length):
    x = np.random.default_rng(0).choice(pool, (2, 2500, length))
    expected = [[[index_of_mode(row)] for row in rows] for rows in x.tolist()]
    assert mode_indices(x).tolist() == expected
