"""Fast paths that only inputs far longer than the records' samples reach."""

from functools import partial

import numpy as np
import pytest

import xops


@pytest.mark.parametrize("outlier", [0, 5000, 10**6])
def test_bincount_of_a_late_outlier(outlier):
    rng = np.random.default_rng(0)
    x, weights = rng.integers(0, 100, 400_000), rng.integers(0, 9, 400_000).astype(float)
    x[300_001] = outlier
    np.testing.assert_array_equal(xops.bincount(x, minlength=3), np.bincount(x), strict=True)
    np.testing.assert_array_equal(xops.bincount(x, weights), np.bincount(x, weights), strict=True)
    x[-1] = -1
    with pytest.raises(ValueError, match="bincount"):
        xops.bincount(x)


@pytest.mark.parametrize("count", [100, 9000])
@pytest.mark.parametrize("dtype", ["int8", "float32", "float64"])
def test_long_segment_means_and_a_late_bad_id(count, dtype):
    rng = np.random.default_rng(0)
    ids, x = rng.permutation(np.arange(180_000) % count), rng.integers(0, 9, 180_000)
    expected = x[ids.argsort()].reshape(count, -1).mean(axis=1)
    means = xops.segment_reduce(x.astype(dtype), ids, "mean", num_segments=count)
    np.testing.assert_array_equal(means, expected.astype(means.dtype))
    for bad in (-1, count, 2**63 - 1):
        ids[-2] = bad
        with pytest.raises(IndexError, match=f"segment_reduce: ids holds {bad}"):
            xops.segment_reduce(x.astype(dtype), ids, "mean", num_segments=count)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int32", "uint64"])
def test_bincount_of_a_strided_array_of_any_integer_dtype(dtype):
    x = np.array([3, 99, 127, 99, 3, 99], dtype)[::2]
    assert xops.bincount(x).tolist() == [0, 0, 0, 2, *[0] * 123, 1]
    if x.dtype.kind == "i":
        with pytest.raises(ValueError, match="bincount"):
            xops.bincount(-x)


@pytest.mark.filterwarnings("error")
def test_weights_that_overflow_or_cancel_give_no_warning():
    x, weights = np.tile([0, 0, 1, 1], 50_000), np.tile([np.inf, -np.inf, 1e308, 1e308], 50_000)
    np.testing.assert_array_equal(xops.bincount(x, weights), [np.nan, np.inf])
    np.testing.assert_array_equal(xops.histogram(x, 2, weights=weights)[0], [np.nan, np.inf])


@pytest.mark.parametrize("dtype", ["uint64", "float32", "complex128"])
def test_take_along_the_last_axis_of_long_rows(xp, device, dtype):
    rng = np.random.default_rng(0)
    x, indices = rng.integers(0, 999, (3, 40, 50)).astype(dtype), rng.integers(-50, 50, 70)
    picks = xp.take(xp.asarray(x, device=device), xp.asarray(indices, device=device), axis=-1)
    np.testing.assert_array_equal(xops.to_numpy(picks), x[..., indices], strict=True)


@pytest.mark.parametrize("pool", [[True, False], range(-70, 90), [-(2**62), 0, 2**62], [0.5, 2]])
def test_nunique_of_few_values(xp, device, pool):
    x = np.random.default_rng(0).choice(pool, (100, 50))
    count = xops.nunique(xp.asarray(x, device=device))
    assert (count.shape, count.dtype, int(count)) == ((), xp.int64, len(pool))


@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_many_picks_from_a_matrix(dtype):
    rng = np.random.default_rng(0)
    x, rows, columns = rng.normal(size=(50, 60)), rng.integers(0, 50, (40_000, 1), dtype), [3, 59]
    for outlier in (0, -1):
        rows[-1] = outlier
        np.testing.assert_array_equal(xops.at(x, (rows, columns)).get(), x[rows, columns])
    rows[-1] = 50
    with pytest.raises(IndexError, match="at: index holds 50"):
        xops.at(x, (rows, columns)).get()


