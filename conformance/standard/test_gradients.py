"""First and second derivatives of every function of the standard that has them."""

import re

import numpy as np
import pytest

import xops
from xops import _standard
from xops.testing._autograd import Autograd

from ..records import load_records
from ..suite.gradients import assert_slopes, special_points
from .support import calls, outcome

pytestmark = [
    pytest.mark.xops_only("torch", "jax"),
    pytest.mark.xops_case(op="standard: gradients"),
]

INPUTS = {
    "x": np.array([[1.3, 2.9, 2.2], [1.7, 1.1, 3.4]]),
    "y": np.array([0.55, -0.8, 2.1]),
    "p": np.array([0.15, -0.6, 0.85]),
    "z": np.array([0.3 + 0.7j, -1.2 + 0.4j, 0.8 - 1.5j]),
    "c": np.array(0.7),
    # Its triangles differ, so that a gradient cannot go to the one that was not read.
    "m": np.array([[4.1, 0.3, -1.2], [0.9, 3.2, 0.5], [0.4, -0.7, 5.3]]),
    "h": np.array([[4.1, 0.3 - 0.8j], [0.9 + 0.4j, 2.2]]),
}
_OF_ANY_NUMBER = """
    abs asinh atan conj cos cosh exp expm1 log log10 log1p log2 negative positive real reciprocal
    sign sin sinh sqrt square tan tanh
"""
_OF_PAIRS = (
    "add atan2 copysign divide hypot logaddexp maximum minimum multiply pow remainder subtract"
)
CALLS = [
    *[f"xp.{name}({x})" for name in _OF_ANY_NUMBER.split() for x in "xz"],
    *[f"xp.{name}({x})" for name in ("acos", "asin", "atanh") for x in "pz"],
    *[f"xp.{name}(x, y)" for name in _OF_PAIRS.split()],
    *calls("""
xp.acosh(x); xp.acosh(z); xp.imag(z); xp.divide(y, z); xp.pow(z, y); xp.pow(x, 3); xp.pow(2.5, y)
xp.pow(x, 0.5); xp.remainder(y, 0.9); xp.hypot(y, 2); xp.add(z, y); xp.subtract(1, z)
y * (xp.ceil(y) + xp.floor(y) + xp.trunc(y) + xp.round(y, 0) + xp.floor_divide(y, 0.37))
xp.clip(x, y, 3 * c); xp.clip(y, max=c); xp.where(x > 2, x, y); xp.where(y > c, y, 0.0)
xp.asarray(x, copy=True); xp.asarray([y[0], c]); xp.astype(y, xp.complex128)
xp.full((2, 3), y); xp.full_like(y, c); xp.linspace(c, y, 4); xp.meshgrid(y, p)
xp.tril(m); xp.triu(m, k=1); xp.broadcast_arrays(x, y); xp.broadcast_to(y, (2, 3))
xp.concat([x, m]); xp.stack([y, p], axis=1); xp.unstack(x); xp.squeeze(xp.expand_dims(y, axis=0))
xp.moveaxis(x, 0, 1); xp.permute_dims(x, (1, 0)); xp.matrix_transpose(x); xp.reshape(x, (-1,))
xp.repeat(x, 2, axis=1); xp.roll(x, 1); xp.tile(y, (2, 2))
xp.sort(x); xp.sort(x, axis=0, descending=True)
xp.take(x, [-1, 0, 0], axis=1); xp.take_along_axis(x, [[-1], [0]], axis=1)
xp.prod(x, axis=1); xp.prod(z); xp.prod(x, axis=(0, 1)); xp.max(x, axis=0); xp.min(x)
xp.sum(x, axis=(), initial=c); xp.cumulative_prod(x, axis=1, include_initial=True)
xp.std(x, axis=1, correction=0.5); xp.var(x, where=[True, False, True]); xp.vecdot(z, x)
xp.linalg.cholesky(m); xp.linalg.cholesky(m, upper=True); xp.linalg.cholesky(h)
xp.linalg.eigvalsh(m); xp.linalg.eigvalsh(m, "U"); xp.linalg.eigvalsh(h)
[part**2 for part in xp.linalg.eigh(m)]; [part * xp.conj(part) for part in xp.linalg.eigh(h, "U")]
xp.sum(xp.exp(xp.linalg.eigvals(m)))
[xp.sum(part**2 * xp.conj(part) ** 2) for part in xp.linalg.eig(m)]
xp.linalg.det(m); xp.linalg.det(h); xp.linalg.slogdet(m); xp.linalg.slogdet(h)
xp.linalg.inv(m); xp.linalg.pinv(x); xp.linalg.pinv(m, hermitian=True)
xp.linalg.solve(m, y); xp.linalg.solve(h, x)
xp.linalg.matrix_power(m, 3); xp.linalg.matrix_power(m, -2)
xp.linalg.qr(m); xp.linalg.qr(x.T); xp.linalg.svdvals(x); xp.linalg.svdvals(h)
[part**2 for part in xp.linalg.svd(x, full_matrices=False)]; [part**2 for part in xp.linalg.svd(m)]
xp.linalg.cross(x, y); xp.linalg.outer(y, z); xp.linalg.diagonal(m, 1); xp.linalg.trace(m)
xp.fft.fft(z); xp.fft.ifft(z, n=4); xp.fft.fftn(x, norm="ortho"); xp.fft.ifftn(x)
xp.fft.rfft(y); xp.fft.irfft(z); xp.fft.rfftn(x); xp.fft.irfftn(h); xp.fft.hfft(z); xp.fft.ihfft(y)
xp.fft.fftshift(x); xp.fft.ifftshift(y)
"""),
]
# These give no floats that vary smoothly with an argument, or take no array that could be tracked.
WITHOUT_GRADIENT = """
    __array_namespace_info__ all any arange argmax argmin argsort bitwise_and bitwise_invert
    bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor broadcast_shapes can_cast
    count_nonzero empty empty_like equal eye fft.fftfreq fft.rfftfreq finfo from_dlpack greater
    greater_equal iinfo isdtype isfinite isinf isnan less less_equal linalg.matrix_rank logical_and
    logical_not logical_or logical_xor nonzero not_equal ones ones_like result_type signbit zeros
    zeros_like
"""
UNTRACEABLE = calls(
    "xp.unique_values(y); xp.unique_all(y); xp.unique_counts(y); xp.unique_inverse(y)"
)
CALLS += ["xp.nextafter(x, y)", *UNTRACEABLE]


