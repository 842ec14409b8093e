"""`check` fails for each kind of fault that an author's op can have, and passes its cure."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

import xops
from xops.testing import check

X = np.array([[0.5, 1.5, -2.0], [3.0, 0.25, 1.0]])


def cube(rule=None, kernel=None, backend="numpy"):
    @xops.primitive
    def cube(x, *, scale=1):
        return scale * x * x * x

    if rule:
        cube.vjp(rule)
    if kernel:
        cube.kernel(backend)(kernel)
    return cube


def needs(*libraries):
    for library in libraries:
        pytest.importorskip(library)
    return list(libraries)


def test_a_sound_primitive():
    needs("torch", "jax")
    op = cube(lambda g, y, x, scale: 3 * scale * x * x * g, lambda x, scale: scale * x**3)
    options = {"grad": 2, "vmap": True, "compile": "dynamic", "dtypes": ["float32", "int16"]}
    check(partial(op, scale=2), X, reference=lambda x: 2 * x.astype(float) ** 3, **options)


@pytest.mark.parametrize("backend", ["numpy", "torch", "jax"])
def test_a_wrong_kernel(backend):
    op = cube(kernel=lambda x, scale: x * x * abs(x), backend=backend)
    with pytest.raises(AssertionError, match=rf"{backend}\S* +kernel +values: 1 of 6 differ"):
        check(op, X, backends=needs(backend))


@pytest.mark.parametrize("backend", ["torch", "jax"])
def test_a_wrong_rule(backend):
    with pytest.raises(AssertionError, match=r"gradient .* a slope"):
        check(cube(lambda g, y, x, scale: 2 * x * x * g), X, backends=needs(backend))


@pytest.mark.parametrize("backend", ["torch", "jax"])
def test_a_rule_that_is_right_only_to_first_order(backend):
    op = cube(lambda g, y, x, scale: 3 * xops.stop_gradient(x) * x * g)
    check(op, X, grad=True, backends=needs(backend))
    with pytest.raises(AssertionError, match="second derivative"):
        check(op, X, grad=2, backends=[backend])


@pytest.mark.parametrize("reference", [np.square, lambda x: (x**3).sum(), lambda x: x.missing])
def test_a_wrong_reference(reference):
    with pytest.raises(AssertionError, match=r"numpy +reference"):
        check(cube(), X, reference=reference, backends="numpy")


def test_a_graph_for_every_size():
    def by_rows(x):
        return sum([x[k, ...] for k in range(x.shape[0])])

    check(by_rows, X, compile=True, backends=needs("torch"))
    with pytest.raises(AssertionError, match="compiles again for each length of axis 0 of array 1"):
        check(by_rows, X, compile="dynamic", backends="torch")
    check(lambda x: xops.cross(x, x * x), X, compile="dynamic", backends="torch")


def test_a_function_that_vmap_cannot_follow():
    with pytest.raises(AssertionError, match=r"torch-cpu +vmap"):
        check(lambda x: x if x[0, 0] > 0 else -x, X, vmap=True, backends=needs("torch"))


def test_a_dtype_that_is_lost():
    def widening(x):
        dtype = None if xops.backend_name(x) == "numpy" else x.dtype
        return x * xops.namespace(x).ones(3, dtype=dtype, device=xops.device(x))

    check(widening, X, backends=needs("torch"))
    with pytest.raises(AssertionError, match=r"dtype +in float32, got float32, expected float64"):
        check(widening, X, dtypes="float32", backends="torch")


def test_a_dask_array_that_is_computed_early():
    with pytest.raises(AssertionError, match=r"dask +lazy +an array was computed"):
        check(lambda x: x / float(x.max()), X, backends=needs("dask"))


def test_dataclasses():
    @dataclass
    class Scaled:
        values: object
        factor: float

    def applied(scaled):
        return Scaled(scaled.values * scaled.factor, 1.0)

    check(applied, Scaled(X, 2.0), grad=True, compile=True, backends=needs("torch", "jax"))
    with pytest.raises(AssertionError, match=r"in item \['values'\]"):
        check(lambda s: Scaled(s.values.std(), 1.0), Scaled(X, 2.0), backends="torch")
