"""Every algorithm behind the top_indices primitive, run by name."""

from functools import partial

import numpy as np
import pytest

from xops._host import top as top_indices

RNG = np.random.default_rng(0)
NORMAL = RNG.standard_normal((3, 700))
IS_SAMPLED = np.arange(700) % 7 == 0

ROWS = {
    "normal": NORMAL,
    "one row": NORMAL[:1],
    "sorted": np.sort(NORMAL),
    "constant": np.zeros((3, 700)),
    "ties": NORMAL.round().astype("int8"),
    "a few NaNs": np.where(NORMAL > 2.5, np.nan, NORMAL),
    "mostly NaN": np.where(NORMAL > -2.5, np.nan, NORMAL),
    "one row of NaN": NORMAL * [[1], [np.nan], [1]],
    "a low sample": NORMAL - 9 * IS_SAMPLED,
    "a high sample": NORMAL + 9 * IS_SAMPLED,
}


def expected(rows, k, largest):
    _, ranks = np.unique(rows, return_inverse=True)
    return np.argsort(-ranks if largest else ranks, stable=True)[:, :k]


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("name", ROWS)
def test_by_a_bar(name, largest):
    for algorithm in (top_indices.by_partitioning, partial(top_indices.by_sampling, stride=7)):
        for k in (1, 9, 100):
            found = algorithm(ROWS[name], k, largest)
            assert np.array_equal(found, expected(ROWS[name], k, largest))


@pytest.mark.parametrize("name", ROWS)
def test_by_picking(name):
    rows = ROWS[name]
    assert np.array_equal(top_indices.by_picking(rows, 9, True), expected(rows, 9, True))
    smallest = top_indices.by_picking(rows, 9, False)
    if np.isnan(rows).any():
        assert smallest is None
    else:
        assert np.array_equal(smallest, expected(rows, 9, False))


def test_picking_gives_up_on_the_worst_value():
    assert top_indices.by_picking(np.array([[5, -np.inf]]), 2, True) is None
    assert top_indices.by_picking(np.array([[5, 255]], "uint8"), 2, False) is None
