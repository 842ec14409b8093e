"""Sorting, sets and selection on seeded hard data, large enough for every kernel."""

import numpy as np
import pytest
import scipy.stats

import xops

from ..suite.data import Data

DTYPES = ("int16", "int64", "uint64", "float32", "float64")


def hard_vectors(length):
    for name in DTYPES:
        data = Data(name, seed=length)
        yield data.wide(length)
        yield data.extreme(length)
        yield np.sort(data.ties(length, levels=50))


def assert_same(results, expected):
    for result, wanted in zip(results, expected, strict=True):
        np.testing.assert_array_equal(xops.to_numpy(result), wanted, strict=True)


def stable_order(x, descending=False):
    _, ranks = np.unique(x, return_inverse=True)
    return np.argsort(-ranks if descending else ranks, stable=True)


@pytest.mark.xops_case(op="argsort", check="properties")
@pytest.mark.parametrize("descending", [False, True])
def test_sorts_are_stable(xp, target, descending):
    for x in map(target.as_read, hard_vectors(3000)):
        order, array = stable_order(x, descending), target.array(x)
        ordered = xp.sort(array, descending=descending)
        assert_same([xp.argsort(array, descending=descending), ordered], [order, x[order]])
        assert np.array_equal(np.signbit(xops.to_numpy(ordered)), np.signbit(x[order]))


@pytest.mark.xops_case(op="unique", check="properties")
def test_unique_agrees_with_numpy(xp, target):
    for x in map(target.as_read, hard_vectors(3000)):
        for shaped, axis in [(x, None), (x.reshape(-1, 2), 0), (x.reshape(12, -1), 1)]:
            expected = np.unique(shaped, True, True, True, axis)
            assert_same(xp.unique(target.array(shaped), True, True, True, axis), expected)


@pytest.mark.xops_case(op="unique_consecutive", check="properties")
def test_runs_rebuild_the_input(xp, target):
    for x in map(target.as_read, hard_vectors(3000)):
        values, counts = xp.unique_consecutive(target.array(x), return_counts=True)
        values = xops.to_numpy(values)
        assert (values[1:] != values[:-1]).all()
        np.testing.assert_array_equal(np.repeat(values, xops.to_numpy(counts)), x)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.xops_case(op=name, check="properties"))
        for name in ("intersect1d", "union1d", "setdiff1d", "setxor1d")
    ],
)
def test_set_ops_agree_with_numpy_with_and_without_a_size(xp, target, name):
    for x in map(target.as_read, hard_vectors(3000)):
        x = x[x == x]
        first, second = x[:1200], x[900:]
        expected = getattr(np, name)(first, second)
        function, operands = getattr(xp, name), [target.array(first), target.array(second)]
        assert_same([function(*operands), function(*operands, size=expected.size)], [expected] * 2)


@pytest.mark.xops_case(op="intersect1d", check="properties")
def test_python_floats_take_the_dtype_beside_them(xp, target):
    x = np.array([0, 0.1, 0.2, np.inf], "float32")
    listed = [0.1, 1e300, 1e-300]
    assert_same([xp.intersect1d(listed, target.array(x))], [x[1:2]])
    assert_same([xp.setdiff1d(target.array(x), listed)], [x[[0, 2, 3]]])
    assert_same([xp.setdiff1d(listed, target.array(x))], [np.array([1e-300, 1e300])])


@pytest.mark.xops_case(op="topk", check="properties")
@pytest.mark.parametrize("largest", [True, False])
def test_topk_is_the_head_of_a_stable_sort(xp, target, largest):
    for x in hard_vectors(6000):
        for rows, k in [(x, 20), (x.reshape(-1, 100), 4), (x.reshape(-1, 100), 30)]:
            order = stable_order(rows, largest)[..., :k]
            result = xp.topk(target.array(rows), k, largest=largest)
            assert_same(result, [np.take_along_axis(rows, order, -1), order])


@pytest.mark.xops_case(op="rankdata", check="properties")
@pytest.mark.parametrize("method", ["average", "min", "max"])
def test_rankdata_agrees_with_scipy(xp, target, method):
    distinct = np.random.default_rng(0).permutation(3000)
    for x in map(target.as_read, [*hard_vectors(3000), distinct]):
        rows = x.reshape(3, -1)
        expected = scipy.stats.rankdata(rows, method, axis=1, nan_policy="omit")
        ranks = xp.rankdata(target.array(rows), method, axis=1, nan_policy="omit")
        is_whole = method != "average" and x.dtype.kind != "f"
        assert_same([ranks], [expected.astype(np.int64 if is_whole else np.float64)])


@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="sort", check="gradients")
def test_gradients_reach_large_inputs(xp, target):
    values = np.random.default_rng(0).permutation(3000).astype("float64")
    for function in (xp.sort, xp.unique, lambda x: xp.topk(x, 3000, largest=False).values):
        x = target.array(values).requires_grad_()
        (function(x) * target.array(np.arange(3000.0))).sum().backward()
        assert_same([x.grad], [values])
