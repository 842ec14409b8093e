"""Values that some backend's own function gets wrong, and integers among floats."""

import math
from math import inf, nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case, computed

TIMESTAMPS = [1_700_000_001, 1_700_000_002, 1_700_000_003]


@case(op="sinh")
@pytest.mark.parametrize(
    ("name", "x", "expected"),
    [
        ("sinh", 89.0, math.sinh(89)),
        ("cosh", -89.0, math.cosh(89)),
        ("acosh", 2.0**126, 127 * math.log(2)),
        ("asinh", -(2.0**126), -127 * math.log(2)),
        ("expm1", 2.0**-70, 2.0**-70),
    ],
)
def test_results_that_fit_are_returned(xp, array, name, x, expected):
    """Of 64 elements, since vector loops differ from scalar ones."""
    result = getattr(xp, name)(array([x] * 64, "float32"))
    assert_same(result, array([expected] * 64, "float32"), 1e-5)


@case(op="log_softmax")
def test_log_of_a_probability_near_one(array):
    expected = array([-math.log1p(math.exp(-17)), -17], "float32")
    assert_same(xops.log_softmax(array([0, -17], "float32")), expected, 1e-5)


@case(op="log2")
def test_logarithms_are_exact_at_powers_of_the_base(xp, array):
    assert_same(xp.log2(array(2.0 ** np.arange(60), "float64")), array(range(60), "float64"))
    assert_same(xp.log10(array(10.0 ** np.arange(20), "float64")), array(range(20), "float64"))


@case(op="pow")
def test_root_of_minus_infinity(xp, array):
    assert_same(xp.pow(array([-inf, -inf], "float64"), 0.5), array([inf, inf], "float64"))
    assert_same(xp.pow(array([-inf, -inf], "float64"), -0.5), array([0, 0], "float64"))


@case(op="arange")
def test_arange_rounds_each_element_once(xp, device, array):
    expected = array(1000 + 0.001 * np.arange(100_000), "float32")
    assert_same(xp.arange(1000, 1100, 0.001, dtype=xp.float32, device=device), expected)


@case(op="arange")
def test_arange_keeps_the_dtype_of_numpy_scalars(xp, device, array):
    result = xp.arange(np.float64(1.7e9), np.float64(1.7e9 + 3), device=device)
    assert_same(result, array([1.7e9, 1.7e9 + 1, 1.7e9 + 2], "float64"))


@case(op="around")
def test_a_rounded_value_rounds_to_itself(array):
    x = array([0.3, 0.7, 0.6], "float64")
    assert_same(xops.around(x, 1), x)


@case(op="greater")
def test_integers_compare_by_exact_value(xp, array):
    x = array(TIMESTAMPS, "int64")
    assert_same(xp.greater(x, 1_700_000_002.5), array([0, 0, 1], "bool"))
    assert_same(xp.greater(x, array([1.7e9], "float32")), array([1, 1, 1], "bool"))
    odd, even = array([2**53 + 1], "int64"), array([2**53], "float64")
    assert_same(xp.equal(odd, even), array([0], "bool"))
    assert_same(xp.less(even, odd), array([1], "bool"))


@case(op="subtract")
def test_integers_become_float64(xp, array):
    x = array(TIMESTAMPS, "int64")
    assert_same(xp.subtract(x, 1_700_000_000.5), array([0.5, 1.5, 2.5], "float64"))
    assert_same(xp.sqrt(array([2], "int8")), array([2**0.5], "float64"), 1e-15)
    assert_same(xp.divide(array([1], "int32"), array([3], "int32")), array([1 / 3], "float64"))
    assert_same(xp.linalg.det(array([[3]], "int64")), array(3, "float64"), 1e-15)
    assert_same(xp.fft.fft(array([1, 1], "int64")), array([2, 0], "complex128"))


@case(op="at")
def test_repeated_updates_apply_in_order(array):
    twice = array([0, 0], "int64")
    powers = xops.at(array([-8, 3], "float64"))[twice].power(array([2, 1 / 3], "float64"))
    assert_same(powers, array([4, 3], "float64"), 1e-12)
    quotient = xops.at(array([1e30], "float32"))[twice].divide(array([1e25, 1e25], "float32"))
    assert_same(quotient, array([1e-20], "float32"), 1e-5)


@case(op="nanquantile")
def test_weighted_top_quantile_skips_nan(array):
    x = array(np.where(np.arange(5000) > 3000, nan, np.arange(5000)), "float64")
    weights = array(np.random.default_rng(1).random(5000), "float64")
    result = xops.nanquantile(x, 1.0, weights=weights, method="inverted_cdf")
    assert_same(result, array(3000, "float64"))


@case(op="isin")
@pytest.mark.parametrize("count", [13, 16, 17, 40])
def test_complex_needles_that_share_a_real_part(array, count):
    x = (np.arange(3)[:, None] + 1j * np.arange(-1, 2 * count + 1)).ravel()
    needles = 1 + 2j * np.random.default_rng(0).permutation(count)
    result = xops.isin(array(x, "complex128"), array(needles, "complex128"))
    assert_same(result, array([value in set(needles) for value in x], "bool"))


@case(op="linalg.matrix_rank")
def test_rank_cutoff_is_relative(xp, array):
    rank = xp.linalg.matrix_rank(array(np.diag([1000, 1]), "float64"), rtol=0.01)
    assert computed(rank) == [1]


@case(op="linalg.det")
def test_small_determinant_does_not_cancel(xp, array):
    x = 1e4 + np.array([[0.0, 1, 2], [3, 5, 4], [7, 6, 9]])
    assert_same(xp.linalg.det(array(x, "float32")), array(np.linalg.det(x), "float32"), 0.02)


@case(op="linalg.eigvalsh")
def test_one_triangle_is_read(xp, array):
    lower = array([[4, 99], [2, 4]], "float64")
    assert_same(xp.linalg.eigvalsh(lower), array([2, 6], "float64"), 1e-12)
    factor = array([[2, 0], [1, 3**0.5]], "float64")
    assert_same(xp.linalg.cholesky(lower), factor, 1e-12)
    assert_same(xp.linalg.cholesky(lower.T, upper=True), factor.T, 1e-12)


@case(op="linalg.inv")
def test_singular_matrices_raise_one_error(xp, array):
    x = array([[1, 2], [2, 4]], "float64")
    for function in (xp.linalg.inv, xp.linalg.cholesky, lambda x: xp.linalg.solve(x, x)):
        with pytest.raises(np.linalg.LinAlgError):
            computed(function(x))


@case(op="sort")
def test_descending_sort_keeps_the_order_of_zeros(xp, array):
    (result,) = computed(xp.sort(array([0.0, 1, -0.0, -0.0], "float64"), descending=True))
    assert np.signbit(result).tolist() == [False, False, True, True]
