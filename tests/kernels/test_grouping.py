"""The table and the row keys behind the grouping primitive, against `numpy.unique`."""

import numpy as np
import pytest

from xops._host import groups as grouping
from xops._primitives.groups import Request

EVERYTHING = Request(first=True, inverse=True, counts=True)


def assert_groups(groups, x):
    for part, expected in zip(groups, np.unique(x, True, True, True, axis=0), strict=True):
        np.testing.assert_array_equal(part, expected, strict=True)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint32", "int64", "uint64"])
def test_table_at_both_ends_of_the_dtype(dtype):
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    for least in (limits.min, limits.max - 255):
        x = rng.integers(least, least + 255, 900, dtype, endpoint=True)
        assert_groups(grouping.by_table(x, EVERYTHING), x)
        assert np.array_equal(grouping.by_table(x, Request()).values, np.unique(x))


def test_table_declines_a_wide_range():
    assert grouping.by_table(np.array([-(2**63), 2**63 - 1]), Request()) is None


@pytest.mark.parametrize(
    ("pool", "width"),
    [
        (np.array([-128, 0, 127], "int8"), 7),  # the widest that packs
        (np.array([-128, 0, 127], "int8"), 8),
        (np.array([0, 2**64 - 2], "uint64"), 1),
        (np.array([0, 1, 256, 2**64 - 1], "uint64"), 4),
        (np.array([False, True]), 70),
        (np.array([-np.inf, -1, -0.0, 0.0, 2, np.nan]), 4),
    ],
)
def test_rows(pool, width):
    rng = np.random.default_rng(0)
    rows = rng.choice(rng.choice(pool, (200, width)), 600)
    for x in (rows, np.asfortranarray(rows)):
        assert_groups(grouping.grouping(x, EVERYTHING), x)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("zero", [0.0, -0.0])
@pytest.mark.core
def test_hashing_and_sorting_keep_the_first_zero(dtype, zero):
    pool = np.array([-np.inf, -2.5, -0.0, 0.0, 1, 1.001, 6e4, np.inf, np.nan], dtype)
    x = np.append(pool.dtype.type(zero), np.random.default_rng(0).choice(pool, 40_000))
    folding = EVERYTHING._replace(equal_nan=True)
    groups = grouping.by_hashing(x, folding)
    assert_groups(groups, x)
    assert np.signbit(groups.values[2]) == np.signbit(zero)
    assert grouping.by_hashing(x, EVERYTHING) is None
    apart = grouping.by_sorting(x, Request()).values
    expected = np.unique(x.astype(np.float64), equal_nan=False).astype(dtype)
    np.testing.assert_array_equal(apart, expected, strict=True)


@pytest.mark.core
def test_hashing_of_wide_integers():
    pool = np.array([-(2**63), -1, 2**53, 2**53 + 1, 2**63 - 1])
    x = np.random.default_rng(0).choice(pool, 5000)
    assert_groups(grouping.by_hashing(x, EVERYTHING), x)


@pytest.mark.parametrize("extra", [[], [np.nan], [np.nan, np.nan], [0.0, -0.0], [np.inf, np.inf]])
@pytest.mark.parametrize("equal_nan", [False, True])
def test_ordering_of_values_that_hardly_repeat(extra, equal_nan):
    rng = np.random.default_rng(0)
    x = rng.permutation(np.append(rng.standard_normal(70_000), extra))
    groups = grouping.distinct(x, EVERYTHING._replace(equal_nan=equal_nan))
    expected = np.unique(x, True, True, True, equal_nan=equal_nan)
    for part, wanted in zip(groups, expected, strict=True):
        np.testing.assert_array_equal(part, wanted, strict=True)
