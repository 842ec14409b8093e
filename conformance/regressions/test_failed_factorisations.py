"""Where tracing stops a factorisation or a solve from raising, that matrix's result is NaN."""

import numpy as np
import pytest

import xops
from xops import linalg

from .checking import case

pytestmark = [pytest.mark.xops_only("torch", "jax"), case(op="(failed factorisations)")]

GOOD = np.array([[4.0, 1.0], [1.0, 3.0]])
INDEFINITE = np.array([[1.0, 2.0], [2.0, 1.0]])
SINGULAR = np.array([[1.0, 0.0], [2.0, 0.0]])
# A library may skip the division where the right-hand side is 0, and so stay finite.
RIGHT = np.array([[1.0, 0.0], [2.0, 0.0]])
LOWER = np.tril(GOOD)

# Each call, a matrix on which it fails, and its answer for GOOD.
CALLS = {
    "cholesky": (lambda a, b: linalg.cholesky(a), INDEFINITE, np.linalg.cholesky(GOOD)),
    "upper cholesky": (
        lambda a, b: linalg.cholesky(a, upper=True),
        INDEFINITE,
        np.linalg.cholesky(GOOD).T,
    ),
    "inv": (lambda a, b: linalg.inv(a), SINGULAR, np.linalg.inv(GOOD)),
    "matrix_power": (lambda a, b: linalg.matrix_power(a, -2), SINGULAR, np.linalg.inv(GOOD @ GOOD)),
    "solve": (linalg.solve, SINGULAR, np.linalg.solve(GOOD, RIGHT)),
    "solve for a vector": (lambda a, b: linalg.solve(a, b[:, 1]), SINGULAR, np.zeros(2)),
    "solve_triangular": (
        lambda a, b: linalg.solve_triangular(a, b, lower=True),
        SINGULAR,
        np.linalg.solve(LOWER, RIGHT),
    ),
    "cho_solve": (
        lambda a, b: linalg.cho_solve((a, True), b[:, 0]),
        SINGULAR,
        np.linalg.solve(LOWER @ LOWER.T, RIGHT[:, 0]),
    ),
}


@pytest.fixture
def transforms(xp):
    """The library's `vmap`, compiler and `grad`."""
    if xops.backend_name(xp) == "jax":
        import jax

        return jax.vmap, jax.jit, jax.grad
    import torch

    torch.compiler.reset()
    return torch.vmap, torch.compile(fullgraph=True, backend="eager"), torch.func.grad


@pytest.mark.parametrize("name", CALLS)
def test_only_the_failed_matrix_is_nan(array, transforms, name):
    (function, bad, expected), (vmap, compiled, _) = CALLS[name], transforms
    stack, b = array([GOOD, bad], "float64"), array(RIGHT, "float64")
    with pytest.raises(np.linalg.LinAlgError):
        function(stack, b)
    for transform in (vmap, compiled):
        kept, failed = xops.to_numpy(transform(lambda a: function(a, b))(stack))
        np.testing.assert_allclose(kept, expected, 1e-14, 1e-15)
        assert np.isnan(failed).all()


@pytest.mark.parametrize("name", ["cholesky", "inv", "solve", "solve_triangular"])
def test_only_the_failed_matrix_loses_its_gradient(array, transforms, name):
    (function, bad, _), (vmap, _, grad) = CALLS[name], transforms
    stack, b = array([GOOD, bad], "float64"), array(RIGHT, "float64")
    gradient = grad(lambda a: function(a, b).sum())
    kept, failed = xops.to_numpy(vmap(gradient)(stack))
    np.testing.assert_allclose(kept, xops.to_numpy(gradient(stack[0])), 1e-13, 1e-15)
    assert np.isnan(failed[np.tril_indices(2)]).all()


def test_a_fit_that_is_not_determined_has_no_covariance(array, transforms):
    vmap, y = transforms[0], array([1, 2, 4, 3], "float64")
    xs = array([[0, 1, 2, 3], [0.3, 0.3, 0.3, 0.3]], "float64")
    kept, failed = xops.to_numpy(vmap(lambda x: xops.polyfit(x, y, 1, cov=True)[1])(xs))
    np.testing.assert_allclose(kept, np.polyfit([0, 1, 2, 3], [1, 2, 4, 3], 1, cov=True)[1], 1e-12)
    assert np.isnan(failed).all()