@pytest.mark.parametrize("call", CALLS)
def test_gradient(xp, device, call):
    names = [name for name in INPUTS if re.search(rf"\b{name}\b", call)]
    start = [INPUTS[name] for name in names]

    def function(arrays, xp=xp):
        return outcome(call, xp, **dict(zip(names, arrays, strict=True)))

    jit = xops.backend_name(xp) == "jax" and call not in UNTRACEABLE
    autograd = Autograd(function, start, xp, device, order=2, jit=jit)
    assert_slopes(autograd, start)
    for name, point in special_points(start):
        if _is_defined(function, point):
            try:
                assert_slopes(autograd, point, may_kink=range(len(point)))
            except AssertionError as error:
                error.add_note(f"{name}: {point}")
                raise


def _is_defined(function, point):
    try:
        with np.errstate(all="ignore"):
            result = function(point, xops.numpy)
    except ValueError:
        return False
    return all(
        np.isfinite(x).all() for x in (result if isinstance(result, (tuple, list)) else [result])
    )


def test_every_function_is_listed(xp):
    names = {*_standard.__all__}
    for extension in ("linalg", "fft"):
        own = getattr(xops, extension).__all__
        names |= {f"{extension}.{name}" for name in own if name not in _standard.__all__}
    called = set(re.findall(r"xp\.([\w.]+)\(", " ".join(CALLS)))
    recorded = {record.name for record in load_records()}
    assert names - called - recorded == set(WITHOUT_GRADIENT.split())
