"""Orders by several keys, and ranks, against NumPy's and SciPy's plain ones."""

import itertools

import numpy as np
import pytest
import scipy.stats
from sorting_inputs import INPUTS

import xops
from xops import _primitives as prims
from xops._backends import NUMPY

RNG = np.random.default_rng(1)
WIDE = RNG.integers(-(2**63), 2**63 - 64, 3000)
KEYS = {
    **INPUTS,
    "constant": np.full(6000, 7),
    "pairs": RNG.permutation(np.repeat(WIDE, 2)),
    "pairs that differ in their last bits": RNG.choice(WIDE, 6000) + RNG.integers(0, 3, 6000),
    "60 bits": RNG.choice(WIDE >> 4, 6000),
    "few wide values": RNG.choice(WIDE[:9], 6000),
}


def plain_order(keys, axis):
    ranks = [np.unique(key, return_inverse=True)[1] for key in keys]
    return np.lexsort(ranks[::-1], axis)


@pytest.mark.parametrize("major", KEYS)
def test_every_pair_of_keys(major):
    for minor, (shape, axis) in itertools.product(KEYS, [((6000,), 0), ((2, 1000, 3), 1)]):
        keys = [KEYS[major].reshape(shape), KEYS[minor][::-1].reshape(shape)]
        found = prims.lexical_order(NUMPY, keys, axis)
        assert np.array_equal(found, plain_order(keys, axis)), minor


@pytest.mark.parametrize("library", ["numpy", "torch"])
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("shape", [(6000,), (4, 1500)])
def test_ties_that_last_for_many_keys(library, seed, shape):
    rng = np.random.default_rng(seed)
    groups = rng.integers(0, 2000, 6000)
    keys = []
    for name in rng.choice(list(KEYS), 12):
        keys.append(KEYS[name][groups].reshape(shape))
        groups = np.where(rng.random(6000) < 0.1, rng.integers(0, 2000, 6000), groups)
    before = [key.copy() for key in keys]
    xp = pytest.importorskip(library)
    found = xops.lexsort([xops.move(key, xp=xp) for key in reversed(keys)])
    assert np.array_equal(xops.to_numpy(found), plain_order(keys, -1))
    assert all(a.tobytes() == b.tobytes() for a, b in zip(keys, before, strict=True))


@pytest.mark.parametrize("method", ["average", "min", "max", "dense", "ordinal"])
@pytest.mark.parametrize("name", KEYS)
def test_ranks_of_long_rows(name, method):
    for shape, axis in [((6000,), 0), ((3, 2000), 1), ((2, 300, 10), 1)]:
        x = KEYS[name].reshape(shape)
        codes = np.where(x == x, np.unique(x, return_inverse=True)[1], np.nan)
        expected = scipy.stats.rankdata(codes, method, axis=axis, nan_policy="omit")
        found = xops.rankdata(x, method, axis=axis, nan_policy="omit")
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("count", [3, 700])
@pytest.mark.parametrize("name", ["normal", "beside zero", "special f8", "a last bit apart"])
def test_quantiles_of_long_segments(name, count):
    x = np.stack([KEYS[name], KEYS[name][::-1]], axis=1)
    ids = np.random.default_rng(count).permutation(np.arange(6000) % count)
    expected = [np.quantile(x[ids == i], 0.3, axis=0, method="lower") for i in range(count)]
    found = xops.segment_quantile(x, ids, 0.3, method="lower")
    np.testing.assert_array_equal(found, expected)
