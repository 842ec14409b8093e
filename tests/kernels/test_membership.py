"""The tables behind the membership primitive, against Python's sets."""

import numpy as np
import pytest

from xops._host import membership

pytestmark = pytest.mark.core


def assert_finds(x, needles):
    members = set(needles.tolist())
    assert membership(x, needles).tolist() == [value in members for value in x.tolist()]


@pytest.mark.parametrize("dtype", ["int32", "uint32", "int64", "uint64"])
def test_wide_values(dtype):
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    x = rng.integers(limits.min, limits.max, 4000, dtype, endpoint=True)
    x[:3] = limits.min, limits.max, 0
    for needles in (x[:2000], np.repeat(x[2000:], 2)):
        assert_finds(x, needles)
        assert_finds(x[:100], needles)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint32", "int64", "uint64"])
def test_table_at_both_ends_of_the_dtype(dtype):
    limits = np.iinfo(dtype)
    low = np.array(range(limits.min, limits.min + 128), dtype)
    high = np.array(range(limits.max - 127, limits.max + 1), dtype)
    x = np.concatenate([low, high])
    for needles in (low[::3], high[1::3], x[::5]):
        assert_finds(x, needles)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_zeros_match_and_nans_do_not(dtype):
    x = np.resize(np.array([0.0, -0.0, np.nan, -np.nan, np.inf, 1.5], dtype), 600)
    assert_finds(x, np.array([-0.0, np.nan, np.inf, *range(2, 20)], dtype))
    assert_finds(x, np.full(20, np.nan, dtype))


@pytest.mark.parametrize("holds_mark", [False, True])
def test_few_wide_needles_among_many_values(holds_mark):
    """Some needles share a slot, and the core marks those slots with this very number."""
    rng, mark = np.random.default_rng(0), 0x5555555555555555
    needles = np.array([*rng.integers(-(2**62), 2**62, 1000), *[mark] * holds_mark])
    needles = np.concatenate([needles, needles[:10]])
    x = np.concatenate([rng.integers(-(2**62), 2**62, 20_000), needles, [mark, 0]])
    np.testing.assert_array_equal(membership(x, needles), np.isin(x, needles))
