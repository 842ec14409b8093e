"""Polynomial ops that undo each other."""

import math

import numpy as np
import pytest
from numpy.exceptions import RankWarning

import xops


def assert_close(result, expected):
    np.testing.assert_allclose(xops.to_numpy(result), expected, 1e-9)


@pytest.mark.xops_case(op="polydiv", check="properties")
@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
@pytest.mark.xops_xfail(
    "dask", reason="lengths after trimming zeros are unknown until computed", raises=AssertionError
)
def test_quotient_and_remainder_restore_the_dividend(xp, target, scale):
    rng = np.random.default_rng(0)
    u, v = scale * rng.uniform(1, 2, 7), target.array(rng.uniform(1, 2, 4))
    quotient, remainder = xp.polydiv(target.array(u), v)
    assert remainder.shape == (3,)
    assert_close(xp.polyadd(xp.polymul(quotient, v), remainder), u)


@pytest.mark.xops_case(op="roots", check="properties")
@pytest.mark.xops_xfail(
    "dask", reason="a graph needs the dtype before the values", raises=TypeError
)
def test_roots_restore_the_polynomial(xp, target):
    p = np.array([1, *np.random.default_rng(1).uniform(1, 2, 8)])
    restored = xp.poly(xp.roots(target.array(p)))
    assert restored.dtype == xp.float64
    assert_close(restored, p)


@pytest.mark.xops_case(op="polyint", check="properties")
def test_derivative_undoes_integral(xp, target):
    p = np.random.default_rng(2).normal(size=6)
    assert_close(xp.polyder(xp.polyint(target.array(p), 3, 7), 3), p)


@pytest.mark.xops_case(op="polyval", check="properties")
def test_value_at_infinity_is_the_limit(xp, target):
    assert_close(xp.polyval([2, 1], target.array(np.array([-math.inf]))), [-math.inf])


@pytest.mark.xops_case(op="polyfit", check="properties")
@pytest.mark.xops_xfail(
    "dask",
    reason="the rank to warn of is unknown until it is computed",
    raises=pytest.fail.Exception,
)
def test_fit_recovers_a_polynomial_and_warns_when_it_cannot(xp, target):
    p, x = np.array([1e-6, -2e-3, 3, 40]), target.array(np.linspace(0, 3000, 50))
    assert_close(xp.polyfit(x, xp.polyval(target.array(p), x), 3), p)
    with pytest.warns(RankWarning, match="only 2 of the 4"):
        xp.polyfit(x[:2], x[:2], 3)
