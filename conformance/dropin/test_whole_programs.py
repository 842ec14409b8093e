"""Ordinary programs give through `port` the values and slopes that they give on NumPy."""

import numpy as np
import pytest

import xops

from .programs import SLOPES, VALUES, X, assert_same, gradient_of, slopes_of, total

pytestmark = [pytest.mark.xops_case(op="(port)"), pytest.mark.xops_only("torch", "jax")]


@pytest.mark.parametrize("name", VALUES)
def test_values(target, name):
    assert_same(xops.port(VALUES[name])(target.array(X)), VALUES[name](X))


@pytest.mark.parametrize("name", SLOPES)
def test_gradients(target, name):
    f = total(SLOPES[name])
    got = xops.to_numpy(gradient_of(target, xops.port(f), X))
    np.testing.assert_allclose(got, slopes_of(f), 1e-4, 1e-5)
