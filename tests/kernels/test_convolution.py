"""Long convolutions, which go through Fourier transforms only where that harms no sum."""

from unittest import mock

import numpy as np
import pytest

import xops
from xops._host import filtering

RNG = np.random.default_rng(0)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize(
    ("size", "length"), [(1024, 128), (9001, 129), (30_000, 1000), (2048, 256), (16_384, 2048)]
)
def test_transforms_agree_with_direct_sums(mode, size, length):
    x, taps = RNG.normal(size=size), RNG.normal(size=length)
    np.testing.assert_allclose(xops.convolve(x, taps, mode), np.convolve(x, taps, mode), atol=1e-12)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e12, 1e200])
@pytest.mark.parametrize("at", [0, 5000, -1])
@pytest.mark.parametrize("length", [200, 1200])
def test_a_bad_value_reaches_only_its_own_sums(value, at, length):
    x, taps = RNG.uniform(1, 2, 10_007), RNG.uniform(1, 2, length)
    taps[7] = 0
    x[at] = value
    np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)


@pytest.mark.parametrize("length", [201, 1201])
def test_quiet_stretches_and_ends_keep_their_digits(length):
    taps, x = np.exp(-(np.linspace(-8, 8, length) ** 2)), RNG.uniform(1, 2, 10_000)
    np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)
    for quiet in (0, 1e-12):
        x[4000 : 4100 + length] = quiet
        np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)


@pytest.mark.parametrize("scale", [1e-160, 1e152])
def test_no_scale_fools_the_bound(scale):
    x, taps = np.where(np.arange(10_000) % 2, 1e-12, 1.0) * scale, np.tile([1.0, 0], 600)
    np.testing.assert_allclose(xops.convolve(x, taps), np.convolve(x, taps), 1e-13)


def test_even_data_goes_by_transforms_and_a_spike_costs_only_its_pieces():
    x, taps = RNG.normal(size=40_000), RNG.normal(size=1200)
    for spike, most in ((0, 1), (1e9, 3)):
        x[20_000] = spike
        with mock.patch.object(filtering, "_directly", wraps=filtering._directly) as directly:
            xops.convolve(x, taps)
        assert directly.call_count <= most
