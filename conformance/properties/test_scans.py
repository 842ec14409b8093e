"""Scans at every length that the pairing treats differently, and over long series."""

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled


@pytest.mark.xops_case(op="cummax", check="properties")
def test_portable_scan_at_every_length(xp, target):
    rng = np.random.default_rng(0)
    for length in range(18):
        x = rng.integers(0, 9, (length, 2), "int32")
        with disabled("kernels"):
            values, indices = map(xops.to_numpy, xp.cummax(target.array(x), 0))
        np.testing.assert_array_equal(values, np.maximum.accumulate(x))
        latest = [end - x[end::-1].argmax(0) for end in range(length)]
        np.testing.assert_array_equal(indices, np.reshape(latest, x.shape))


@pytest.mark.xops_case(op="logcumsumexp", check="properties")
@pytest.mark.parametrize("parts", [(), ("kernels",)])
def test_logcumsumexp_does_not_drift(xp, target, parts):
    with disabled(*parts):
        totals = xp.logcumsumexp(target.array(np.full(20_000, 500, "float32")))
    np.testing.assert_allclose(xops.to_numpy(totals), 500 + np.log(np.arange(1, 20_001)), 1e-6)


def test_logcumsumexp_has_a_gradient_after_a_masked_prefix():
    x = pytest.importorskip("torch").tensor([-np.inf, -np.inf, -np.inf, 1, 1], requires_grad=True)
    xops.logcumsumexp(x)[-1].backward()
    assert x.grad.tolist() == [0, 0, 0, 0.5, 0.5]


@pytest.mark.xops_case(op="cumulative_trapezoid", check="properties")
def test_timestamps_keep_their_spacing(xp, target):
    y, times = target.array(np.ones(3)), target.array(np.array([0, 1, -2]) + 1_700 * 10**15)
    assert xops.to_numpy(xp.cumulative_trapezoid(y, times)).tolist() == [1, -2]
