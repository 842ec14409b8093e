"""Windows, recurrences and exponentials at the ends of the range, against exact arithmetic."""

import math
import statistics
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from math import inf, nan

import mpmath
import numpy as np
import pytest
import scipy.signal

import xops
from xops._primitives.tuning import disabled

pytestmark = pytest.mark.xops_case(op="(series)")
NOISE = np.random.default_rng(1).standard_normal(12)


@pytest.fixture
def call(xp, array):
    """Gives a function the backend's arrays. JAX compiles it whole, which is far quicker."""

    def call(f, *args, **options):
        given = dict(enumerate(args)) | options
        arrays = {n: array(x, x.dtype.name) for n, x in given.items() if isinstance(x, np.ndarray)}

        def of_arrays(*values):
            rest = given | dict(zip(arrays, values, strict=True))
            return f(*[rest.pop(n) for n in range(len(args))], **rest)

        if xops.backend_name(xp) == "jax":
            of_arrays = pytest.importorskip("jax").jit(of_arrays)
        return xops.to_numpy(of_arrays(*arrays.values()))

    return call


@pytest.fixture(params=[nullcontext, partial(disabled, "kernels")], ids=["as it is", "portable"])
def run(request, call):
    with request.param():
        yield call


def windows(values, window, center=False):
    ahead = (window - 1) // 2 if center else 0
    return [values[max(at + ahead + 1 - window, 0) : at + ahead + 1] for at in range(len(values))]


EXACT = {"sum": sum, "mean": statistics.mean, "var": statistics.pvariance, "std": statistics.pstdev}


@pytest.mark.parametrize(
    ("reduce", "window", "center"),
    [("sum", 2, False), ("std", 2, False), ("var", 5, True), ("mean", 19, True)],
)
@pytest.mark.parametrize("dtype", ["int64", "uint64"])
def test_integers_meet_before_they_are_rounded(run, reduce, window, center, dtype):
    least, most, stamp = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max), 17 * 10**17
    values = [most, least, 1, 0, stamp + 1, stamp + 3, stamp + 103, stamp - 7, stamp + 2]
    results = run(
        xops.rolling_reduce, np.array(values, dtype), window, reduce, center=center, min_count=1
    )
    expected = [float(EXACT[reduce](held)) for held in windows(values, window, center)]
    np.testing.assert_allclose(results, expected, 1e-14, strict=True)


@pytest.mark.parametrize("reduce", ["var", "std"])
def test_a_spread_is_nan_wherever_its_window_holds_an_infinity(run, reduce):
    rows = np.where(np.eye(8), [inf, inf, -inf, inf] * 2, np.arange(8.0))
    expected = [
        [EXACT[reduce](held) if np.isfinite(held).all() else nan for held in windows(row, 3)]
        for row in rows.tolist()
    ]
    np.testing.assert_allclose(run(xops.rolling_reduce, rows, 3, reduce, min_count=1), expected)


def test_each_window_has_a_scale_of_its_own(run):
    values = np.concatenate([NOISE[:4] * size for size in (1, 1e-200, 1e300, 1e-140, 1e-290, 0)])
    values = [*values.tolist(), *[1e300] * 4, 1e-200, 1.0, 1.0, 1.0, 1.7e308, -1.7e308]
    expected = [statistics.pstdev(held) for held in windows(values, 3)]
    results = run(xops.rolling_reduce, np.array(values), 3, "std", min_count=1)
    np.testing.assert_allclose(results, expected, 1e-14)


@pytest.mark.parametrize("adjust", [True, False])
@pytest.mark.parametrize("alpha", [1, 1.0, np.array(1), np.array(1.0)], ids=repr)
def test_a_mean_with_no_memory_forgets_infinity(run, alpha, adjust):
    results = run(xops.ewm_mean, np.array([nan, 1, inf, nan, -inf, 2, nan]), alpha, adjust=adjust)
    np.testing.assert_array_equal(results, [nan, 1, inf, inf, -inf, 2, 2])


def test_a_mean_with_any_memory_keeps_infinity(run):
    results = run(xops.ewm_mean, np.array([inf, *[nan] * 30, 1, -inf, 1]), 1 - 2.0**-50)
    np.testing.assert_array_equal(results, [*[inf] * 32, nan, nan])


@pytest.mark.parametrize("alpha", [0.1, np.array(0.1)], ids=repr)
def test_alpha_keeps_its_digits(run, alpha):
    np.testing.assert_allclose(run(xops.ewm_mean, np.array([0.0, 1]), alpha), [0, 1 / 1.9], 1e-15)


