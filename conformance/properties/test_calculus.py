"""Identities that derivatives, integrals and interpolation must satisfy."""

import itertools
import math

import numpy as np
import pytest

import xops


def assert_close(result, expected, tolerance=1e-11):
    np.testing.assert_allclose(xops.to_numpy(result), expected, tolerance, tolerance)


@pytest.mark.xops_case(op="gradient", check="properties")
def test_second_order_gradient_is_exact_for_a_parabola(xp, target):
    x = np.cumsum(np.random.default_rng(0).uniform(0.1, 2, 30))
    assert_close(xp.gradient(target.array(3 * x**2 - x), target.array(x), edge_order=2), 6 * x - 1)


@pytest.mark.xops_case(op="trapezoid", check="properties")
def test_trapezoid_is_exact_for_a_line_even_with_unsigned_positions(xp, target):
    x = np.array([250, 200, 30, 0], "uint8")
    assert_close(xp.trapezoid(target.array(x), target.array(x)), -(250**2) / 2)


@pytest.mark.xops_case(op="unwrap", check="properties")
def test_unwrap_undoes_wrapping_without_drift(xp, target):
    phase = np.cumsum(np.random.default_rng(1).uniform(0, 3, 20_000))
    wrapped = (phase % math.tau).astype("float32")
    assert_close(xp.unwrap(target.array(wrapped)), phase, 4e-7)


@pytest.mark.xops_case(op="interp", check="properties")
def test_interp_treats_infinities_and_nan_as_numpy_does(xp, target):
    x = np.array([-math.inf, -1, 0, 0.5, 1, 2, math.inf, math.nan])
    for knots in ([0, 1], [-math.inf, 1], [0, math.inf], [-math.inf, math.inf], [0, 0]):
        for values in itertools.product([3, math.inf, -math.inf, math.nan], [5, math.inf]):
            found = xp.interp(target.array(x), [float(knot) for knot in knots], values)
            assert_close(found, np.interp(x, knots, values))
