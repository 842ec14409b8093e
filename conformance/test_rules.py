"""Derivative rules in each of PyTorch's ways of differentiating and compiling.

The records check each rule against finite differences. Here the reference is plain autograd through
the portable forms, and what is checked is the adapter.
"""

import logging

import numpy as np
import pytest

from xops._primitives.tuning import disabled

pytestmark = [pytest.mark.xops_only("torch"), pytest.mark.xops_case(op="(rules)")]

# Functions of a matrix with 6 rows and any number of columns.
CALLS = {
    "tanh": lambda xp, x: xp.tanh(x),
    "hypot": lambda xp, x: xp.hypot(x, x[0]),
    "sigmoid": lambda xp, x: xp.sigmoid(x),
    "erf": lambda xp, x: xp.special.erf(x),
    "exprel": lambda xp, x: xp.special.exprel(x),
    "log_softmax": lambda xp, x: xp.log_softmax(x, axis=0),
    "logsumexp": lambda xp, x: xp.logsumexp(x, axis=1),
    "std": lambda xp, x: xp.std(x, axis=1),
    "nanmean": lambda xp, x: xp.nanmean(x * x, axis=1),
    "vector_norm": lambda xp, x: xp.linalg.vector_norm(x, axis=1),
    "cdist": lambda xp, x: xp.cdist(x.mT, x.mT + 1),
    "topk": lambda xp, x: xp.topk(x, 3).values,
    "sliding_window_view": lambda xp, x: xp.sliding_window_view(x, 3, axis=1) ** 2,
    "convolve": lambda xp, x: xp.convolve(x[0], x[:3, 0]),
    "correlate_nd": lambda xp, x: xp.correlate_nd(x, x[:2, :3]),
    "median_filter": lambda xp, x: xp.median_filter(x, 3) ** 2,
    "moving std": lambda xp, x: xp.rolling_reduce(x, 3, "std")[:, 2:],
    "moving max": lambda xp, x: xp.rolling_reduce(x * x, 3, "max", min_count=1),
    "ewm_mean": lambda xp, x: xp.ewm_mean(x * x, 0.3),
    "linear_recurrence": lambda xp, x: xp.linear_recurrence(x / 3, x),
    "lfilter": lambda xp, x: xp.lfilter(x[:2, 0], x[:2, 1] / 9 + 1, x),
    "polyval": lambda xp, x: xp.polyval(x[:3, 0], x),
    "dct": lambda xp, x: xp.fft.dct(x * x),
    "cov": lambda xp, x: xp.cov(x),
    "average": lambda xp, x: xp.average(x, axis=1, weights=x[0] ** 2),
    "take": lambda xp, x: xp.take(x, [2, 0], axis=1),
    "median": lambda xp, x: xp.median(x, axis=1),
}
each_call = pytest.mark.parametrize("name", CALLS)


@pytest.fixture
def torch():
    import torch

    return torch


@pytest.fixture
def matrix(target):
    return lambda columns: target.array(np.random.default_rng(columns).normal(size=(6, columns)))


def loss_of(xp, name):
    return lambda x: xp.sum(xp.sin(CALLS[name](xp, x)))


def value_and_gradient(loss, x):
    x = x.detach().requires_grad_()
    (value := loss(x)).backward()
    return value.detach(), x.grad


@each_call
def test_every_nesting_of_transforms_gives_the_hessian(xp, torch, matrix, name):
    loss, x, func = loss_of(xp, name), matrix(4), torch.func
    with disabled("kernels"):
        expected = func.jacrev(func.grad(loss))(x)
    for outer in (func.jacfwd, func.jacrev):
        for inner in (func.jacfwd, func.jacrev):
            torch.testing.assert_close(outer(inner(loss))(x), expected)


