"""Fast paths that only inputs far longer than the records' samples reach."""

import numpy as np
import pytest

import xops


@pytest.mark.parametrize("outlier", [0, 5000, 10**6])
def test_bincount_in_blocks(outlier):
    rng = np.random.default_rng(0)
    x, weights = rng.integers(0, 100, 400_000), rng.integers(0, 9, 400_000).astype(float)
    x[300_001] = outlier
    np.testing.assert_array_equal(xops.bincount(x, minlength=3), np.bincount(x), strict=True)
    np.testing.assert_array_equal(xops.bincount(x, weights), np.bincount(x, weights), strict=True)
    x[-1] = -1
    with pytest.raises(ValueError, match="bincount"):
        xops.bincount(x)


@pytest.mark.parametrize(("op", "sign"), [(xops.cummax, 1), (xops.cummin, -1)])
def test_running_extremes_of_long_sorted_stretches(op, sign):
    x = np.concatenate([np.arange(60_000) // 2, np.arange(90_000)]) * float(sign)
    values, indices = op(x)
    expected = np.maximum.accumulate(x * sign) * sign
    np.testing.assert_array_equal(values, expected)
    holders = np.maximum.accumulate(np.where(x == expected, np.arange(x.size), 0))
    np.testing.assert_array_equal(indices, holders)


def test_rows_shared_among_threads(monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    x = np.random.default_rng(0).integers(0, 5, (50_001, 8))
    for op in (lambda x: xops.topk(x, 3), xops.mode):
        for shared, whole in zip(op(torch.tensor(x)), op(x), strict=True):
            np.testing.assert_array_equal(shared.numpy(), whole, strict=True)
