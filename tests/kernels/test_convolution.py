"""Long convolutions, which go through Fourier transforms only where that harms no sum."""

import numpy as np
import pytest

import xops

RNG = np.random.default_rng(0)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize(
    ("size", "length"), [(1024, 128), (9001, 129), (30_000, 1000), (2048, 256)]
)
def test_transforms_agree_with_direct_sums(mode, size, length):
    x, taps = RNG.normal(size=size), RNG.normal(size=length)
    np.testing.assert_allclose(xops.convolve(x, taps, mode), np.convolve(x, taps, mode), atol=1e-12)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e12, 1e200])
@pytest.mark.parametrize("at", [0, 5000, -1])
def test_a_bad_value_reaches_only_its_own_sums(value, at):
    x, taps = RNG.uniform(1, 2, 10_007), RNG.uniform(1, 2, 200)
    x[at] = value
    np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)


def test_quiet_stretches_and_ends_keep_their_digits():
    taps, x = np.exp(-(np.linspace(-8, 8, 201) ** 2)), RNG.uniform(1, 2, 10_000)
    np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)
    for quiet in (0, 1e-12):
        x[4000:4300] = quiet
        np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)
