"""The compiled core, against the ops without it: in any layout, on any threads, and if misused."""

import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xops
from xops._host import core
from xops._primitives.tuning import disabled, limits

pytestmark = pytest.mark.core
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0]
LENGTHS = st.sampled_from([0, 1, 2, 7, 8, 17, 33, 511, 513, 1100])


def misaligned(x):
    memory = np.empty(x.nbytes + 1, np.uint8)[1:].view(x.dtype).reshape(x.shape)
    memory[...] = x
    return memory


def read_only(x):
    return np.broadcast_to(x, x.shape)


LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda x: np.flip(np.flip(x).copy()),
    "every third": lambda x: np.repeat(x, 3, axis=-1)[..., ::3],
    "repeated": lambda x: np.broadcast_to(x[:1], x.shape),
    "misaligned": misaligned,
    "read-only": read_only,
}


@st.composite
def arrays(draw, ndim=None, dtypes=("float64", "float32"), shape=None):
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    if shape is None:
        short = draw(st.lists(st.sampled_from([1, 2, 3, 9]), min_size=2, max_size=2))
        shape = draw(st.permutations([draw(LENGTHS), *short][: ndim or draw(st.integers(1, 3))]))
    dtype = np.dtype(draw(st.sampled_from(dtypes)))
    x = rng.integers(-40, 40, shape) / (4 if dtype.kind == "f" else 1)
    if dtype.kind == "f":
        specials = SPECIAL[: draw(st.sampled_from([1, 5]))]
        is_special = rng.random(shape) < draw(st.sampled_from([0, 0.01, 0.5, 1]))
        x = np.where(is_special, rng.choice(specials, shape), x)
    else:
        x = x.astype(np.int64) * draw(st.sampled_from([1, 2**55 + 1]))
    return LAYOUTS[draw(st.sampled_from(list(LAYOUTS)))](x.astype(dtype))


def outcome(call):
    try:
        with np.errstate(all="ignore"):
            result = call()
    except (IndexError, ValueError) as error:
        return type(error)
    return list(result) if isinstance(result, tuple) else [result]


def assert_as_without_core(call, threads, scale=0):
    """`scale` is the size of terms that may cancel."""
    thresholds = {"thread": 4, "search_table": 1, "grouping": 1, "few_pairs": 0, "few_needles": 0}
    thresholds |= {"lone_row": 30, "sampled_row": 30}
    token = core.caller.set(core.Caller(threads=lambda: threads))
    with (
        mock.patch.dict(vars(limits), thresholds),
        mock.patch.object(core, "cpu_quota", lambda: None),
    ):
        got = outcome(call)
    core.caller.reset(token)
    with disabled("core"):
        expected = outcome(call)
    if not isinstance(expected, list):
        assert got is expected
        return
    for ours, theirs in zip(got, expected, strict=True):
        assert type(ours) is type(theirs)
        if theirs.dtype.kind == "f":
            rtol = 200 * np.finfo(theirs.dtype).eps
            np.testing.assert_allclose(ours, theirs, rtol, 1e-30 + rtol * scale, strict=True)
        else:
            np.testing.assert_array_equal(ours, theirs, strict=True)


def each_example(test):
    drawn = given(data=st.data(), threads=st.sampled_from([1, 2, 5]))(test)
    return settings(max_examples=60, deadline=None, derandomize=True)(drawn)


REALS = ("float64", "float32", "float16", "int64", "uint64", "int32", "int16", "uint8", "bool")
ALONG_AN_AXIS = """
    nansum nanmean nanvar nanstd nanmin nanmax nanargmin nanargmax
    softmax logsumexp median nanmedian
"""


@pytest.mark.parametrize("name", ALONG_AN_AXIS.split())
@each_example
def test_along_an_axis(name, data, threads):
    x = data.draw(arrays())
    axis = data.draw(st.none() | st.integers(-x.ndim, x.ndim - 1))
    assert_as_without_core(lambda: getattr(xops, name)(x, axis), threads)


@pytest.mark.parametrize("reduce", ["sum", "mean", "std", "min", "max", "median"])
@each_example
def test_moving_windows(reduce, data, threads):
    x, window = data.draw(arrays()), data.draw(st.sampled_from([1, 2, 5, 40, 2000]))
    options = {"axis": data.draw(st.integers(0, x.ndim - 1)), "min_count": min(threads, window)}
    assert_as_without_core(lambda: xops.rolling_reduce(x, window, reduce, **options), threads)


