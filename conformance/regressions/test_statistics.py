"""Edge cases of statistics and histograms."""

from math import inf, nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case, computed


@case(op="average")
def test_average_float16_weights(array):
    """A weighted mean lies between the values, but NumPy overflows the float16 products."""
    result = xops.average(array([300, 500], "float16"), weights=array([300, 300], "float16"))
    assert_same(result, array(400, "float16"))


@case(op="bincount")
def test_bincount_minlength_short(array):
    """Minlength is a lower bound on the length only."""
    result = xops.bincount(array([0, 3, 1, 3], "int64"), minlength=2)
    assert_same(result, array([1, 1, 0, 2], "int64"))


@case(op="bincount")
def test_bincount_negative(array):
    """Negative values are an error."""
    with pytest.raises(ValueError):
        computed(xops.bincount(array([-1, 1], "int64")))


@case(op="bincount")
def test_bincount_uint64(array):
    """Every non-negative integer dtype can be counted."""
    result = xops.bincount(array([0, 2, 2], "uint64"))
    assert_same(result, array([1, 0, 2], "int64"))


@case(op="bincount")
def test_bincount_uint64_reported(array):
    """Every integer dtype can be counted, uint64 too. See numpy/numpy#28354."""
    result = xops.bincount(array([4, 1, 1, 0, 4, 4], "uint64"))
    assert_same(result, array([1, 2, 0, 0, 3], "int64"))


@case(op="histogram")
def test_histogram_int64_edges(array):
    """Integer data and integer edges are compared exactly."""
    result = xops.histogram(
        array([2**53, 2**53 + 1, 2**53 + 1], "int64"),
        bins=array([2**53, 2**53 + 1, 2**53 + 2], "int64"),
    )[0]
    assert_same(result, array([1, 2], "int64"))


@case(op="histogram")
def test_histogram_nan_autorange(array):
    """An automatic range that is not finite is an error, as in NumPy."""
    with pytest.raises(ValueError):
        computed(xops.histogram(array([1, nan], "float64"), bins=2))


@case(op="histogram")
def test_histogram_small_weights(array):
    """Each bin is the sum of its own weights, so a huge bin cannot erase later ones. See
    numpy/numpy#9465.
    """
    result = xops.histogram(
        array([0.5, 1.5, 3.0], "float64"),
        bins=array([0.0, 1.0, 2.0, 4.0], "float64"),
        weights=array([1e20, 3.0, 0.25], "float64"),
    )
    assert_same(
        result, (array([1e20, 3.0, 0.25], "float64"), array([0.0, 1.0, 2.0, 4.0], "float64"))
    )


@case(op="histogram")
def test_histogram_unsorted_edges(array):
    """Edges must increase monotonically."""
    with pytest.raises(ValueError):
        computed(xops.histogram(array([1, 2], "float64"), bins=array([0, 3, 1], "float64")))


@case(op="histogram")
def test_histogram_weights_cancel(array):
    """A bin holds the sum of its own weights, but NumPy loses it by differencing a running
    sum.
    """
    result = xops.histogram(
        array([0.5, 1.5], "float64"),
        bins=array([0, 1, 2], "float64"),
        weights=array([1e20, 1], "float64"),
    )[0]
    assert_same(result, array([1e20, 1], "float64"))


@case(op="median")
def test_median_huge_negative(array):
    """The median of finite values is finite."""
    result = xops.median(array([-1.7e308, -1.5e308], "float64"))
    assert_same(result, array(-1.6e308, "float64"), rtol=1e-15)


@case(op="median")
def test_median_timestamps(array):
    """Integers give float64 on every backend."""
    result = xops.median(array([1700000001, 1700000002, 1700000005, 1700000009], "int64"))
    assert_same(result, array(1700000003.5, "float64"))


@case(op="nanmean")
def test_nanmean_float16(array):
    """The mean of equal values is that value, but NumPy overflows a float16 sum."""
    result = xops.nanmean(array([60000, 60000, nan], "float16"))
    assert_same(result, array(60000, "float16"))


