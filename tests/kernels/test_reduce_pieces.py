"""Reductions over inputs long enough to be cut into pieces."""

import math

import numpy as np
import pytest

import xops

RNG = np.random.default_rng(0)
SHAPES = [(300_007,), (2_003, 150), (3, 100_003), (70, 65, 67), (3,) * 12]
DTYPES = ["bool", "uint8", "int16", "float16", "float64"]


@pytest.fixture(params=["numpy", "torch"])
def run(request):
    library = pytest.importorskip(request.param)

    def place(x):
        return xops.move(x, xp=library) if isinstance(x, np.ndarray) else x

    def call(op, *args, **options):
        options = {name: place(value) for name, value in options.items()}
        return xops.to_numpy(getattr(xops, op)(*map(place, args), **options))

    return call


def numbers(shape, dtype):
    return RNG.integers(0, 2 if dtype == "bool" else 200, shape).astype(dtype)


def axes_of(shape):
    return [None, 0, -1, *([(0, 2), (2, 1), ()] if len(shape) > 2 else [])]


def assert_matches(found, expected):
    assert found.shape == np.shape(expected)
    tolerance = 1e-3 if found.dtype == np.float16 else 1e-10
    np.testing.assert_allclose(found, expected, rtol=tolerance, atol=1e-10)


@pytest.mark.filterwarnings("ignore:Mean of empty|Degrees of freedom")
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("op", ["nanmean", "nanvar"])
def test_moments(run, op, shape, dtype):
    x = numbers(shape, dtype)
    if x.dtype.kind == "f":
        x[RNG.random(shape) < 0.01] = np.nan
    for turn, axis in enumerate(axes_of(shape)):
        data = x.T if turn % 3 == 1 else x
        options = {"axis": axis, "keepdims": turn % 2 == 0}
        if turn % 3 == 2:
            options["where"] = np.arange(data.shape[-1]) != 1
        with np.errstate(invalid="ignore"):
            expected = getattr(np, op)(data.astype(float), **options)
        assert_matches(run(op, data, **options), expected)


def test_variance_about_a_given_mean(run):
    x, mean = numbers((2_003, 150), "uint8"), RNG.random((2_003, 1))
    assert_matches(run("nanvar", x, axis=1, mean=mean), ((x - mean) ** 2).mean(axis=1))


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("op", ["nansum", "nanprod"])
@pytest.mark.parametrize("dtype", ["uint8", "int16"])
def test_integer_totals_wrap_as_numpy_does(run, op, shape, dtype):
    x = numbers(shape, dtype) | 1
    for axis in axes_of(shape):
        np.testing.assert_array_equal(run(op, x, axis), getattr(np, op)(x, axis), strict=True)


def test_product_stays_zero_before_terms_that_would_overflow():
    assert xops.nanprod(np.append(0.0, np.full(300_000, 2.0))) == 0


def test_single_precision_mean_does_not_drift(run):
    x = np.full(4_000_000, 0.1, "float32")
    assert run("nanmean", x, where=x > 0) == pytest.approx(0.1, rel=1e-6)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("axis", [0, 1])
def test_average(run, dtype, axis):
    x = numbers((2_003, 150), dtype)
    for weights in (None, numbers(x.shape, dtype), numbers(x.shape[axis], dtype)):
        expected = np.average(x.astype(float), axis, None if weights is None else weights * 1.0)
        assert_matches(run("average", x, axis, weights), expected)


@pytest.mark.parametrize("dtype", ["uint8", "float64", "complex128"])
@pytest.mark.parametrize("shape", [(1, 300_007), (3, 100_003), (200, 1_500)], ids=str)
def test_covariance(run, shape, dtype):
    x = numbers(shape, dtype)
    x = x + 1j * numbers(shape, dtype) if dtype == "complex128" else x
    weights = numbers(shape[1], "uint8")
    assert_matches(run("cov", x), np.cov(x))
    assert_matches(run("cov", x.T.copy(), rowvar=False), np.cov(x))
    assert_matches(run("cov", x, fweights=weights), np.cov(x, fweights=weights))
    assert_matches(run("corrcoef", x), np.corrcoef(x))


@pytest.mark.parametrize("rule", ["scott", "doane"])
def test_rules_for_bins(run, rule):
    x = (RNG.exponential(1000, 300_007) % 30_000).astype("int16")
    assert_matches(run("histogram_bin_edges", x, rule), np.histogram_bin_edges(x, rule))


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(("shape", "axis"), [((300_007,), 0), ((2_003, 150), 1), ((3, 100_003), 1)])
def test_weighted_quantiles(run, dtype, shape, axis):
    x, weights = numbers(shape, dtype), numbers(shape, "uint8") % 3
    x = x - x.dtype.type(100) if x.dtype.kind in "if" else x
    options = {"axis": axis, "method": "inverted_cdf", "weights": weights}
    levels = [0, 0.3, 0.5, 1]
    expected = np.quantile(x.astype(float), levels, **options)
    np.testing.assert_array_equal(run("quantile", x, levels, **options), expected)


def test_nan_of_no_weight_among_long_halves(run):
    x, weights = np.full(100_000, 2, "float16"), np.ones(100_000, bool)
    x[7], weights[7] = np.nan, False
    assert math.isnan(run("quantile", x, 0.5, method="inverted_cdf", weights=weights))
    assert run("nanquantile", x, 0.5, method="inverted_cdf", weights=weights) == 2
