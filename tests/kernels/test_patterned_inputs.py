"""Routes for long input with a pattern, and for input that only seems to have one."""

import numpy as np
import pytest
from sorting_inputs import stable_order

import xops


@pytest.fixture(params=["numpy", "torch"])
def move(request):
    library = pytest.importorskip(request.param)
    return lambda x: xops.move(x, xp=library)


def spoiled(x, value):
    x.flat[-3] = value
    return x


def chances(x):
    return np.random.default_rng(1).random(x.shape)


PATTERNS = {
    "rising": np.sort,
    "falling": lambda x: -np.sort(x),
    "level": lambda x: x * 0,  # zeros of both signs
    "rising with ties": lambda x: np.sort(x.round(1)),
    "rising but for one": lambda x: spoiled(np.sort(x), -9),
    "level but for a NaN": lambda x: spoiled(x * 0, np.nan),
    "ties": lambda x: x.round(),
    "periodic": lambda x: np.resize(np.sort(x.flat[:700]), x.shape),
    "sparse": lambda x: x * (chances(x) < 0.05),
    "sparse with NaNs": lambda x: np.where(chances(x) > 0.98, np.nan, x * (chances(x) < 0.05)),
    "sparse at first": lambda x: x * (np.arange(x.size).reshape(x.shape) > 0.6 * x.size),
    "NaNs last": lambda x: np.sort(np.where(chances(x) < 0.3, np.nan, x)),
}
on_patterns = pytest.mark.parametrize("pattern", PATTERNS)
on_shapes = pytest.mark.parametrize(
    "shape", [(70_000,), (3, 40_000), (400, 150), (5000, 8)], ids=str
)


def patterned(pattern, shape):
    return PATTERNS[pattern](np.random.default_rng(0).standard_normal(shape))


def assert_same(found, expected):
    np.testing.assert_array_equal(xops.to_numpy(found), expected, strict=True)


@on_patterns
@on_shapes
@pytest.mark.parametrize("largest", [False, True])
def test_argsort_and_topk_are_stable(move, pattern, shape, largest):
    x = patterned(pattern, shape)
    order = stable_order(x, x.ndim - 1, largest)
    assert_same(xops.namespace(move(x)).argsort(move(x), descending=largest), order)
    for k in (1, 3, min(shape[-1] // 2, 50)):
        assert_same(xops.topk(move(x), k, largest=largest).indices, order[..., :k])


@on_patterns
@on_shapes
def test_kthvalue_gives_the_first_index(move, pattern, shape):
    x = patterned(pattern, shape)
    for k in (1, shape[-1] // 3, shape[-1]):
        kth = np.sort(x)[..., k - 1 : k]
        first = ((x == kth) | (np.isnan(x) & np.isnan(kth))).argmax(axis=-1)
        assert_same(xops.kthvalue(move(x), k).indices, first)


@on_patterns
def test_searching_and_counting(move, pattern):
    x = patterned(pattern, (150_000,))
    edges = np.sort(np.append(np.random.default_rng(2).standard_cauchy(200) ** 3, [0, 0]))
    for right in (False, True):
        assert_same(xops.digitize(move(x), move(edges), right), np.digitize(x, edges, right))
    assert_same(xops.histogram(move(x), move(edges))[0], np.histogram(x, edges)[0])


@on_patterns
def test_unique_with_everything(move, pattern):
    x = patterned(pattern, (70_000,))
    found = xops.unique(move(x), True, True, True)
    for part, expected in zip(found, np.unique(x, True, True, True), strict=True):
        assert_same(part, expected)


@pytest.mark.parametrize("tied", [0, 20, 290])
@pytest.mark.parametrize("width", [2, 40, 300])
def test_unique_rows_of_which_some_start_alike(move, width, tied):
    x = np.random.default_rng(0).standard_normal((300, width))
    x[:tied, :-1], x[:tied, -1] = x[0, :-1], x[:tied, -1].round()
    x[[-1, -2], 0], x[-3:-1, 1:] = np.nan, x[-1, 1:]
    x = np.random.default_rng(0).permutation(x)
    found = xops.unique(move(x), True, True, True, axis=0)
    for part, expected in zip(found, np.unique(x, True, True, True, axis=0), strict=True):
        assert_same(part, expected)


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64"])
@pytest.mark.parametrize("shift", [0, 5e8, -3e9, 3e9])
def test_membership_of_two_sorted_arrays(move, dtype, shift):
    pool = np.random.default_rng(0).integers(-(10**9), 10**9, 100_000)
    x, needles = np.sort(pool).astype(dtype), np.sort(pool[::2] + shift).astype(dtype)
    if dtype != "int64":
        x[-5000:], needles[-3:] = np.nan, np.nan
    assert_same(xops.isin(move(x), move(needles)), np.isin(x, needles))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8"])
def test_counting_runs_of_bytes(move, dtype):
    values, counts = np.array([1, 0, 1, 0], dtype), np.array([5000, 1, 70_000, 3])
    found = xops.unique_consecutive(move(np.repeat(values, counts)), return_counts=True)
    assert_same(found[0], values)
    assert_same(found[1], counts)