STEEP = [  # each has gains whose product leaves the range, though no value of the loop does
    ([1, 1, 1, 1, 1e200, 1e200, 0, 1], [0, 0, 0, 0, 0, 0, 5, 1]),
    ([1, 1, 1e200, 1e200, 1e100, 1e100, 1e-300, 0], [0, 1e-300, 0, 0, 0, 0, 0, 2]),
    ([1, 1, 1e-200, 1e-200, 1e200, 1e200, 1e-300, 1e-300], [0, 1e300, 0, 0, 0, 0, 0, 0]),
    ([1, 1, 1, 1, 1e200, -1e200, 1e-200, 1e-200], [0, 0, 0, 1e-150, 0, 0, 0, 0]),
    ([1, 1, 1, 1, 1e-200, -1e-200, 1e-200, 1e-200], [inf, 0, 0, 0, 0, 0, 0, 0]),
]


@pytest.mark.parametrize("turn", [1, 1j])
def test_a_recurrence_is_finite_where_its_loop_is(run, turn):
    a, b = np.moveaxis(STEEP if turn == 1 else STEEP[:-1], 1, 0)
    a, y, expected = a * turn, 0, []
    for gain, term in zip(a.T, b.T, strict=True):
        expected.append(y := gain * y + term)
    np.testing.assert_allclose(run(xops.linear_recurrence, a, b), np.transpose(expected), 1e-14)


def test_a_running_product_is_finite_where_its_loop_is(xp, call):
    x = np.ones((3, 70))
    x[:, 0], x[:, 40:42], x[:, 44] = [0, 1e-300, 1e300], [[1e200], [1e200], [1e-200]], -1
    results = call(xp.cumulative_prod, x.T, axis=0, include_initial=True)
    np.testing.assert_allclose(results[1:], np.cumprod(x.T, 0), 1e-15)


@pytest.mark.parametrize("a", [[1, -1e30], [1, -1e30, 1e59], [1, 0, 1e60], [1, 1e30, 1, 1]])
def test_an_unstable_filter_rests_until_it_is_fed(run, a):
    x = np.r_[np.zeros(60), NOISE[:4]]
    expected = scipy.signal.lfilter([1], a, x)
    np.testing.assert_allclose(run(xops.lfilter, [1], a, x), expected, 1e-13)


def test_a_damped_section_carries_a_huge_value_far(run):
    sos, x = np.array([[1, 0, 0, 1, -1e-10, 2e-21]]), np.r_[1e300, np.zeros(55)]
    np.testing.assert_allclose(run(xops.sosfilt, sos, x), scipy.signal.sosfilt(sos, x), 1e-12)


def gradients(target, f, *arguments):
    """Of the sum of the result, to each argument."""
    arrays = [target.array(np.array(x, float)) for x in arguments]
    if xops.backend_name(target.xp) == "jax":
        import jax

        slopes = jax.jit(jax.grad(lambda xs: f(*xs).sum()))(arrays)
    else:
        import torch

        slopes = torch.autograd.grad(f(*[x.requires_grad_() for x in arrays]).sum(), arrays)
    return [xops.to_numpy(x) for x in slopes]


@pytest.mark.xops_only("torch", "jax")
def test_gradients_pass_gains_that_overflow_together(target):
    to_a, to_b = gradients(target, lambda a, b: xops.linear_recurrence(a, b)[-1], *STEEP[0])
    np.testing.assert_array_equal(to_a, [0, 0, 0, 0, 0, 0, 0, 5])
    np.testing.assert_array_equal(to_b, [0, 0, 0, 0, 0, 0, 1, 1])


@pytest.mark.xops_only("torch", "jax")
def test_a_gain_of_zero_has_a_gradient_past_gains_that_cancel(target):
    a, b = [*[1] * 8, 0, 1, 1e150, 1e150, 1e-150, 1e-150, 1, 1], [3, *[0] * 15]
    to_a, _ = gradients(target, lambda a, b: xops.linear_recurrence(a, b)[-1], a, b)
    np.testing.assert_allclose(to_a, 3 * np.eye(16)[8], 1e-14)


