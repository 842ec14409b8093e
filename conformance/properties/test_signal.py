"""Convolution at lengths that take several steps, and the symmetry of windows."""

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled


@pytest.mark.xops_case(op="correlate", check="properties")
@pytest.mark.parametrize(("n", "m"), [(100_000, 5), (900, 700), (600, 1201)])
def test_long_integer_sums_are_exact(xp, target, n, m):
    rng = np.random.default_rng(0)
    a, v = rng.integers(-(2**40), 2**40, n), rng.integers(-(2**12), 2**12, m)
    for mode in ("same", "valid"):
        with disabled("kernels"):
            sums = xp.correlate(target.array(a), target.array(v), mode)
        np.testing.assert_array_equal(xops.to_numpy(sums), np.correlate(a, v, mode))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.xops_case(op=name, check="properties"))
        for name in ("bartlett", "blackman", "hamming", "hanning")
    ],
)
def test_long_windows_are_symmetric_and_agree_with_numpy(xp, device, name):
    for length in (70_000, 70_001):
        window = xops.to_numpy(getattr(xp, name)(length, dtype="float64", device=device))
        np.testing.assert_array_equal(window, window[::-1])
        np.testing.assert_allclose(window, getattr(np, name)(length), atol=1e-15)
