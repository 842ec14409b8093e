"""PyTorch's repairs keep gradients, and run compiled, under vmap and on the meta device."""

import numpy as np
import pytest

from .support import assert_same, calls, outcome

pytestmark = [pytest.mark.xops_only("torch"), pytest.mark.xops_case(op="standard: transforms")]

DIFFERENTIABLE = """
xp.remainder(x, y); xp.remainder(x, 0.7); xp.sign(x) * y; xp.clip(x, y, 2.0); xp.clip(x, 1.0, 2.0)
xp.add(z, y); xp.subtract(1, z); xp.expm1(z); xp.log1p(z); xp.acos(z); xp.tanh(z); xp.sign(z)
xp.where(x > y, x, 0.0); xp.hypot(x, 2); xp.prod(x, axis=(0, 1)); xp.sum(x, axis=())
xp.max(x, axis=0); xp.cumulative_prod(x, axis=0, include_initial=True)
xp.std(x, axis=0, correction=0.5); xp.sort(x); xp.var(x, where=[[True, False], [True, True]])
xp.take(x, [-1, 0]); xp.take_along_axis(x, [[-1]]); xp.asarray(x, copy=True)
xp.asarray([x[0], y[1]]); xp.linspace(x, y, 3); xp.full((2, 2, 2), x); xp.vecdot(z, x)
xp.linalg.vector_norm(x, axis=()); xp.linalg.solve(x, y); xp.linalg.trace(x)
"""
OTHERS = """
xp.floor_divide(x, y); xp.round(z); xp.round(x, 1); xp.searchsorted(xp.sort(x[0]), y); xp.mean(u)
xp.add(u, 2**63); xp.subtract(u, u[0]); xp.floor_divide(u, u[1]); xp.remainder(u, 7); xp.pow(u, u)
xp.bitwise_right_shift(u, 3); xp.less(u, u[0]); xp.less(u, -1); xp.maximum(u, 5)
xp.clip(u, 4, 2**63); xp.sum(u); xp.max(u, axis=0); xp.argmax(u); xp.cumulative_sum(u, axis=0)
xp.sort(u); xp.tril(u); xp.where(x > y, u, 1); xp.roll(u, 1); xp.repeat(u, 2); xp.take(u, 1)
xp.concat([u, u]); xp.matmul(u, u); xp.add(xp.astype(u, "uint16"), xp.astype(x, "int8"))
xp.zeros_like(x, "int8"); xp.sum(x, 0, initial=1); xp.asarray([1.0, 2.0], device=x.device)
xp.arange(3, dtype="uint32", device=x.device); xp.multiply(x, xp.finfo(x.dtype).eps)
xp.astype(x, xp.result_type(x, u)); xp.meshgrid(x[0], y[0])[1]
xp.fft.fft(z); xp.fft.rfftn(x, norm="ortho"); xp.permute_dims(x, (1, 0)); xp.argsort(x)
xp.take(x, [-1, 0], axis=1); xp.tensordot(x, y, 1); xp.stack([x, y]); xp.linalg.matrix_rank(x)
xp.conj(z); xp.moveaxis(x, 0, 1); xp.argmin(x, keepdims=True)
"""
ALL = calls(DIFFERENTIABLE) + calls(OTHERS)


@pytest.fixture
def torch():
    import torch

    return torch


@pytest.fixture
def inputs(array):
    x, y = array([[1.3, 2.9], [0.4, 1.7]]), array([[0.5, 0.8], [1.1, 0.3]])
    return x, y, array([[2**63 + 9, 3], [2**64 - 1, 2**40]], "uint64")


def as_function(xp, *expressions):
    """A function of x, y and u that gives the value of each expression."""
    results = ", ".join(expressions)
    return outcome(f"lambda x, y, u: (lambda z: ({results},))(x + 1j * y)", xp)


@pytest.mark.parametrize("call", calls(DIFFERENTIABLE))
def test_gradient(xp, torch, inputs, call):
    x, y, u = inputs
    arguments = x.requires_grad_(), y.requires_grad_(), u
    assert torch.autograd.gradcheck(as_function(xp, call), arguments, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(as_function(xp, call), arguments, fast_mode=True)


def test_gradient_at_a_repaired_zero(xp, torch, array):
    def total(x):
        return xp.sum(xp.remainder(x, -2.0))

    x = array([4.0, 0.0, 1.0])
    assert_same(torch.func.grad(total)(x), np.ones(3))
    assert_same(torch.vmap(torch.func.grad(total))(x), np.ones(3))


@pytest.mark.parametrize("call", ALL)
def test_vmap_and_meta(xp, torch, inputs, call):
    function = as_function(xp, call)
    (want,) = function(*inputs)
    (got,) = torch.vmap(function)(*[torch.stack([x, x]) for x in inputs])
    assert_same(got[1], want.numpy(force=True), rtol=1e-12)
    (got,) = function(*[x.to("meta") for x in inputs])
    assert (got.shape, got.dtype, got.is_meta) == (want.shape, want.dtype, True)


def test_compile(xp, torch, inputs):
    function = as_function(xp, *ALL)
    compiled = torch.compile(function, fullgraph=True, backend="eager")
    want = [result.numpy(force=True) for result in function(*inputs)]
    assert_same(compiled(*inputs), want, rtol=1e-12)


def test_special_values_without_a_look_at_them(xp, torch, array):
    x1, x2 = array([-0.0, 4, np.inf, 1, 1e300]), array([2, -2, 2, -np.inf, 3e-300])
    for function in (xp.remainder, xp.floor_divide):
        assert_same(torch.vmap(function)(x1, x2), function(x1, x2).numpy(force=True))


def test_bfloat16(xp, torch, device):
    x = xp.full((1024, 2), 1, dtype="bfloat16", device=device)
    assert xp.cumulative_sum(x, axis=0)[-1].tolist() == [1024, 1024]
    assert xp.remainder(x, -1)[0].signbit().all()
    assert xp.add(x, xp.astype(x, "float16")).dtype == torch.float32
    assert xp.linalg.vector_norm(x, axis=0).dtype == torch.bfloat16
    assert xp.finfo(x).max == torch.finfo(torch.bfloat16).max


def test_long_float32_norms_do_not_drift(xp, device):
    x = xp.full(4_000_000, 0.1, dtype="float32", device=device)
    assert float(xp.linalg.vector_norm(x)) == pytest.approx(200, rel=1e-6)