@each_example
def test_fills_and_recurrences(data, threads):
    x = data.draw(arrays())
    axis, finite = data.draw(st.integers(0, x.ndim - 1)), np.nan_to_num(x, posinf=1, neginf=1)
    a = [1, *[0.1] * data.draw(st.integers(1, 8))]
    assert_as_without_core(lambda: xops.bfill(x, axis=axis, limit=threads), threads)
    assert_as_without_core(lambda: xops.ewm_mean(x, 0.25, axis=axis), threads, 10)
    assert_as_without_core(lambda: xops.linear_recurrence(0.5, x, axis=axis), threads, 10)
    assert_as_without_core(lambda: xops.lfilter([1, 2], a, finite, axis), threads, 10)


@each_example
def test_image_filters(data, threads):
    x = data.draw(arrays())
    sizes = data.draw(st.permutations([data.draw(st.integers(1, 30)), 3, 4][: x.ndim]))
    weights = np.arange(np.prod(sizes)).reshape(sizes) % 3
    assert_as_without_core(lambda: xops.correlate_nd(x, weights, "wrap"), threads)
    assert_as_without_core(lambda: xops.median_filter(x, sizes), threads)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@each_example
def test_draws(dtype, data, threads):
    key, shape = xops.random.key(data.draw(st.integers(0, 2**64))), (data.draw(LENGTHS), 3)
    assert_as_without_core(lambda: xops.random.split(key, shape[0]), threads)
    low = data.draw(st.integers(-(2**63), 2**63 - 1))
    high = data.draw(st.integers(low + 1, 2**63))
    assert_as_without_core(lambda: xops.random.integers(key, low, high, shape), threads)
    for f in (xops.random.uniform, xops.random.exponential, xops.random.normal):
        assert_as_without_core(partial(f, key, shape, dtype=dtype), threads, 0.1)


@pytest.mark.parametrize("name", ["cummin", "cummax"])
@each_example
def test_running_extremes(name, data, threads):
    x = data.draw(arrays(dtypes=REALS))
    axis = data.draw(st.integers(0, x.ndim - 1))
    assert_as_without_core(lambda: getattr(xops, name)(x, axis), threads)


@each_example
def test_elementwise(data, threads):
    x = data.draw(arrays())
    y, p = (data.draw(arrays(dtypes=[x.dtype], shape=shape)) for shape in (x.shape, [4]))
    assert_as_without_core(lambda: xops.nan_to_num(x, nan=2, neginf=-1e300), threads)
    assert_as_without_core(lambda: xops.isclose(x, y, 0.5, 1, equal_nan=threads > 1), threads)
    assert_as_without_core(lambda: xops.polyval(p, x), threads)


@each_example
def test_sets_and_searches(data, threads):
    x = data.draw(arrays(dtypes=REALS))
    y = data.draw(arrays(1, [x.dtype]))
    ordered, side = np.sort(y, stable=True), data.draw(st.sampled_from(["left", "right"]))
    assert_as_without_core(lambda: xops.isin(x, y), threads)
    assert_as_without_core(lambda: xops.unique(x), threads)
    assert_as_without_core(lambda: xops.unique(x, True, True, True, equal_nan=threads > 1), threads)
    assert_as_without_core(lambda: xops.numpy.searchsorted(ordered, x, side), threads)


@each_example
def test_entries_out_of_order_give_positions_in_range(data, threads):
    entries, values = data.draw(arrays(1)), data.draw(arrays(shape=[600]))
    found = xops.numpy.searchsorted(entries, values.astype(entries.dtype))
    assert 0 <= found.min() <= found.max() <= entries.size


@each_example
def test_histograms_and_interpolation(data, threads):
    x = data.draw(arrays(1, REALS))
    y, weights = (data.draw(arrays(dtypes=["float64", "int64"], shape=x.shape)) for _ in "yw")
    knots = np.array([-9, -2, 0, 0, 0.25, 8])
    assert_as_without_core(lambda: xops.histogram(x, 7, (-3.1, 8)), threads)
    assert_as_without_core(lambda: xops.histogram(x, 8, (-2, 2), weights=weights), threads)
    assert_as_without_core(lambda: xops.histogram2d(x, y, (knots, knots[:3])), threads)
    assert_as_without_core(lambda: xops.interp(x, knots, knots[::-1], -1, 7), threads)


