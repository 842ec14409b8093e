"""Passing over NaN is the same as taking it out."""

import numpy as np
import pytest

import xops

OPS = ["nansum", "nanprod", "nanmean", "nanvar", "nanstd", "nanmin", "nanmax", "nanmedian"]


def each(*ops):
    return [pytest.param(op, marks=pytest.mark.xops_case(op=op, check="properties")) for op in ops]


def call(module, name, x, **options):
    return getattr(module, name)(x, *([0.3] if "quantile" in name else []), **options)


@pytest.mark.parametrize("op", each(*OPS, "nanquantile"))
@pytest.mark.parametrize("shape", [(300, 7), (20, 150), (2, 20_000)])
def test_nan_is_as_good_as_absent(xp, target, op, shape):
    rng = np.random.default_rng(0)
    x = rng.uniform(0.99, 1.01, shape)
    x[:, 1:][rng.random(x[:, 1:].shape) < rng.random((len(x), 1))] = np.nan
    expected = [call(np, op.removeprefix("nan"), row[row == row]) for row in x]
    for array, axis in ((x, 1), (x.T, 0)):
        result = call(xp, op, target.array(array), axis=axis)
        np.testing.assert_allclose(xops.to_numpy(result), expected, 1e-11)


@pytest.mark.parametrize("op", each(*OPS, "nanquantile"))
def test_nan_stays_out_of_gradients(xp, target, op):
    if target.library != "torch":
        pytest.skip("gradients are checked on PyTorch")
    x = np.array([[1, np.nan, 4, 2], [np.nan] * 4, [np.nan, 3, np.nan, np.nan]])
    tensor = target.array(x).requires_grad_()
    call(xp, op, tensor, axis=1).nansum().backward()
    gradient = xops.to_numpy(tensor.grad)
    assert np.isfinite(gradient).all()
    assert gradient[0].any()
    assert not gradient[np.isnan(x)].any()