CHAIN = np.array([[-1e12, 0, 0], [1e12, -1e-3, 0], [0, 1e-3, -1e5]])
STIFF = {
    "diagonal": [[-1e20, 0], [0, 1]],
    "fast into slow": [[-1e12, 0], [1e12, -1e-3]],
    "slow into fast": [[-1e-3, 0], [1e12, -1e12]],
    "upper": CHAIN.T,
    "permuted": CHAIN[np.ix_([1, 2, 0], [1, 2, 0])],
    "slow block": [[0, 0, 2], [1e15, -1e15, 0], [-2, 0, -0.5]],
    "fast block": [[-2e15, 1e15, 0], [1e15, -2e15, 0], [1e15, 0, 0.5]],
    "complex": [[-1e18 + 1e17j, 1e18], [0, 3j]],
    "decayed": [[-1e15, 0], [1e15, -200]],
}


def exponential(a):
    with mpmath.workdps(60):
        return np.array(mpmath.expm(mpmath.matrix(a.tolist())).tolist(), a.dtype)


@pytest.mark.parametrize("name", STIFF)
def test_expm_keeps_a_slow_rate_beside_a_fast_one(call, name):
    a = np.array(STIFF[name])
    np.testing.assert_allclose(call(xops.linalg.expm, a), exponential(a), 1e-12)


def test_an_overflow_reaches_only_the_entries_that_it_feeds(call):
    a = np.array([[[1e20, 0, 0], [sign, 0, 0], [0, 0, 1]] for sign in (1, -1)])
    expected = [[[lost, 0, 0], [lost, 1, 0], [0, 0, math.e]] for lost in (inf, nan)]
    np.testing.assert_allclose(call(xops.linalg.expm, a), expected, 1e-14)


@pytest.mark.xops_only("torch", "jax")
def test_the_gradient_of_a_stiff_exponential(target):
    """It is a corner of the exponential of a matrix twice the size."""
    a = np.array([[-1e20, 0], [1e20, -0.5]])
    expected = exponential(np.block([[a.T, np.ones((2, 2))], [0 * a, a.T]]))[:2, 2:]
    np.testing.assert_allclose(gradients(target, xops.linalg.expm, a)[0], expected, 1e-12)


LEVELS = [0, 0.1, 0.2, 0.25, 0.3, 0.5, 0.7, 0.75, 0.9, 1]


def weighted_reference(weights, averaged):
    repeated = np.repeat(np.arange(len(weights)), weights)
    places = [Fraction(str(q)) * len(repeated) for q in LEVELS]
    low = repeated[[max(math.ceil(place) - 1, 0) for place in places]]
    high = repeated[[min(math.floor(place), len(repeated) - 1) for place in places]]
    return (low + high) / 2 if averaged else low


@pytest.mark.parametrize("method", ["inverted_cdf", "averaged_inverted_cdf"])
@pytest.mark.parametrize(
    ("pattern", "dtype"),
    [
        ([1] * 20, "float64"),
        ([1, 2, 0, 3, 4] * 4, "float32"),
        ([3, 7, 0, 7, 3] * 4, "float32"),
        ([3, 7] * 5000, "float64"),
    ],
)
def test_the_scale_of_weights_moves_no_quantile(call, pattern, dtype, method):
    weights = np.outer([1, 0.1, 1 / 3, 0.7, 1e-30, 1e30, 1 / sum(pattern)], pattern).astype(dtype)
    x = np.broadcast_to(np.arange(len(pattern), dtype=dtype), weights.shape).copy()
    results = call(xops.quantile, x, LEVELS, 1, method=method, weights=weights)
    expected = weighted_reference(pattern, method != "inverted_cdf")
    np.testing.assert_array_equal(results.T, [expected] * len(weights))


def test_weights_that_differ_are_told_apart(call):
    weights = np.array([[1, 1 + 1e-14], [2.0**52, 2.0**52 - 2], [0.1, 0.1]])
    options = {"method": "averaged_inverted_cdf", "weights": weights}
    results = call(xops.nanpercentile, np.array([[1.0, 2]] * 3), 50, 1, **options)
    assert results.tolist() == [2, 1, 1.5]


def test_a_window_of_any_length_is_cut_to_the_series(run):
    results = run(xops.rolling_reduce, np.array([4.0, 0, 8]), 10**12, "median", min_count=1)
    assert results.tolist() == [4, 2, 4]


@pytest.mark.xops_only("dask")
def test_a_window_that_no_chunk_could_hold_is_refused(xp):
    import dask.array as da

    with pytest.raises(MemoryError, match="window"):
        xops.rolling_reduce(da.zeros(10**13, chunks=10**10), 10**12, "mean")
    x = xp.arange(4.0)
    with pytest.raises(MemoryError, match="window"):
        xops.rolling_quantile(x[x > 0], 10**12, 0.5)
    with pytest.raises(MemoryError, match="n_children"):
        xp.random.default_rng(0).spawn(10**12)