@pytest.mark.parametrize("how", ["sum", "prod", "mean", "min", "max"])
@each_example
def test_reductions_by_index(how, data, threads):
    x = data.draw(arrays(dtypes=["float64", "float32", "int64"]))
    x = np.sign(x) if how == "prod" else x
    ids = np.arange(len(x))[::-1] % 3
    ids[:1] = data.draw(st.sampled_from([0, 0, 0, 3, 4, -1, 2**62, -(2**63)]))
    assert_as_without_core(lambda: xops.segment_reduce(x, ids, how, num_segments=4), threads)


@pytest.mark.parametrize("p", [1, np.inf])
@each_example
def test_distances(p, data, threads):
    x = data.draw(arrays(2))
    y = data.draw(
        arrays(dtypes=[x.dtype], shape=[data.draw(st.sampled_from([0, 1, 35])), x.shape[1]])
    )
    assert_as_without_core(lambda: xops.cdist(x[:40], y, p), threads)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_exponentials_keep_their_digits_down_to_zero(dtype):
    info = np.finfo(dtype)
    x = np.linspace(np.log(float(info.smallest_subnormal)) - 5, 0, 100_001).astype(dtype)
    got = xops.softmax(np.stack([x, np.zeros_like(x)], axis=-1))[:, 0]
    exact = np.exp(x.astype(np.longdouble))
    np.testing.assert_allclose(
        got, exact / (1 + exact), 3 * info.eps, float(info.smallest_subnormal)
    )


@pytest.mark.parametrize("scale", [1e-320, 1e-200, 1, 1e160, 1e307])
@pytest.mark.parametrize("axis", [0, 1])
def test_deviations_rescale_and_a_constant_has_none(scale, axis):
    x = np.tile([[1.0, 3.0], [3.0, 1.0]], (300, 10)) * scale
    np.testing.assert_allclose(xops.nanstd(x, axis), scale, 1e-14)
    assert not xops.nanvar(np.full(x.shape, 0.1 * scale), axis).any()


def test_more_elements_than_32_bits_count():
    x = np.broadcast_to(np.float32(1), (2**22 + 1, 512))
    assert xops.nansum(x) == np.float32(x.size)


def test_the_core_checks_what_it_is_given():
    x, lanes, compiled = np.ones(4), np.ones((1, 4, 1)), core.compiled
    for misuse in (
        lambda: compiled.nan_total(lanes, np.empty(2), False, 1),
        lambda: compiled.nan_total(lanes, np.empty(1, "float32"), False, 1),
        lambda: compiled.nan_total(x, np.empty(1), False, 1),
        lambda: compiled.nan_to_num(misaligned(x), 0, 0, 0, np.empty(4), 1),
        lambda: compiled.nan_to_num(x, 0, 0, 0, np.empty(8)[::2], 1),
        lambda: compiled.nan_to_num(x, 0, 0, 0, read_only(x), 1),
        lambda: compiled.isclose(x, x[:3], 0, 0, False, np.empty(4, bool), 1),
        lambda: compiled.tally([x], [x], None, np.zeros(4), 1),
        lambda: compiled.searchsorted(x, x.astype(int), False, np.empty(4, int), 1),
        lambda: compiled.correlation(x, np.arange(1), np.arange(2), x[:2], np.empty(4), 1),
        lambda: compiled.local_median(x, np.array([-1]), np.arange(2), np.empty(1), 1),
        lambda: compiled.rolling_reduce(x[None], 5, "sum", 0, 0, np.empty(4), 1),
        lambda: compiled.rolling_quantile(x[None], 0, *[np.arange(4)] * 2, x, np.empty(4), 1),
    ):
        with pytest.raises((TypeError, ValueError)):
            misuse()
    for id in (-1, 4, 2**63 - 1):
        assert not compiled.reduce_by_index(lanes[0], np.full(4, id), "sum", x, None, 2)


@pytest.mark.parametrize(("value", "most"), [("1", 1), ("1,4", 1), ("0", 1), ("", None)])
def test_threads_follow_omp_num_threads(monkeypatch, value, most):
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert 1 <= core.threads_for(10**9) <= (most or os.cpu_count())
    assert core.threads_for(1000) == 1


def _total(_=None):
    return float(xops.nansum(np.ones(10**6)))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_are_safe_beside_other_threads_and_across_a_fork(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(_total, range(9))) == {10**6}
    with multiprocessing.get_context("fork" if hasattr(os, "fork") else None).Pool(1) as processes:
        assert processes.apply_async(_total).get(60) == 10**6
