"""A product with a long vector is a total, however it is spelled, and so is within 1e-5."""

import numpy as np
import pytest

import xops

from .checking import assert_same, case
from .test_gradients import gradient

pytestmark = case(op="(vector products)")

LENGTH = 100_003

# Of a vector, a stack of shape (2, LENGTH, 3), and its first matrix.
SPELLINGS = {
    "dot": lambda xp, v, s, m: xp.dot(v, s),
    "dot of a matrix": lambda xp, v, s, m: xp.dot(xp.matrix_transpose(m), v),
    "inner": lambda xp, v, s, m: xp.inner(v, xp.matrix_transpose(s)),
    "matmul": lambda xp, v, s, m: xp.matmul(v, s),
    "matmul of a column": lambda xp, v, s, m: xp.matmul(xp.matrix_transpose(s), v[:, None]),
    "matmul of several rows": lambda xp, v, s, m: xp.matmul(xp.stack([v, v])[:, None, :], m),
    "matvec": lambda xp, v, s, m: xp.matvec(xp.matrix_transpose(s), v),
    "vecmat": lambda xp, v, s, m: xp.vecmat(xp.stack([v, v]), s),
    "tensordot": lambda xp, v, s, m: xp.tensordot(v, s, axes=([0], [1])),
    "tensordot of two axes": lambda xp, v, s, m: xp.tensordot(
        s, xp.stack([v, v], axis=1), axes=([1, 0], [0, 1])
    ),
    "einsum": lambda xp, v, s, m: xp.einsum("j,ijk->ki", v, s),
    "multi_dot": lambda xp, v, s, m: xp.linalg.multi_dot([v, m, m[:3, :]]),
}


@pytest.mark.parametrize("product", SPELLINGS.values(), ids=SPELLINGS)
def test_a_long_product_does_not_drift(xp, array, product):
    vector = np.full(LENGTH, 0.1, "float32").astype(float)
    stack = np.ones((2, LENGTH, 3)) * np.arange(1, 7).reshape(2, 1, 3)
    operands = vector, stack, stack[0]
    got = product(xp, *[array(x, "float32") for x in operands])
    assert_same(got, array(product(_NumPy(), *operands), "float32"), 1e-5)


class _NumPy:
    """NumPy, with two functions that its older releases lack."""

    def __getattr__(self, name):
        return getattr(np, name)

    def matvec(self, matrices, vectors):
        return (matrices @ vectors[..., None])[..., 0]

    def vecmat(self, vectors, matrices):
        return self.matvec(matrices.mT, vectors)


@pytest.mark.parametrize(
    "dtypes", [("float16", "float16"), ("complex64", "float32"), ("float32", "int16")], ids="-".join
)
def test_a_long_product_has_the_dtype_of_a_short_one(xp, array, dtypes):
    if "int16" in dtypes and xops.backend_name(xp) == "array_api_strict":
        dtypes = "float32", "float64"
    rng = np.random.default_rng(0)
    matrix, vector = rng.integers(0, 3, (2, 20_000)), rng.integers(0, 2, 20_000)
    x1, x2 = array(matrix, dtypes[0]), array(vector, dtypes[1])
    got = xp.matmul(x1, x2)
    assert got.dtype == xp.matmul(x1[:, :2], x2[:2]).dtype
    np.testing.assert_allclose(xops.to_numpy(got), matrix @ vector, 1e-3)


@pytest.mark.xops_only("torch", "jax")
def test_a_long_product_compiles_and_has_a_gradient(xp, array):
    rng = np.random.default_rng(0)
    matrix, vector = rng.integers(-3, 3, (3, 600)), rng.integers(-3, 3, 600)
    if xops.backend_name(xp) == "jax":
        import jax

        compiled = jax.jit(xp.matmul)
    else:
        import torch

        compiled = torch.compile(xp.matmul, fullgraph=True, dynamic=True, backend="eager")
    x1, x2 = array(matrix, "float32"), array(vector, "float32")
    assert_same(compiled(x1, x2), array(matrix @ vector, "float32"))
    np.testing.assert_array_equal(gradient(lambda x: xp.matmul(x1, x), x2), matrix.sum(axis=0))


@pytest.mark.xops_only("jax")
@pytest.mark.parametrize("name", ["vecdot", "matmul"])
def test_compiling_brings_no_drift_back(xp, array, name):
    import jax

    rows, vector = array(np.ones((4, LENGTH)), "float32"), array([0.1] * LENGTH, "float32")
    got = jax.jit(getattr(xp, name))(rows, vector)
    assert_same(got, array([0.1 * LENGTH] * 4, "float32"), 1e-5)