@case(op="nanmedian")
def test_nanmedian_even(array):
    """NaNs are dropped, two middle values are averaged and an all-NaN slice gives NaN."""
    result = xops.nanmedian(array([[1, nan, 4], [nan, nan, nan]], "float64"), axis=1)
    assert_same(result, array([2.5, nan], "float64"))


@case(op="nanquantile")
def test_nanquantile_float32(array):
    """NaNs are dropped, float32 is kept and an all-NaN slice gives NaN."""
    result = xops.nanquantile(array([[1, nan, 3], [nan, nan, nan]], "float32"), 0.25, axis=1)
    assert_same(result, array([1.5, nan], "float32"))


@case(op="nanquantile")
def test_nanquantile_inf(array):
    """A quantile that lands on an element is that element, but NumPy computes inf*0."""
    result = xops.nanquantile(array([[1, 2, inf, nan], [1, 2, 3, 4]], "float64"), 0.5, axis=1)
    assert_same(result, array([2, 2.5], "float64"))


@case(op="nanstd")
def test_nanstd_ddof(array):
    """With no degrees of freedom left the result is NaN, as NumPy documents."""
    result = xops.nanstd(array([1, 3, nan], "float64"), ddof=2)
    assert_same(result, array(nan, "float64"))


@case(op="percentile")
def test_percentile_float16_long(array):
    """The rank is not computed in the data's dtype, so long float16 arrays work. See
    numpy/numpy#29003.
    """
    result = xops.percentile(array(np.repeat([1.0, 2.0, 3.0], 30000), "float16"), 50)
    assert_same(result, array(2.0, "float16"))


@case(op="quantile")
def test_quantile_float16(array):
    """The interpolated value fits float16 even though max-min does not."""
    result = xops.quantile(array([-60000, 60000], "float16"), 0.25, axis=0)
    assert_same(result, array(-30000, "float16"))


@case(op="quantile")
def test_quantile_inf_neighbour(array):
    """A quantile that lands on an element is that element, but NumPy computes inf*0."""
    result = xops.quantile(array([1, 2, inf], "float64"), 0.5, axis=0)
    assert_same(result, array(2, "float64"))


@case(op="quantile")
def test_quantile_lower_int64(array):
    """Method='lower' returns an element of the input exactly."""
    result = xops.quantile(
        array([2**53 + 1, 2**53 + 3, 2**53 + 5], "int64"), 0.5, axis=0, method="lower"
    )
    assert_same(result, array(2**53 + 3, "int64"))


@case(op="quantile")
def test_quantile_q_out_of_range(array):
    """Q must lie in [0, 1]."""
    with pytest.raises(ValueError):
        computed(xops.quantile(array([1, 2, 3], "float64"), 1.5, axis=0))


@case(op="quantile")
def test_quantile_q1_inf(array):
    """The 1-quantile is the maximum, but NumPy gives NaN."""
    result = xops.quantile(array([1, 2, inf], "float64"), 1.0, axis=0)
    assert_same(result, array(inf, "float64"))


@case(op="quantile")
def test_quantile_towards_inf(array):
    """A positively weighted mean of a finite value and +inf is +inf. See
    pytorch/pytorch#133998.
    """
    result = xops.quantile(array([2.0, inf], "float64"), 0.75)
    assert_same(result, array(inf, "float64"))


@case(op="quantile")
def test_quantile_weights_averaged(array):
    """Whole weights mean repeated samples."""
    result = xops.quantile(
        array([1, 2, 10], "float64"),
        0.5,
        method="averaged_inverted_cdf",
        weights=array([1, 1, 2], "float64"),
    )
    assert_same(result, array(6, "float64"))


@case(op="quantile")
@pytest.mark.parametrize("q", [0, 0.5, 1])
def test_a_whole_position_ignores_an_infinite_neighbour(xp, array, q):
    values = [[-np.inf, 2, np.inf], [1, np.inf, np.inf], [-np.inf, -np.inf, 3]]
    x, level = array(values, "float64"), array(q, "float64")
    expected = array([row[int(2 * q)] for row in values], "float64")
    assert_same(xp.quantile(x, level, axis=1), expected)
    assert_same(xp.nanquantile(x, level, axis=1), expected)
    assert_same(xp.rolling_quantile(x, 3, level)[:, 2], expected)
