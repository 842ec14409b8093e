"""Long totals in float32, and squares near the ends of a dtype."""

from contextlib import nullcontext
from functools import partial

import numpy as np
import pytest

import xops

from .checking import assert_same, case, computed


def noisy(centre, spread, shape):
    return (centre + spread * np.random.default_rng(0).normal(size=shape)).astype("float32")


@case(op="mean")
def test_moments_down_long_columns(xp, array):
    data = noisy(100, 0.5, (2_000_000, 2))
    x, exact = array(data, "float32"), data.astype(float)
    assert_same(xp.mean(x, axis=0), array(exact.mean(0), "float32"), 1e-5)
    assert_same(xp.std(x, axis=0), array(exact.std(0), "float32"), 1e-5)
    assert_same(xops.nanvar(x, axis=0), array(exact.var(0), "float32"), 1e-5)


@case(op="sum")
def test_sum_counts_past_the_mantissa(xp, device):
    ones = xp.ones((17_000_000, 2), dtype=xp.float32, device=device)
    assert computed(xp.sum(ones, axis=0))[0].tolist() == [17e6, 17e6]


@case(op="cumulative_sum")
def test_running_sum_keeps_growing(xp, array):
    x = np.full(3_000_000, 0.1, "float32")
    expected = array(x.astype(float).cumsum(), "float32")
    assert_same(xp.cumulative_sum(array(x, "float32")), expected, 1e-5)


@case(op="vecdot")
def test_long_products(xp, array):
    x, square = array(np.full((2, 5_000_000), 0.3), "float32"), float(np.float32(0.3)) ** 2
    assert_same(xp.vecdot(x, x), array([5e6 * square] * 2, "float32"), 1e-5)
    assert_same(xops.dot(x[0, :], x[1, :]), array(5e6 * square, "float32"), 1e-5)
    assert_same(xp.linalg.vector_norm(x), array((1e7 * square) ** 0.5, "float32"), 1e-5)


@case(op="softmax")
def test_softmax_down_long_columns(array):
    data = noisy(0, 0.01, (4_000_000, 2))
    powers = np.exp(data.astype(float))
    expected = array(powers / powers.sum(0), "float32")
    assert_same(xops.softmax(array(data, "float32"), axis=0), expected, 1e-5)


@case(op="segment_reduce")
@pytest.mark.parametrize("slots", [1, 2_000_000])
def test_total_of_a_group_ignores_the_other_slots(array, slots):
    x, ids = array(np.full(3_000_000, 0.7), "float32"), array(np.zeros(3_000_000), "int64")
    means = xops.segment_reduce(x, ids, "mean", num_segments=slots)
    assert_same(means[0], array(0.7, "float32"), 1e-5)


@case(op="nansum")
def test_nansum_widens(array):
    """A float16 total stalls at 2,048, and an int32 one wraps."""
    halves = array([np.nan, *[1] * 6000, *[60000] * 2, *[-60000] * 2], "float16")
    assert_same(xops.nansum(halves), array(6000, "float16"))
    many = array(np.full(17_000_000, 127, "int8"), "int8")
    assert_same(xops.nansum(many), array(127 * 17_000_000, "int64"))
    assert_same(xops.nansum(array([2**31 - 1] * 3, "int32")), array(3 * (2**31 - 1), "int64"))


@case(op="nansum")
def test_nansum_in_a_narrower_integer_dtype_wraps_and_in_a_float_does_not(xp, array):
    x = array([2**31 - 1, 2**31 - 1, 7], "int32")
    assert_same(xops.nansum(x, dtype=xp.int32), array(5, "int32"))
    assert_same(xops.nansum(x, dtype=xp.float64), array(2**32 + 5, "float64"))


@case(op="diff")
def test_diff_of_halves_rounds_once(array):
    """The first differences, 2047.5 and 2048.5, are not float16 numbers."""
    assert_same(xops.diff(array([-2048, -0.5, 2048], "float16"), 2), array([1], "float16"))


@case(op="corrcoef")
def test_correlation_of_offset_columns(array):
    data = noisy(37.77, 0.05, (300_000, 2))
    (result,) = computed(xops.corrcoef(array(data, "float32"), rowvar=False))
    np.testing.assert_allclose(result, np.corrcoef(data.astype(float), rowvar=False), atol=1e-5)


@case(op="linalg.vector_norm")
@pytest.mark.parametrize(
    ("dtype", "unit"),
    [("float32", 1e20), ("float32", 1e-30), ("float64", 1e200), ("float64", 1e-200)],
)
def test_squares_stay_in_range(xp, array, dtype, unit):
    x, rtol = array([3 * unit, 4 * unit], dtype), 8 * np.finfo(dtype).eps
    assert_same(xp.linalg.vector_norm(x), array(5 * unit, dtype), rtol)
    assert_same(xp.linalg.norm(x), array(5 * unit, dtype), rtol)
    assert_same(xp.linalg.matrix_norm(x[None, :]), array(5 * unit, dtype), rtol)
    assert_same(xops.cdist(x[None, :], 0 * x[None, :]), array([[5 * unit]], dtype), rtol)
    assert_same(xp.std(x), array(unit / 2, dtype), rtol)
    assert_same(xops.nanstd(x), array(unit / 2, dtype), rtol)
    opposed = array(unit * np.array([[1, 2, 4], [4, 3, 1]]), dtype)
    assert_same(xops.corrcoef(opposed), array([[1, -1], [-1, 1]], dtype), rtol)


@case(op="corrcoef")
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_constant_has_no_variance_and_no_correlation(xp, array, dtype):
    rows = array([[0.1] * 3, [0.7] * 3], dtype)
    assert_same(xp.var(rows, axis=1), array([0, 0], dtype))
    assert_same(xops.cov(rows), array(np.zeros((2, 2)), dtype))
    assert_same(xops.corrcoef(rows), array(np.full((2, 2), np.nan), dtype))


@case(op="sum")
@pytest.mark.parametrize("axis", [0, 1, 2])
@pytest.mark.parametrize("dtype", ["float32", "complex64"])
def test_totals_along_each_axis(xp, array, axis, dtype):
    assert_totals_along(xp, array, axis, dtype, nullcontext)


@case(op="sum")
@pytest.mark.xops_only("torch-cpu")
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_totals_on_a_simulated_gpu_without_float64(xp, array, axis):
    from ..suite.simulated_gpu import simulated_gpu

    assert_totals_along(xp, array, axis, "float32", partial(simulated_gpu, has_float64=False))


def assert_totals_along(xp, array, axis, dtype, mode):
    data = np.moveaxis(noisy(3, 0.1, (70_001, 2, 3)), 0, axis).copy()
    data = data + 1j * data[::-1] if dtype == "complex64" else data
    x, exact = array(data, dtype), data.astype(np.promote_types(dtype, float))
    with mode():
        results = [xp.sum(x, axis), xp.mean(x, axis), xp.cumulative_sum(x, axis=axis)]
        results.append(xp.vecdot(x, x, axis=axis - 3))
    wanted = [exact.sum(axis), exact.mean(axis), exact.cumsum(axis), (abs(exact) ** 2).sum(axis)]
    for result, expected in zip(results, wanted, strict=True):
        assert_same(result, array(expected, dtype), 1e-5)
