"""Each way of measuring distances between rows, against the plain formula."""

import math
import tracemalloc

import numpy as np
import pytest

from xops import _primitives as prims
from xops._backends import NUMPY, backend_of
from xops._host.pairwise import distances, fill_distances
from xops._primitives import pairwise as portable
from xops._primitives.tuning import limits

RNG = np.random.default_rng


def plain(x, y, p):
    return np.linalg.norm(x.astype(float)[..., None, :] - y[..., None, :, :], p, axis=-1)


@pytest.mark.core
@pytest.mark.parametrize("p", [1, 2, 3.5, math.inf])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("n", "m", "d"), [(700, 500, 3), (900, 5, 1), (3, 900, 40)])
def test_numpy_kernel_on_clusters(p, dtype, n, m, d):
    x, y = (RNG(k).normal(size=(2, k, d)) + 1e3 * RNG(k).integers(0, 3, (k, 1)) for k in (n, m))
    x, y = x.astype(dtype), y.astype(dtype)
    np.testing.assert_allclose(distances(x, y, p), plain(x, y, p), 40 * np.finfo(dtype).eps)


@pytest.mark.parametrize(("value", "p"), [(np.nan, 2), (np.inf, 2), (1e200, 2), (np.nan, 3)])
def test_numpy_kernel_declines_terms_that_are_not_finite(value, p):
    x = np.array([[0.0], [value], [1.0]])
    assert not fill_distances(np.empty((3, 3)), x, x, p)


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, math.inf])
def test_portable_form_in_several_steps(monkeypatch, p):
    monkeypatch.setattr(limits, "temporary", 40)
    x, y = RNG(0).integers(0, 3, (2, 4, 7)).astype(float)
    np.testing.assert_allclose(portable.distances.portable(NUMPY, x, y, p), plain(x, y, p), 1e-14)


@pytest.mark.parametrize("p", [0.5, 2, 3])
def test_memory_does_not_grow_with_the_length_of_rows(monkeypatch, p):
    monkeypatch.setattr(limits, "temporary", 1)
    x = RNG(0).normal(size=(200, 100))
    tracemalloc.start()
    try:
        result = prims.distances(NUMPY, x, x, p)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 12 * result.nbytes


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, math.inf])
def test_torch_backward_keeps_no_differences_and_agrees_with_autograd(p):
    torch = pytest.importorskip("torch")
    x = torch.tensor(RNG(0).integers(0, 3, (9, 8)).astype(float), requires_grad=True)  # with ties
    weights, saved = torch.tensor(RNG(1).normal(size=(9, 9))), []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: saved.append(t) or t, lambda t: t):
        result = prims.distances(backend_of(x), x, x, p)
    assert max(t.numel() for t in saved) == result.numel()
    expected = portable.distances.portable(backend_of(x), x, x, p)
    torch.testing.assert_close(*(torch.autograd.grad(d, x, weights) for d in (result, expected)))
