"""PyTorch under autocast, and on a simulated GPU."""

from math import nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case

pytestmark = [pytest.mark.xops_only("torch-cpu"), case(op="(simulated GPU)")]


@pytest.fixture
def gpu():
    from ..suite.simulated_gpu import simulated_gpu

    return simulated_gpu


@case(op="dot")
def test_autocast_changes_nothing(array):
    import torch

    with torch.autocast("cpu"):
        result = xops.dot(array([257], "float32"), array([1], "float32"))
    assert_same(result, array(257, "float32"))


def test_nan_with_its_sign_set_sorts_last(xp, array, gpu):
    x = array([2, -nan, 1, 3, nan], "float32")
    with gpu():
        results = xp.sort(x), xops.unique(x), xops.median(x), xops.topk(x, 2, largest=False)[0]
        found = xops.isin(x, xp.concat([x, x, x]))
    for result, expected in zip(
        results, ([1, 2, 3, nan, nan], [1, 2, 3, nan], nan, [1, 2]), strict=True
    ):
        assert_same(result, array(expected, "float32"))
    assert found.tolist() == [True, False, True, True, False]


def test_weighted_quantile_needs_no_monotone_running_sum(array, gpu):
    x = array(np.where(np.arange(5000) > 3000, nan, np.arange(5000)), "float64")
    for seed in range(5):
        weights = array(np.random.default_rng(seed).random(5000), "float64")
        with gpu():
            top = xops.nanquantile(x, 1.0, weights=weights, method="inverted_cdf")
        assert top == 3000


def test_division_by_a_number_is_correctly_rounded(xp, array, gpu):
    x = array([3, 7, 6], "float64")
    with gpu():
        tenths = xp.divide(x, 10)
    assert tenths.tolist() == [0.3, 0.7, 0.6]


def test_integers_stay_exact_without_float64(xp, array, gpu):
    x = array([[2**40 + 1, 3], [5, -(2**20) - 1]], "int64")
    with gpu(has_float64=False):
        product, numbers = xp.matmul(x, x[1]), xp.arange(2**40, 2**40 + 2)
    assert product.tolist() == [5 * (2**40 + 1) - 3 * (2**20 + 1), 25 + (2**20 + 1) ** 2]
    assert numbers.tolist() == [2**40, 2**40 + 1]


@case(op="at")
def test_the_last_row_wins_with_several_threads(array):
    from ..suite.modes import several_threads

    count = 200_000
    rows, slots = array(np.arange(4 * count).reshape(count, 4), "float32"), np.arange(count) % 8
    with several_threads():
        result = xops.at(array(np.zeros((8, 4)), "float32"))[array(slots, "int64")].set(rows)
    assert_same(result, rows[-8:])


@case(op="nansum")
def test_no_thread_keeps_its_total_in_half_precision(array):
    from ..suite.modes import several_threads

    with several_threads():
        total = xops.nansum(array(np.repeat([1, -1], 300_000), "float16"))
    assert_same(total, array(0, "float16"))
