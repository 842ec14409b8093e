"""The helpers for library authors."""

import sys
import types

import numpy as np
import pytest

import xops

on_torch = pytest.mark.xops_only("torch")


@pytest.fixture
def x(xp, device):
    return xp.asarray([1.0, 2.0, 4.0], dtype="float32", device=device)


def test_namespace(xp, x):
    assert xops.namespace(None, 1.5, np.float32(1), [(x,)]) is xp
    assert xops.namespace(xp, x) is xops.namespace(xops.compat_namespace(x)) is xp
    assert xops.namespace() is xops.namespace([1, 2]) is xops.numpy
    with pytest.raises(TypeError, match="namespace: argument 1"):
        xops.namespace(sys)


@on_torch
def test_namespace_of_a_vendored_compat(xp, x):
    assert xops.namespace(types.ModuleType("scipy._lib.array_api_compat.torch")) is xp
    assert xops.compat_namespace(xp).__name__ == "array_api_compat.torch"
    with pytest.raises(TypeError, match="torch but argument 2 to numpy"):
        xops.namespace(x, np.ones(1))


def test_backend_name_and_device(xops_backend, xp, x):
    expected = {"strict": "array_api_strict"}.get(xops_backend, xops_backend.split("-")[0])
    assert xops.backend_name(x) == xops.backend_name(xp) == expected
    assert xops.device(xp.zeros(1, device=xops.device(2.0, [x]))) == xops.device(x)


def test_promote(xp, device, x):
    integers = xp.asarray([1, 2], dtype="int8", device=device)
    promoted = xops.promote(x, integers, 2, None)
    assert [a.dtype for a in promoted[:3]] == [xp.float32] * 3
    assert promoted[3] is None
    assert xops.promote(integers, floating=True)[0].dtype == xp.float64


def test_default_dtype(xp, x):
    assert xops.default_dtype(like=x) == xp.asarray(1.0).dtype
    assert xops.default_dtype("complex floating", widest=True, xp=xp) == xp.complex128
    assert xops.default_dtype("indexing", xp=xp) == xp.argmax(x).dtype
    with pytest.raises(ValueError, match="default_dtype: kind"):
        xops.default_dtype("float")


def test_move_takes_any_numpy_layout(xp, x):
    source = np.arange(6).astype(">i4")[::-2]
    source.flags.writeable = False
    moved = xops.move(source, like=x)
    assert (xops.namespace(moved), moved.dtype) == (xp, xp.int32)
    assert xops.move(moved, xp=np).tolist() == [5, 3, 1]


@pytest.mark.xops_only("torch-cpu")
def test_move_shares_memory_and_keeps_gradients(xp, x):
    source = np.ones(3)
    assert np.shares_memory(xops.to_numpy(xops.move(source, xp=xp)), source)
    assert xops.move(x.requires_grad_(), device="meta").requires_grad


@on_torch
def test_to_numpy_of_awkward_tensors(xp, x):
    assert xops.to_numpy(x.bfloat16().requires_grad_()).dtype == np.float32
    assert xops.to_numpy((x * 1j).conj()).tolist() == [-1j, -2j, -4j]
    with pytest.raises(TypeError, match="to_numpy: x has no values"):
        xops.to_numpy(x.to("meta"))


@on_torch
def test_is_lazy_on_torch(x):
    import torch

    def flag(x):
        return x * 0 + xops.is_lazy(x)

    assert not flag(x).any()
    assert xops.is_lazy(x.to("meta"))
    assert torch.func.vmap(flag)(x).all()
    assert torch.compile(flag, fullgraph=True, backend="eager")(x).all()
    assert not torch.func.grad(lambda x: (x * xops.is_lazy(x)).sum())(x).any()


@on_torch
def test_to_numpy_inside_func_grad(x):
    import torch

    slope = torch.func.grad(lambda x: x.sum() * float(xops.to_numpy(x).sum()))(x)
    assert slope.tolist() == [7, 7, 7]


def test_apply_numpy(xp, x):
    scaled = xops.apply_numpy(np.multiply, x, 2, shape=3, dtype="float64")
    assert (xops.namespace(scaled), scaled.dtype) == (xp, xp.float64)
    assert xops.to_numpy(scaled).tolist() == [2, 4, 8]
    with pytest.raises(ValueError, match=r"shape is \(2,\), but f returned shape \(3,\)"):
        xops.to_numpy(xops.apply_numpy(np.negative, x, shape=(2,), dtype="float32"))


def test_apply_numpy_with_several_shapes(x):
    parts = xops.apply_numpy(np.frexp, x, shape=[(3,), (3,)], dtype=["float64", "int32"])
    assert [xops.to_numpy(part).tolist() for part in parts] == [[0.5] * 3, [1, 2, 3]]


def test_apply_numpy_returns_tuples():
    fractions, exponents = xops.apply_numpy(np.frexp, [1.0, 6.0])
    assert (fractions.tolist(), exponents.tolist()) == ([0.5, 0.75], [1, 3])


def scaled_sums(x, scale):
    return np.cumsum(x) * scale


def deferred(x):
    return xops.apply_numpy(scaled_sums, x, 2, shape=x.shape, dtype=x.dtype)


@on_torch
def test_apply_numpy_under_pytorchs_transforms(x):
    import torch

    assert torch.compile(deferred, fullgraph=True, backend="aot_eager")(x).tolist() == [2, 6, 14]
    assert torch.func.vmap(deferred)(torch.stack([x, -x])).tolist() == [[2, 6, 14], [-2, -6, -14]]
    assert deferred(x.to("meta")).shape == (3,)
    with pytest.raises(ValueError, match="shape and dtype must be given"):
        xops.apply_numpy(np.cumsum, x.to("meta"))


@pytest.mark.xops_only("jax")
def test_apply_numpy_and_is_lazy_under_jit(x):
    import jax

    assert jax.jit(deferred)(x).tolist() == [2, 6, 14]
    assert jax.jit(xops.is_lazy)(x)
    assert not xops.is_lazy(x)
