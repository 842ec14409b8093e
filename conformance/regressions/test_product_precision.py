"""No product may round to TF32. Only a GPU would, so these read what the library is asked for."""

import re

import numpy as np
import pytest

from ..standard.support import calls, outcome
from .checking import case

on_jax = pytest.mark.xops_only("jax")
traceable = pytest.mark.records(where=lambda r: r.static and "float32" in r.dtypes)

CONVOLVING = re.compile("convolve|correlate|filt|polymul|rolling")
STANDARD = """
xp.matmul(x, x); xp.tensordot(x, x, 1); xp.vecdot(x, x); xp.matmul(x * 1j, x)
xp.linalg.matmul(x, x); xp.linalg.tensordot(x, x); xp.linalg.vecdot(x, x)
xp.linalg.outer(x[0], x[1]); xp.linalg.matrix_power(x, 3); xp.linalg.matrix_power(x, -2)
xp.linalg.qr(x); xp.linalg.qr(x[:2]); xp.linalg.qr(x[:, :2], "complete"); xp.linalg.cholesky(x)
xp.linalg.eigh(x); xp.linalg.eigvals(x); xp.linalg.svd(x); xp.linalg.svdvals(x); xp.linalg.pinv(x)
xp.linalg.det(x); xp.linalg.slogdet(x); xp.linalg.inv(x); xp.linalg.solve(x, x)
xp.linalg.matrix_norm(x, ord=2); xp.linalg.trace(x); xp.linalg.cross(x, x)
xp.convolve(xp.tile(x[0], 40), xp.tile(x[1], 20))
"""


def precisions(function, *arrays):
    """The precision of each product of floats, in a function and in its gradient."""
    import jax

    @jax.jit  # under which derivatives are taken only after the op has returned
    def total(arrays):
        return sum(abs(x).sum() for x in jax.tree.leaves(function(*arrays)) if is_inexact(x)) + 0.0

    return set(asked_in(jax.make_jaxpr(jax.grad(total, allow_int=True))(arrays).jaxpr))


def is_inexact(x):
    return hasattr(x, "dtype") and x.dtype.kind in "fc"


def asked_in(jaxpr):
    from jax.extend.core import jaxprs_in_params

    for step in jaxpr.eqns:
        is_product = step.primitive.name in ("dot_general", "conv_general_dilated")
        if is_product and is_inexact(step.invars[0].aval):
            asked = step.params["precision"]
            yield from [each.name for each in asked] if asked else ["none"]
        for inner in jaxprs_in_params(step.params):
            yield from asked_in(inner)


@on_jax
@case(op="(precision of products)")
def test_the_standard_on_jax(xp, array):
    x = array(np.eye(3), "float32")
    found = {c: precisions(outcome(f"lambda x: {c}", xp), x) for c in calls(STANDARD)}
    assert {call: asked for call, asked in found.items() if asked - {"HIGHEST"}} == {}
    assert found["xp.matmul(x, x)"] == {"HIGHEST"}


@on_jax
@case(op="(precision of products)")
def test_second_derivative_of_qr(xp, array):
    import jax

    hessian = jax.hessian(lambda x: xp.linalg.qr(x).R.sum())
    assert set(asked_in(jax.make_jaxpr(hessian)(array(np.eye(2), "float32")).jaxpr)) == {"HIGHEST"}


@on_jax
@case(op="(precision of products)")
@pytest.mark.parametrize(("option", "asked"), [("bfloat16", "DEFAULT"), ("tensorfloat32", "HIGH")])
def test_the_callers_option_stands(xp, array, option, asked):
    import jax

    x = array(np.eye(3), "float32")
    with jax.default_matmul_precision(option):
        for product in (xp.matmul, xp.tensordot, xp.vecdot, xp.dot, xp.inner):
            assert precisions(product, x, x) == {asked}


@on_jax
@traceable
def test_jax_products(trial):
    samples = [s for s in trial.samples("float32", smooth=True) if s.is_static and s.is_smooth]
    for sample in trial.few(samples, 1):
        with trial.naming(sample):
            asked = precisions(lambda *xs, s=sample: trial.call(s, xs), *trial.arrays(sample))
            assert asked <= {"HIGHEST"}


@pytest.mark.xops_only("torch")
@pytest.mark.records(where=lambda record: CONVOLVING.search(record.name))
def test_torch_convolutions(trial):
    """By default, cuDNN may round a convolution to TF32, where cuBLAS may not round a product."""
    import torch
    from torch.utils._python_dispatch import TorchDispatchMode

    class WithoutTF32(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            if "convolution" in function.name() and args[0].dtype == torch.float32:
                assert not torch.backends.cudnn.allow_tf32, f"{function} may round to TF32"
            return function(*args, **(kwargs or {}))

    # Tracked tensors take the GPU's path, since they cannot cross to the kernels for the host.
    for sample in trial.few(trial.samples("float32", smooth=True), 3):
        arrays = [x.requires_grad_(x.is_floating_point()) for x in trial.arrays(sample)]
        with trial.naming(sample), WithoutTF32():
            results = trial.call(sample, arrays)
            for result in results if isinstance(results, tuple) else [results]:
                if result.requires_grad:
                    result.abs().sum().backward(retain_graph=True)
