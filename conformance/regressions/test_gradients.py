"""Gradients in the tails and at kinks, which PyTorch and JAX must agree on."""

import math
from math import inf

import numpy as np
import pytest

import xops

from .checking import case

pytestmark = [pytest.mark.xops_only("torch", "jax"), case(op="(gradients)")]


def gradient(function, x):
    if xops.backend_name(x) == "jax":
        import jax

        return xops.to_numpy(jax.grad(lambda x: function(x).sum())(x))
    function(x.requires_grad_()).sum().backward()
    return xops.to_numpy(x.grad)


KINKS = {
    "abs": (lambda xp, x: xp.abs(x), [0], [0]),
    "copysign": (lambda xp, x: xp.copysign(x[0], x[1]), [0, 1], [0, 0]),
    "hypot": (lambda xp, x: xp.hypot(x[0], x[1]), [0, 0], [0, 0]),
    "atan2": (lambda xp, x: xp.atan2(x[0], x[1]), [0, 0], [0, 0]),
    "vector_norm": (lambda xp, x: xp.linalg.vector_norm(x), [0, 0], [0, 0]),
    "1-norm": (lambda xp, x: xp.linalg.vector_norm(x, ord=1), [0, 2], [0, 1]),
    "3-norm": (lambda xp, x: xp.linalg.vector_norm(x, ord=3), [0, 0], [0, 0]),
    "max norm": (lambda xp, x: xp.linalg.vector_norm(x, ord=inf), [2, -2], [0.5, -0.5]),
    "matrix_norm": (lambda xp, x: xp.linalg.matrix_norm(x[None]), [0, 0], [0, 0]),
    "cdist": (lambda xp, x: xp.cdist(x[None, :1], x[None, 1:]), [1, 1], [0, 0]),
    "std": (lambda xp, x: xp.std(x), [3, 3], [0, 0]),
    "nanstd": (lambda xp, x: xp.nanstd(x), [3, 3], [0, 0]),
    "clip at min": (lambda xp, x: xp.clip(x[0], x[1], x[2]), [1, 1, 2], [1, 0, 0]),
    "clip at max": (lambda xp, x: xp.clip(x[0], x[1], x[2]), [2, 1, 2], [1, 0, 0]),
    "clip at numbers": (lambda xp, x: xp.clip(x, 1, 2), [1, 2, 3], [1, 1, 0]),
    "maximum": (lambda xp, x: xp.maximum(x[0], x[1]), [1, 1], [0.5, 0.5]),
    "minimum": (lambda xp, x: xp.minimum(x[0], x[1]), [1, 1], [0.5, 0.5]),
    "fmax": (lambda xp, x: xp.fmax(x[0], x[1]), [1, 1], [1, 0]),
    "max": (lambda xp, x: xp.max(x), [1, 1, 0], [0.5, 0.5, 0]),
    "min": (lambda xp, x: xp.min(x, axis=0), [1, 1, 2], [0.5, 0.5, 0]),
    "nanmax": (lambda xp, x: xp.nanmax(x), [1, 1, 0], [0.5, 0.5, 0]),
    "ptp": (lambda xp, x: xp.ptp(x), [1, 1, 0], [0.5, 0.5, -1]),
    "sort": (lambda xp, x: xp.sort(x)[0], [1, 1], [1, 0]),
    "logaddexp": (lambda xp, x: xp.logaddexp(x[0], x[1]), [-inf, -inf], [0.5, 0.5]),
    "quantile at q = 0": (lambda xp, x: xp.quantile(x[1:], x[0]), [0, 1, 2, 5], [2, 1, 0, 0]),
    "quantile at q = 1": (lambda xp, x: xp.quantile(x[1:], x[0]), [1, 1, 2, 5], [6, 0, 0, 1]),
    "sign": (lambda xp, x: xp.sign(x) + xp.floor(x) + xp.round(x + 0.5), [0], [0]),
}
TAILS = {
    "expm1": (lambda xp, x: xp.expm1(x), [-20], [math.exp(-20)]),
    "tanh": (lambda xp, x: xp.tanh(x), [20], [math.cosh(20) ** -2]),
    "sigmoid": (lambda xp, x: xp.sigmoid(x), [40], [math.exp(-40)]),
    "cbrt": (lambda xp, x: xp.cbrt(x), [0, -8, inf], [inf, 1 / 12, 0]),
    "asinh": (lambda xp, x: xp.asinh(x), [1e30], [1e-30]),
    "acosh": (lambda xp, x: xp.acosh(x), [1e30, 1.25], [1e-30, 4 / 3]),
    "hypot": (lambda xp, x: xp.hypot(x[0], x[1]), [3e30, 4e30], [0.6, 0.8]),
    "atan2": (lambda xp, x: xp.atan2(x[0], x[1]), [1e30, 1e30], [5e-31, -5e-31]),
    "vector_norm": (lambda xp, x: xp.linalg.vector_norm(x), [3e-30, 4e-30], [0.6, 0.8]),
    "nested logaddexp": (
        lambda xp, x: xp.logaddexp(xp.logaddexp(x[0], x[1]), x[2]),
        [-inf, -inf, 0],
        [0, 0, 1],
    ),
    "singular det": (lambda xp, x: xp.linalg.det(x.reshape(2, 2)), [1, 2, 2, 4], [4, -2, -2, 1]),
}


@pytest.mark.parametrize("table", [KINKS, TAILS], ids=["kinks", "tails"])
def test_gradients(xp, array, table):
    for name, (function, point, expected) in table.items():
        result = gradient(lambda x, function=function: function(xp, x), array(point, "float32"))
        np.testing.assert_allclose(result, expected, 1e-5, err_msg=name)


@pytest.mark.parametrize(
    "call",
    [
        lambda xp, x, c: xp.linalg.vector_norm(x, ord=c),
        lambda xp, x, c: xp.linalg.norm(x, c, axis=0),
        lambda xp, x, c: xp.cdist(x, x, c),
        lambda xp, x, c: xp.var(x, correction=c),
        lambda xp, x, c: xp.cov(x, correction=c),
        lambda xp, x, c: xp.arange(c, 4),
        lambda xp, x, c: xp.arange(0, 4, c),
    ],
)
def test_an_option_refuses_a_gradient_rather_than_cut_it(xp, array, call):
    x = array([[1, 2], [3, 5]], "float64")
    with pytest.raises(TypeError, match=r"gradient|traced"):
        gradient(lambda c: call(xp, x, c), array(1.5, "float64"))


def test_apply_numpy_refuses_to_cut_a_gradient(array):
    with pytest.raises(TypeError, match="gradient"):
        gradient(
            lambda x: xops.apply_numpy(np.sin, x, shape=(1,), dtype="float32"),
            array([1], "float32"),
        )


@pytest.mark.xops_only("torch")
def test_compiled_results_are_the_eager_ones(xp, array):
    """Inductor's own remainder cancels, and its acosh squares its argument."""
    import torch

    def function(x, y):
        return xp.remainder(x, y), xp.floor_divide(y, y / 10), xp.acosh(x), xp.sum(x)

    x, y = array([1e9, 2.0**100, 1.5] * 32, "float32"), array([7, 0.3, 1] * 32, "float32")
    for compiled, eager in zip(torch.compile(function)(x, y), function(x, y), strict=True):
        np.testing.assert_allclose(xops.to_numpy(compiled), xops.to_numpy(eager), 1e-6)
