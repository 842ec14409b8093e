"""Ported code that calls SciPy, against the same code on NumPy."""

import math

import numpy as np
import pytest
import scipy.fft
import scipy.linalg
import scipy.ndimage
import scipy.signal
import scipy.special
from scipy.special import gammaln

import xops
from xops.dropin import PortError

pytestmark = pytest.mark.xops_case(op="(port)", check="scipy")

B, A = scipy.signal.butter(3, 0.3)
SOS = scipy.signal.butter(4, 0.3, output="sos")
special, ndimage, linalg = scipy.special, scipy.ndimage, scipy.linalg

CALLS = {
    "ufuncs": lambda x: (
        gammaln(x),
        special.psi(x),
        special.gammainc(2, x),
        special.expit(x[0, 0]),
    ),
    "mixed operands": lambda x: (special.xlogy(np.arange(4), x), special.stdtr(x, 0.5)),
    "wrappers": lambda x: (special.polygamma(1, x), special.factorial(x), special.zeta(x + 1, 2)),
    "softmax": lambda x: (special.softmax(x * 1.0), special.logsumexp(x, axis=0, keepdims=True)),
    "filters": lambda x: (scipy.signal.lfilter(B, A, x, 0), scipy.signal.sosfilt(SOS, x)),
    "state": lambda x: scipy.signal.lfilter(B, A, x[0], zi=scipy.signal.lfilter_zi(B, A) * x[0, 0]),
    "weights": lambda x: (
        ndimage.convolve(x, [[1, 2], [0, -1]], mode="wrap"),
        ndimage.correlate1d(x, np.array([0.5, 0.25]), 0, None, "nearest"),
    ),
    "gaussian": lambda x: (
        ndimage.gaussian_filter(x, np.array([0.7, 1.1])),
        ndimage.gaussian_filter1d(x, 0.9, axis=0, mode="mirror"),
    ),
    "boxes": lambda x: (ndimage.uniform_filter(x, (2, 4)), ndimage.uniform_filter1d(x, 2)),
    "median": lambda x: ndimage.median_filter(x, footprint=np.eye(3), mode="nearest"),
    "sampling": lambda x: ndimage.map_coordinates(x, [[0.5, 2.25], [1.5, 0]], order=1),
    "transforms": lambda x: (scipy.fft.dct(x, 3, norm="ortho", workers=2), scipy.fft.rfft2(x)),
    "factors": lambda x: (*linalg.lu(x), linalg.lu(x, p_indices=True)[0], linalg.expm(x / 50)),
    "solves": lambda x: (
        linalg.solve_triangular(x, x[0], lower=True, check_finite=False),
        linalg.cho_solve(linalg.cho_factor(x * np.eye(4, dtype=x.dtype)), x),
    ),
}


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "uint8"])
@pytest.mark.parametrize("name", CALLS)
def test_scipys_values_and_dtypes(target, name, dtype):
    x = (np.random.default_rng(0).integers(64, 1900, (4, 4)) / 64).astype(dtype)
    expected, results = CALLS[name](x), xops.port(CALLS[name])(target.array(x))
    if not isinstance(expected, tuple):
        expected, results = [expected], [results]
    for want, got in zip(expected, results, strict=True):
        assert xops.backend_name(got) == target.library
        # SciPy's factorial works in single precision where it can, whatever dtype it returns.
        is_single = want.dtype.char in "fF" or (name == "wrappers" and x.itemsize < 8)
        tolerance = 1e-4 if is_single else 1e-11
        atol = tolerance * abs(want[np.isfinite(want)]).max()
        np.testing.assert_allclose(xops.to_numpy(got), want, tolerance, atol, strict=True)


@pytest.mark.xops_only("torch")
@pytest.mark.parametrize(
    "call",
    [
        lambda x: ndimage.map_coordinates(x, [[0.5]]),
        lambda x: ndimage.gaussian_filter(x, 1, output=float),
        lambda x: special.erf(x * 1j),
        lambda x: special.logsumexp(x, b=x),
    ],
)
def test_what_xops_does_not_cover_needs_the_host(target, call):
    x = np.arange(1.0, 5)
    with pytest.raises(PortError, match="host=True"):
        xops.port(call)(target.array(x))
    np.testing.assert_allclose(xops.to_numpy(xops.port(call, host=True)(target.array(x))), call(x))


@pytest.mark.xops_only("torch")
def test_gradients_pass_through(target):
    import torch

    @xops.port
    def loss(x, df):
        smooth = ndimage.gaussian_filter1d(scipy.signal.lfilter(B, A, x), 1.5)
        return np.sum(special.stdtr(df, smooth)) + gammaln(df) - math.lgamma(2 * df)

    arguments = [target.array(x).requires_grad_() for x in (np.arange(6.0), np.array(3.5))]
    assert torch.autograd.gradcheck(loss, arguments)