@pytest.mark.parametrize(("op", "sign"), [(xops.cummax, 1), (xops.cummin, -1)])
def test_running_extremes_of_long_sorted_stretches(op, sign):
    x = np.concatenate([np.arange(60_000) // 2, np.arange(90_000)]) * float(sign)
    values, indices = op(x)
    expected = np.maximum.accumulate(x * sign) * sign
    np.testing.assert_array_equal(values, expected)
    holders = np.maximum.accumulate(np.where(x == expected, np.arange(x.size), 0))
    np.testing.assert_array_equal(indices, holders)


@pytest.mark.parametrize("dtype", ["bool", "uint64", "float32"])
@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("length", [8, 20])
def test_topk_of_rows_on_several_threads(monkeypatch, dtype, largest, length):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    x = np.random.default_rng(0).integers(0, 30, (500, length)).astype(dtype)
    if dtype == "float32":
        x[x > 26] = np.nan
    keys = np.nan_to_num(x.astype(float), nan=99) * (-1 if largest else 1)
    expected = np.argsort(keys, stable=True)[:, :3]
    found = xops.topk(torch.tensor(x), 3, largest=largest).indices
    np.testing.assert_array_equal(found.numpy(), expected)


@pytest.mark.parametrize("dtype", ["uint32", "float32"])
@pytest.mark.parametrize("index", [np.s_[:], np.s_[5:, 1:-2], np.s_[7, ::-1, 3:], np.s_[:, 4:4]])
@pytest.mark.parametrize("method", ["add", "subtract", "multiply"])
def test_arithmetic_on_a_solid_region_of_a_long_array(xp, device, dtype, index, method):
    x = np.random.default_rng(0).integers(0, 99, (70, 80, 50)).astype(dtype)
    values, expected = x[index][..., ::-1].copy(), x.copy()
    expected[index] = getattr(np, method)(x[index], values)
    update = getattr(xops.at(xp.asarray(x, device=device), index), method)
    updated = update(xp.asarray(values, device=device))
    np.testing.assert_array_equal(xops.to_numpy(updated), expected, strict=True)


@pytest.mark.parametrize("threads", [1, 2, 8])
@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", "uint64"])
def test_integers_that_pytorch_sorts_by_radix(dtype, threads, request):
    torch = pytest.importorskip("torch")
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(threads)
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    x = rng.choice(rng.integers(limits.min, limits.max, 9000, dtype, endpoint=True), 80_000)[::2]
    tensor = torch.from_numpy(x)
    np.testing.assert_array_equal(xops.unique(tensor), np.unique(x), strict=True)
    for flag in ("return_index", "return_inverse", "return_counts"):
        parts = [part.numpy() for part in xops.unique(tensor, **{flag: True})]
        np.testing.assert_equal(parts, list(np.unique(x, **{flag: True})))
    xp = xops.namespace(tensor)
    np.testing.assert_array_equal(xp.sort(tensor), np.sort(x), strict=True)
    np.testing.assert_array_equal(xp.argsort(tensor), np.argsort(x, stable=True), strict=True)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("layout", [np.asarray, np.transpose, np.fliplr])
def test_nansum_of_blocks_with_and_without_nan(dtype, layout):
    x = layout(np.random.default_rng(0).integers(-9, 9, (500, 300)).astype(dtype))
    x[250, 7] = x[-1, -1] = np.nan
    for keepdims in (False, True):
        expected = np.nansum(x, keepdims=keepdims)
        np.testing.assert_array_equal(xops.nansum(x, keepdims=keepdims), expected, strict=True)
    x[0, 0] = -np.inf
    assert xops.nansum(x) == -np.inf


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("outlier", [-3, np.inf, -np.inf])
def test_long_totals_that_pass_over_nan(xp, device, dtype, outlier):
    values = np.random.default_rng(0).choice([-2, -0.0, 5, np.nan, -np.nan], (300, 400))
    values[200, 7] = outlier
    kept = values[~np.isnan(values)]
    x = xp.asarray(values.astype(dtype), device=device).T
    total, mean = xops.nansum(x), xops.nanmean(x, keepdims=True)
    assert (total.dtype, mean.dtype, mean.shape) == (x.dtype, x.dtype, (1, 1))
    assert float(total) == kept.sum()
    assert float(mean[0, 0]) == pytest.approx(kept.mean(), rel=float(np.finfo(dtype).eps))
