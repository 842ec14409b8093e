"""Histograms on hard data: exact comparisons, NumPy's edges and rules, and tracing."""

import math

import numpy as np
import pytest

import xops

from ..records.histograms import RULES

histogram_case = pytest.mark.xops_case(op="histogram", check="properties")


def assert_equal(result, expected):
    np.testing.assert_array_equal(xops.to_numpy(result), expected)


@histogram_case
@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
def test_values_on_equal_edges_fall_as_in_numpy(xp, target, dtype):
    rng = np.random.default_rng(0)
    for bins in (1, 7, 10, 100):
        x = (rng.integers(-70, 130, 5000) * (1 if dtype == "int32" else 0.1)).astype(dtype)
        for limits in (None, (-0.3, 0.7), (-5, 0)):
            edges = np.histogram_bin_edges(x, bins, limits)
            counts, found = xp.histogram(target.array(x), bins, limits)
            assert_equal(found, edges)
            assert_equal(counts, np.histogram(x, edges)[0])


needs_values = pytest.mark.xops_xfail(
    "dask", reason="a graph needs the number of bins before the values", raises=TypeError
)


@pytest.mark.xops_case(op="histogram_bin_edges", check="properties")
@pytest.mark.parametrize("rule", RULES)
@needs_values
def test_rules_agree_with_numpy(xp, target, rule):
    rng = np.random.default_rng(1)
    for x in (rng.normal(size=400), rng.lognormal(size=400), rng.poisson(30, 400)):
        assert_equal(xp.histogram_bin_edges(target.array(x), rule), np.histogram_bin_edges(x, rule))


@pytest.mark.xops_case(op="histogram_bin_edges", check="properties")
@needs_values
def test_rules_do_not_depend_on_scale(xp, target):
    x = np.random.default_rng(2).lognormal(size=400)
    for rule in ("doane", "scott"):
        for scale in (2.0**-600, 2.0**600):
            edges = xp.histogram_bin_edges(target.array(x * scale), rule)
            assert edges.shape == np.histogram_bin_edges(x, rule).shape


@histogram_case
def test_own_range_loses_no_value(xp, target):
    timestamps = np.array([2**60 + 129, 2**60 + 10**6, 2**60 + 2**30 + 1])
    for x in (timestamps, np.array([-1.7e308, 0, 1.7e308]), np.array([0, 9, 2**64 - 1], "uint64")):
        assert int(xp.sum(xp.histogram(target.array(x), 4)[0])) == 3


@histogram_case
def test_python_floats_take_the_precision_of_the_data(xp, target):
    x = target.array(np.array([0.1, 0.7, math.inf], "float32"))
    assert_equal(xp.histogram(x, [0, 0.1, 0.7, 1e300])[0], [0, 1, 1])
    assert_equal(xp.digitize(x, [0.1, 0.7], right=True), [0, 1, 2])
    assert_equal(xp.digitize([0.1, 0.7], x), [1, 2])


@histogram_case
def test_single_precision_weights_keep_adding_up(xp, target):
    weights = target.array(np.array([2**24, *[1] * 100], "float32"))
    zeros = target.array(np.zeros(101, "int64"))
    assert_equal(xp.histogram(zeros, 1, weights=weights)[0], [2**24 + 100])
    assert_equal(xp.bincount(zeros, weights), [2**24 + 100])


@pytest.mark.xops_case(op="histogramdd", check="properties")
def test_grids_that_reach_beyond_an_integer_dtype(xp, target):
    points = np.random.default_rng(3).choice([0, 1, 128, 254, 255], (300, 2)).astype("uint8")
    bins = [[-9, -5, 0.5, 255, 256, 300], [0, 200, 255.5, 400, 500]]
    assert_equal(xp.histogramdd(target.array(points), bins)[0], np.histogramdd(points, bins)[0])


@pytest.mark.xops_case(op="bincount", check="properties")
@pytest.mark.xops_only("torch")
def test_traced_bincount_needs_a_size_and_drops_what_is_out_of_range(xp, target):
    import torch

    x = target.array(np.array([[-1, 0, 2, 9]]))
    assert_equal(torch.func.vmap(lambda row: xp.bincount(row, size=3))(x), [[1, 0, 1]])
    with pytest.raises(TypeError, match="size="):
        torch.func.vmap(xp.bincount)(x)
    with pytest.raises(TypeError, match="needs values"):
        torch.func.vmap(lambda row: xp.histogram(row, "auto"))(x)
