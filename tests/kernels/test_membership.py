"""Every algorithm behind the membership primitive, run by name."""

import numpy as np
import pytest

from xops._host import members as membership

ALGORITHMS = {
    "comparing": membership.by_comparing,
    "searching": membership.by_searching,
    "roomy hashing": lambda needles: membership.by_hashing(needles, budget=1 << 20),
    # So crowded that needles fall through every level to the search.
    "crowded hashing": lambda needles: membership.by_hashing(needles, budget=0),
}


def assert_finds(finder, x, needles):
    found = np.empty(x.size, bool)
    finder(x, found)
    members = set(needles.tolist())
    assert found.tolist() == [value in members for value in x.tolist()]


@pytest.mark.parametrize("dtype", ["int32", "uint32", "int64", "uint64"])
@pytest.mark.parametrize("name", ALGORITHMS)
def test_wide_values(name, dtype):
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    x = rng.integers(limits.min, limits.max, 4000, dtype, endpoint=True)
    x[:3] = limits.min, limits.max, np.uint32(membership._SHARED_SLOT).astype(dtype)
    for needles in (x[:2000], np.repeat(x[2000:], 2)):
        assert_finds(ALGORITHMS[name](needles), x, needles)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint32", "int64", "uint64"])
def test_table_at_both_ends_of_the_dtype(dtype):
    limits = np.iinfo(dtype)
    low = np.array(range(limits.min, limits.min + 128), dtype)
    high = np.array(range(limits.max - 127, limits.max + 1), dtype)
    x = np.concatenate([low, high])
    for needles in (low[::3], high[1::3], *([x[::5]] if x.itemsize <= 2 else [])):
        finder = membership.by_table(needles, int(needles.min()), int(needles.max()))
        assert_finds(finder, x, needles)