@each_call
def test_batches_and_dual_numbers_give_the_gradient(xp, torch, matrix, name):
    from torch.autograd import forward_ad

    loss, x, func = loss_of(xp, name), matrix(5), torch.func
    with disabled("kernels"):
        _, expected = value_and_gradient(loss, x)
    pair = torch.stack([x + 1, x], dim=1)
    torch.testing.assert_close(func.vmap(func.grad(loss), 1)(pair)[1], expected)
    _, gradients = value_and_gradient(lambda pair: func.vmap(loss, 1)(pair).sum(), pair)
    torch.testing.assert_close(gradients[:, 1], expected)
    with forward_ad.dual_level():
        slope = forward_ad.unpack_dual(loss(forward_ad.make_dual(x, x.cos()))).tangent
    torch.testing.assert_close(slope, (expected * x.cos()).sum())
    vectorised = torch.autograd.functional.jacobian(loss, x, vectorize=True)
    torch.testing.assert_close(vectorised, expected)


@each_call
def test_one_graph_serves_every_size_with_its_gradient(xp, torch, matrix, name):
    torch.compiler.reset()
    loss = loss_of(xp, name)
    compiled = torch.compile(loss, backend="aot_eager", fullgraph=True, dynamic=True)
    for x, stance in [(matrix(11), "default"), (matrix(300), "fail_on_recompile")]:
        with torch.compiler.set_stance(stance):
            found = value_and_gradient(compiled, x)
        torch.testing.assert_close(found, value_and_gradient(loss, x))


def test_inductor_compiles_values_and_gradients(xp, torch, matrix):
    losses = [loss_of(xp, name) for name in ("tanh", "logsumexp", "cdist", "moving std", "lfilter")]

    def loss(x):
        return sum([each(x) for each in losses])

    x = matrix(9)
    compiled = torch.compile(loss, fullgraph=True)
    torch.testing.assert_close(value_and_gradient(compiled, x), value_and_gradient(loss, x))


def test_a_compiled_gradient_is_one_sided_at_an_edge(xp, torch, target):
    def loss(x):
        return xp.special.gammainc(1.0, x).sum()

    compiled = torch.compile(loss, backend="aot_eager", fullgraph=True)
    assert value_and_gradient(compiled, target.array(np.zeros(2)))[1].tolist() == [1, 1]


@each_call
def test_little_is_saved_for_the_backward_pass(xp, torch, matrix, name):
    x, storages = matrix(500).requires_grad_(), {}

    def note(saved):
        storages[saved.untyped_storage().data_ptr()] = saved.untyped_storage().nbytes()
        return saved.detach()

    with torch.autograd.graph.saved_tensors_hooks(note, lambda saved: saved):
        y = CALLS[name](xp, x)
        assert sum(storages.values()) <= 2 * (x.nbytes + y.nbytes)
        y.sum().backward()  # `torch.func` would refuse to run under these hooks


def test_a_result_that_its_rule_does_not_need_may_be_overwritten(xp, matrix):
    x = matrix(5)
    overwritten = value_and_gradient(lambda x: xp.gaussian_filter(x, 1.0).relu_().sum(), x)
    copied = value_and_gradient(lambda x: xp.gaussian_filter(x, 1.0).relu().sum(), x)
    assert overwritten[1].equal(copied[1])


def test_tracers_that_cannot_store_a_rule_get_plain_operators(xp, torch, matrix):
    class Model(torch.nn.Module):
        def forward(self, x):
            return xp.ewm_mean(xp.tanh(x), 0.5)

    x = matrix(4).requires_grad_()
    exported = torch.export.export(Model(), (x,))
    assert "xops" not in " ".join(str(node.target) for node in exported.graph.nodes)
    for other in (exported.module(), torch.func.functionalize(Model())):
        torch.testing.assert_close(other(x), Model()(x))


@pytest.mark.xops_only("torch-cpu")
@pytest.mark.parametrize("is_recorded", [True, False])
def test_kernels_serve_parameters(xp, torch, matrix, caplog, is_recorded):
    x = torch.nn.Parameter(matrix(200))
    with caplog.at_level(logging.DEBUG, "xops"), torch.set_grad_enabled(is_recorded):
        xp.sort(x)
    assert "sort on torch: answered by its portable form" not in caplog.messages
    assert ("sort on torch: answered by its derivative rule" in caplog.messages) == is_recorded
