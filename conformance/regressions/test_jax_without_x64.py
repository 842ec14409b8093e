"""Integers that 32 bits cannot hold, on JAX as it is by default."""

import numpy as np
import pytest

import xops

from .checking import case

pytestmark = [pytest.mark.xops_only("jax"), case(op="(without x64)")]
HUGE = 2**32 + 5


@pytest.fixture(autouse=True)
def _without_x64():
    import jax

    with jax.enable_x64(False):
        yield


@pytest.mark.parametrize("value", [np.array([HUGE]), np.array([-HUGE]), np.uint64(HUGE), [HUGE]])
def test_conversions_refuse_to_wrap(xp, value):
    for convert in (xp.asarray, lambda value: xops.move(value, xp=xp)):
        with pytest.raises((ValueError, OverflowError)):
            convert(value)


def test_integers_that_fit_are_narrowed(xp):
    assert xops.move(np.array([-(2**31), 2**31 - 1]), xp=xp).tolist() == [-(2**31), 2**31 - 1]


@pytest.mark.parametrize("huge", [HUGE, np.int64(HUGE)])
def test_comparisons_are_exact(xp, huge):
    x = xp.asarray([5])
    assert xops.isin(x, huge).tolist() == xp.equal(x, huge).tolist() == [False]
    assert xp.less(x, huge).tolist() == xp.greater(x, -huge).tolist() == [True]


def test_integers_are_subtracted_before_they_are_rounded(xp):
    stamps = xp.asarray([1_700_000_001, 1_700_000_002, 1_700_000_003])
    assert xops.gradient(stamps).tolist() == [1, 1, 1]
    assert xops.trapezoid(xp.ones(3), stamps) == 2
    assert xp.var(stamps, correction=1) == 1
    assert xp.greater(stamps, 1_700_000_002.5).tolist() == [False, False, True]
