"""Every algorithm behind the membership primitive, run by name."""

import numpy as np
import pytest

from xops._backends.numpy.kernels import membership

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


def test_unaligned_needles_are_not_copied_for_each_block(monkeypatch):
    count, aligned = 2 * membership.BLOCK_LENGTH, []
    needles = np.frombuffer(b" " + np.arange(count, dtype=float).tobytes(), offset=1)
    search = membership._find_among_nearest

    def noting(x, needles, found):
        aligned.append(needles.flags.aligned)
        search(x, needles, found)

    monkeypatch.setattr(membership, "_find_among_nearest", noting)
    found = np.empty(count, bool)
    membership.find_members(np.arange(count) / 2, needles, found)
    assert set(aligned) == {True}
    assert found.tolist() == [True, False] * (count // 2)
