"""Quantiles and moments: agreement with NumPy on ordinary data, and laws that hold on any."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xops

from ..records._quantiles import CHOOSING, METHODS

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
finite = st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False)
LEVELS = [level / 100 for level in range(101)]


def case(op):
    return pytest.mark.xops_case(op=op, check="properties")


@case("quantile")
@pytest.mark.parametrize("method", METHODS)
def test_quantiles_match_numpy(xp, target, method):
    rng = np.random.default_rng(0)
    tolerance = 0 if method in CHOOSING else 1e-14
    for length in (2, 11, 100):
        x = rng.uniform(1, 2, length)
        expected = np.quantile(x, LEVELS, method=method)
        for q in (LEVELS, target.array(np.array(LEVELS))):
            result = xp.quantile(target.array(x), q, method=method)
            np.testing.assert_allclose(xops.to_numpy(result), expected, tolerance)


@case("quantile")
@pytest.mark.parametrize("method", CHOOSING)
def test_float32_levels_choose_as_their_decimals_do(xp, target, method):
    x, q = np.arange(11 if method in ("lower", "higher") else 10), np.array(LEVELS)
    result = xp.quantile(target.array(x), target.array(q.astype("float32")), method=method)
    np.testing.assert_array_equal(xops.to_numpy(result), np.quantile(x, q, method=method))


@case("quantile")
def test_quantiles_rise_from_the_least_to_the_greatest(xp, target):
    @quick
    @given(st.lists(finite, min_size=4, max_size=4), st.sampled_from(METHODS))
    def check(values, method):
        result = xops.to_numpy(xp.quantile(target.array(np.array(values)), LEVELS, method=method))
        assert (result[0], result[-1]) == (min(values), max(values))
        assert (result[1:] >= result[:-1]).all()

    check()


@case("quantile")
@pytest.mark.parametrize("method", ["inverted_cdf", "averaged_inverted_cdf"])
def test_whole_weights_repeat_elements(xp, target, method):
    levels = [level / 16 for level in range(17)]

    @quick
    @given(st.lists(st.integers(0, 4), min_size=7, max_size=7).filter(any))
    def check(weights):
        x = np.array([3, -1, 4, 1, 5, 9, 1])
        result = xp.quantile(target.array(x), levels, method=method, weights=weights)
        expected = np.quantile(np.repeat(x, weights), levels, method=method)
        np.testing.assert_array_equal(xops.to_numpy(result), expected)

    check()


@case("median")
@pytest.mark.parametrize("shape", [(1, 120_000), (2, 9001), (400, 6)])
def test_large_medians_match_numpy(xp, target, shape):
    x = np.random.default_rng(0).standard_cauchy(shape)
    np.testing.assert_array_equal(xops.to_numpy(xp.median(target.array(x), 1)), np.median(x, 1))


@case("cov")
def test_covariance_ignores_a_large_offset(xp, target):
    x = np.random.default_rng(0).integers(0, 100, (3, 50))
    result = xp.cov(target.array(x + 1_700_000_000))
    np.testing.assert_allclose(xops.to_numpy(result), np.cov(x), 1e-10)


@case("segment_quantile")
def test_traced_ids_out_of_range_are_left_out(xp, target):
    if target.library != "jax":
        pytest.skip("only JAX is traced here")
    import jax

    medians = jax.jit(lambda x, ids: xp.segment_quantile(x, ids, 0.5, num_segments=2))
    result = medians(target.array(np.arange(5.0)), target.array(np.array([1, -1, 0, 7, 1])))
    assert xops.to_numpy(result).tolist() == [2, 2]
