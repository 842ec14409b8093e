"""einsum on seeded random equations, and linear algebra on awkward matrices."""

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled

ways = pytest.mark.parametrize("off", [(), ("kernels",)], ids=["native", "portable"])


def random_einsum(rng):
    """An equation with repeats, ellipses and broadcasting, and whole-valued operands for it."""
    lengths = {label: rng.choice([0, 1, 2, 3], p=[0.03, 0.17, 0.4, 0.4]) for label in "abAB"}
    stack = rng.integers(1, 4, 2)
    terms, operands = [], []
    for _ in range(rng.integers(1, 5)):
        own = {label: 1 if rng.random() < 0.15 else length for label, length in lengths.items()}
        labels = list(rng.choice(list(lengths), rng.integers(0, 4)))
        shapes = [[own[label]] for label in labels]
        if rng.random() < 0.3:
            position = rng.integers(0, len(labels) + 1)
            labels.insert(position, "...")
            shapes.insert(position, stack[rng.integers(0, 3) :])
        terms.append("".join(labels))
        operands.append(rng.integers(-3, 4, [length for part in shapes for length in part]))
    equation = ",".join(terms)
    if rng.random() < 0.7:
        kept = [label for label in lengths if label in equation and rng.random() < 0.5]
        equation += "->" + "".join(rng.permutation([*kept, "..."]))
    return equation, operands


@ways
@pytest.mark.parametrize("dtype", ["int64", "float64", "bool"])
@pytest.mark.xops_only("numpy", "torch", "strict")  # JAX would compile for each shape
@pytest.mark.xops_case(op="einsum", check="random equations")
def test_einsum(target, dtype, off):
    rng = np.random.default_rng(0)
    for _ in range(80):
        equation, operands = random_einsum(rng)
        operands = [np.asarray(x).astype(dtype) for x in operands]
        with disabled(*off):
            got = xops.to_numpy(target.xp.einsum(equation, *map(target.array, operands)))
        np.testing.assert_array_equal(got, np.einsum(equation, *operands), equation, strict=True)


@pytest.mark.xops_case(op="einsum", check="order of products")
def test_einsum_avoids_a_huge_intermediate(target):
    ones = target.array(np.ones(10**6))
    assert float(target.xp.einsum("i,j,i,j", ones, ones, ones, ones)) == 1e12


@pytest.mark.xops_case(op="linalg.multi_dot", check="order of products")
def test_multi_dot_avoids_a_huge_intermediate(target):
    column = target.array(np.ones((10**6, 1)))
    assert float(target.xp.linalg.multi_dot([column, column.T, column])[0, 0]) == 1e6


@ways
@pytest.mark.xops_case(op="linalg.lstsq", check="ill-conditioned")
def test_lstsq_leaves_small_errors(target, off):
    a = np.vander(np.linspace(0, 1, 40), 12)
    b = a @ np.ones(12)
    with disabled(*off):
        x = target.xp.linalg.lstsq(target.array(a), target.array(b))[0]
    np.testing.assert_allclose(a @ xops.to_numpy(x), b, 1e-13)


@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="linalg.norm", check="gradient at zero")
def test_norm_of_zeros_has_a_finite_gradient(target):
    x = target.array(np.zeros(3)).requires_grad_()
    target.xp.linalg.norm(x).backward()
    assert x.grad.tolist() == [0, 0, 0]


@ways
@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="linalg.norm", check="long float32 sums")
def test_norm_does_not_drift(target, off):
    with disabled(*off):
        got = target.xp.linalg.norm(target.array(np.full(10**6, 0.1, "float32")))
    assert float(got) == pytest.approx(100, rel=1e-6)
