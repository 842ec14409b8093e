"""The bounds that the manual states, at a seeded few points; with --exhaustive, at many."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import scipy.special

import xops
from xops._numerics.special import coefficients
from xops._primitives.tuning import disabled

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
    by_scipy = known.errors(getattr(scipy.special, name_of(case))(*known.arguments))
    native = xops.to_numpy(function(*arguments))
    assert np.all(known.errors(native) <= np.maximum(known.tolerances(dtype), 10 * by_scipy))

    portable = function(*[x.requires_grad_() for x in arguments])
    assert np.all(known.errors(xops.to_numpy(portable)) <= known.tolerances(dtype))
    if dtype == "float64":
        slopes = torch.autograd.grad(portable.sum(), arguments, materialize_grads=True)
        errors = known.slope_errors(np.array([xops.to_numpy(x) for x in slopes]))
        assert np.all(errors[[own is not ORDER for own in FUNCTIONS[case].ranges]] <= 1e-6)


ROUND_POINTS = {
    "gamma gammaln digamma factorial k0 k1 entr": [[1, 2, 3, 5]],
    "erf erfc erfcx ndtr log_ndtr i0 i1 i1e j0 j1 expit log_expit exprel": [[-5, -1, 0, 1, 2, 5]],
    "erfinv": [[-0.5, 0, 0.5]],
    "erfcinv": [[0.5, 1, 1.5]],
    "ndtri logit": [[0.25, 0.5, 0.75]],
    "zeta": [[-2, -1, 0, 0.5, 2]],
    "beta betaln gammainc gammaincc chdtr chdtrc rel_entr kl_div": [[1, 2, 3, 1], [1, 2, 1.5, 2]],
    "poch binom": [[1, 3, 4, 2], [0, 1, 4, 3]],
    "boxcox boxcox1p stdtr": [[1, 2, 1, 3], [0, 0, 1, -1]],
    "inv_boxcox xlog1py": [[0, 1, 0, 2], [0, 0, 1, 1]],
    "gammaincinv gammainccinv chdtri stdtrit": [[1, 2, 3], [0.5, 0.5, 0.25]],
    "betainc betaincc betaincinv fdtr fdtrc": [[1, 2, 3], [1, 2, 1], [0.5, 0.5, 0.25]],
}


@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="(special)", check="gradients")
@pytest.mark.parametrize(
    ("name", "points"),
    [(n, points) for names, points in ROUND_POINTS.items() for n in names.split()],
)
def test_derivatives_where_formulas_branch(target, name, points):
    import torch

    arguments = [target.array(np.array(x, float)).requires_grad_() for x in points]
    torch.autograd.gradcheck(getattr(xops.special, name), arguments, atol=1e-7, rtol=1e-6)


@pytest.mark.parametrize("df", [1e8, 1e14, np.inf])
def test_students_t_tends_to_the_normal_distribution(df):
    chances = np.array([1e-300, 1e-20, 0.025, 0.6])
    with disabled("natives"):
        points = xops.special.stdtrit(df, chances)
    np.testing.assert_allclose(points, scipy.special.ndtri(chances), 1e-13 + 400 / df)


def test_far_tails_are_not_left_to_scipy():
    point = xops.special.stdtrit(3.0, np.array([1e-177]))
    np.testing.assert_allclose(xops.special.stdtr(3.0, point), 1e-177, 1e-12)
    np.testing.assert_allclose(
        xops.special.exprel(np.array(712.0)), np.exp(356) / 712 * np.exp(356)
    )


def test_the_coefficients_are_the_scripts():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/special_coefficients.py"))
    assert Path(coefficients.__file__).read_text("utf-8") == script["module_text"]() + "\n"
