"""The bounds that the manual states, at the ends of each range and a seeded few points between."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import scipy.special

import xops
from xops._primitives.special import coefficients

from .accuracy import name_of, truth
from .functions import FUNCTIONS, ORDER


@pytest.fixture
def known(case, dtype, xops_seed, pytestconfig):
    return truth(case, dtype, 300 if pytestconfig.option.exhaustive else 16, xops_seed)


@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="(special)", check="accuracy")
@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("case", FUNCTIONS)
def test_values_and_first_derivatives(target, case, dtype, known):
    import torch

    function = getattr(xops.special, name_of(case))
    arguments = [target.array(x.astype(dtype)) for x in known.arguments]
    plain = function(*arguments)
    tracked = function(*[x.requires_grad_() for x in arguments])
    for result in (plain, tracked):
        assert np.all(known.errors(xops.to_numpy(result)) <= known.tolerances(dtype))
    if dtype == "float64":
        slopes = torch.autograd.grad(tracked.sum(), arguments, materialize_grads=True)
        errors = known.slope_errors(np.array([xops.to_numpy(x) for x in slopes]))
        assert np.all(errors[[own is not ORDER for own in FUNCTIONS[case].ranges]] <= 1e-6)


@pytest.mark.parametrize("df", [1e8, 1e14, np.inf])
def test_students_t_tends_to_the_normal_distribution(df):
    chances = np.array([1e-300, 1e-20, 0.025, 0.6])
    points = xops.special.stdtrit(df, chances)
    np.testing.assert_allclose(points, scipy.special.ndtri(chances), 1e-13 + 400 / df)


def test_far_tails():
    point = xops.special.stdtrit(3.0, np.array([1e-177]))
    np.testing.assert_allclose(xops.special.stdtr(3.0, point), 1e-177, 1e-12)
    np.testing.assert_allclose(
        xops.special.exprel(np.array(712.0)), np.exp(356) / 712 * np.exp(356)
    )


def test_the_coefficients_are_the_scripts():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/special_coefficients.py"))
    assert Path(coefficients.__file__).read_text("utf-8") == script["module_text"]() + "\n"
