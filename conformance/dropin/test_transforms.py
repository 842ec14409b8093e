"""Ported code under autograd, compilers, `vmap`, `check` and `infer`."""

import numpy as np
import pytest

import xops
import xops.testing
from xops.dropin import PortError

from . import legacy
from .legacy import state
from .test_port import READS_NO_VALUES, X, assert_gives, ported, ported_models, ported_state

pytestmark = pytest.mark.xops_case(op="(port)")
on_torch, on_jax = pytest.mark.xops_only("torch"), pytest.mark.xops_only("jax")
names = pytest.mark.parametrize("name", READS_NO_VALUES.split())


@pytest.mark.xops_only("torch", "jax")
@names
def test_check_finds_values_gradients_and_compiled_results_right(xops_backend, name):
    f = getattr(ported, name)
    xops.testing.check(f, X, backends=xops_backend, grad=True, compile=True)


@pytest.mark.xops_only("torch", "jax")
def test_check_takes_a_python_float_for_a_0d_array(xops_backend):
    f = xops.port(lambda x: (legacy.numbers.math.sin(x[0]), x.size))
    xops.testing.check(f, X, backends=xops_backend, grad=True)


@pytest.mark.xops_only("torch", "jax")
@names
def test_vmap(target, name):
    batch = np.stack([X, X[::-1]])
    mapped = __import__(target.library).vmap(getattr(ported, name))
    assert_gives(
        target, mapped(target.array(batch)), np.stack([getattr(legacy, name)(x) for x in batch])
    )


@pytest.mark.xops_only("numpy")
@names
def test_infer(target, name):
    expected = getattr(legacy, name)(X)
    assert xops.infer(getattr(ported, name), xops.Spec(3, "float64")) == xops.Spec(
        expected.shape, expected.dtype
    )


@pytest.mark.xops_only("numpy")
def test_infer_allocates_nothing(target):
    assert xops.infer(ported.clamped, xops.Spec(10**12, "float32")).shape == (10**12,)


@on_torch
def test_a_compiled_call_has_gradients_and_takes_new_sizes(target):
    import torch

    compiled = torch.compile(lambda x: ported.running(x).sum(), fullgraph=True, backend="aot_eager")
    for size in (2, 3, 4):
        x = torch.ones(size, dtype=torch.float64, device=target.device, requires_grad=True)
        compiled(x).backward()
        assert_gives(target, x.grad, np.array([legacy.running(row).sum() for row in np.eye(size)]))


@on_torch
def test_a_compiled_call_takes_and_gives_pythons_values(target):
    import torch

    compiled = torch.compile(ported.described, fullgraph=True, backend="aot_eager")
    for scale in (1.5, 2.5, 3.5):
        result = compiled(target.array(X), scale, label="y")
        assert_gives(target, result["y"][0], X[::-1] * scale)
        assert (result["y"][1], result["unit"], result["share"]) == (3, None, 0.5)
    with pytest.raises(Exception, match="cannot return a Frame"):
        torch.compile(ported_models.summarised, fullgraph=True)(target.array(X))


@on_torch
def test_a_write_to_an_argument_leaves_the_backward_pass_whole(target):
    x, w = target.array(X).requires_grad_(), target.array(X)
    ported.overwrites_a_factor(x, w).sum().backward()
    assert_gives(target, x.grad, X)
    assert w[0] == 5


@on_torch
def test_a_write_to_a_leaf_raises(target):
    x = target.array(X).requires_grad_()
    with pytest.raises(PortError, match="leaf that requires grad"):
        ported.centre(x)
    y = x * 1
    ported.centre(y)
    y[0].backward()
    assert_gives(target, x.grad, np.array([2, -1, -1]) / 3)


@on_torch
def test_what_would_cut_a_gradient_raises(target):
    x = target.array(X).requires_grad_()
    hosted = xops.port(legacy, host=True)
    for f in (ported.as_key, ported.forgiving, ported_state.remembers, hosted.smoothed):
        with pytest.raises(PortError, match=r"\.py:\d+: .*would cut its gradient"):
            f(x)
    with pytest.raises(PortError, match=r"numbers\.py:\d+: .*copy") as caught:
        ported.changes_a_constant(x)
    assert f":{legacy.changes_a_constant.__code__.co_firstlineno + 1}:" in str(caught.value)
    assert legacy.WEIGHTS[0] == 0.5
    assert ported.reports(x) == legacy.reports(X)
    assert type(state.LAST) in (type(None), np.ndarray)


@on_torch
def test_an_instance_keeps_gradients_between_calls(target):
    x = target.array(X).requires_grad_()
    ported_models.Scaler.of(x).variance.sum().backward()
    assert_gives(target, x.grad, 2 * (X - X.mean()) / 3)


@on_torch
def test_a_callback_may_use_pytorch(target):
    import torch

    x = target.array(X)
    assert_gives(
        target, ported.applies(lambda y: torch.sin(y) + x * y, x), (np.sin(X) + X * X).std()
    )


@on_torch
def test_writing_elements_one_by_one_copies_nothing(target):
    import torch

    with xops.dropin.using(torch, device=target.device):
        x = xops.dropin.zeros((4, 4))
    x[0, 0] = 1
    address = x.native.data_ptr()
    x[1, 1] = x[0, 0] + 1
    x[2] = x[1]
    x.T[::-1][0] += 1
    x.reshape(-1)[3] = 4
    x.flat[4] = 5
    assert x.native.data_ptr() == address


@on_jax
def test_grad_can_branch_but_jit_cannot(target):
    import jax

    x = target.array(X)
    assert_gives(target, jax.grad(lambda x: ported.branches(x).sum())(x), np.ones(3))
    with pytest.raises(PortError, match=r"numbers\.py:\d+: .*where"):
        jax.jit(ported.branches)(x)
    with pytest.raises(PortError, match="would cut its gradient"):
        jax.grad(ported.as_key)(x)


@on_jax
def test_a_trace_does_not_freeze_random_numbers(target):
    import jax

    with pytest.raises(PortError, match="random numbers"):
        jax.jit(ported.noisy)(target.array(X))
    assert_gives(target, jax.jit(lambda x: ported.noisy(x, 7))(target.array(X)), legacy.noisy(X, 7))


@on_jax
def test_without_x64_each_64_bit_dtype_is_its_32_bit_one(target):
    import jax

    with jax.enable_x64(False):
        x = jax.numpy.asarray(X)
        assert_gives(target, ported.running(x), legacy.running(X).astype("float32"))
        with xops.dropin.using(jax):
            assert xops.dropin.zeros(2).dtype == np.float32
            assert (xops.dropin.arange(2) / 2).dtype == np.float32
            with pytest.raises(ValueError, match="does not fit int32"):
                xops.dropin.array([2**40])
