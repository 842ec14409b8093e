"""First and second derivatives, to every floating argument, against mpmath and closed forms."""

import math

import numpy as np
import pytest
import scipy.special

import xops

from .accuracy import derivatives, name_of
from .functions import FUNCTIONS, ORDER
from .points import BRANCHES, EXTREMES

pytestmark = [
    pytest.mark.xops_only("torch"),
    pytest.mark.xops_case(op="(special)", check="gradients"),
]
_WEIGHT = 0.7310585  # with a round one, huge terms may cancel exactly, by luck


def by_autograd(target, name, rows):
    """The gradient and the Hessian at each row of arguments, from one call."""
    import torch

    arguments = [target.array(x.copy()).requires_grad_() for x in np.array(rows, float).T]

    def gradient(y):
        if not y.requires_grad:
            return [torch.zeros_like(x) for x in arguments]
        total = (_WEIGHT * y).sum()
        found = torch.autograd.grad(total, arguments, create_graph=True, materialize_grads=True)
        return [x / _WEIGHT for x in found]

    slopes = gradient(getattr(xops.special, name)(*arguments))
    first, *second = [[xops.to_numpy(x) for x in row] for row in (slopes, *map(gradient, slopes))]
    return np.array(first).T, np.array(second).T


def assert_derivatives(target, case, rows, varied):
    gradients, hessians = by_autograd(target, name_of(case), rows)
    for row, gradient, hessian in zip(rows, gradients, hessians, strict=True):
        value, *exact = derivatives(case, row, varied)
        # A derivative that would move the result by a few roundings is only held to be that small.
        sizes = np.maximum(np.abs(row, dtype=float), 1)[varied]
        floor = 1e-13 * max(abs(value) or 1, *np.abs(exact[0]) * np.abs(row)[varied]) / sizes
        found = [gradient[varied], hessian[np.ix_(varied, varied)]]
        for got, wanted, least in zip(found, exact, [floor, floor / sizes[:, None]], strict=True):
            assert np.all(np.abs(got - wanted) <= 1e-8 * np.abs(wanted) + least), (row, got, wanted)


@pytest.mark.parametrize("case", FUNCTIONS)
def test_in_every_branch_and_tail(target, case):
    varied = [n for n, own in enumerate(FUNCTIONS[case].ranges) if own is not ORDER]
    assert_derivatives(target, case, BRANCHES[case] + EXTREMES[case], varied)


@pytest.mark.parametrize(
    ("case", "rows", "varied"),
    [
        ("zeta, with q", [(2, -0.3), (3, -2.7), (3, -1.5), (4, -20.5), (7, -1 + 1e-9)], 1),
        ("poch", [(-3, 2), (0, -1), (-2, 0), (0, 3), (1e-20, -1), (1e-20, 2)], 0),
        ("beta", [(-3, 1), (-5, 2)], 0),
    ],
)
def test_where_one_argument_must_stay_whole(target, case, rows, varied):
    assert_derivatives(target, case, rows, [varied])


def test_multigammaln(target):
    import torch

    a = np.array([1.1, 1.5, 2, 3, 7.5, 1e6])
    slope = torch.func.grad(lambda x: xops.special.multigammaln(x, 3).sum())
    curvature = torch.func.grad(lambda x: slope(x).sum())
    for order, f in enumerate([slope, curvature]):
        expected = sum(scipy.special.polygamma(order, a - j / 2) for j in range(3))
        np.testing.assert_allclose(xops.to_numpy(f(target.array(a))), expected, 1e-10)


def test_students_t_with_many_degrees_of_freedom(target):
    """The law is then ndtr(t) - pdf(t) (t + t**3) / (4 df)."""
    [(slope, _)], _ = by_autograd(target, "stdtr", [(1e8, 2)])
    np.testing.assert_allclose(slope, math.exp(-2) / math.sqrt(math.tau) * 10 / 4e16, 1e-6)


@pytest.mark.parametrize(
    ("name", "point", "argument", "slope", "curvature"),
    [
        ("gammainc", (3, 0), 1, 0, 0),
        ("gammainc", (3, 0), 0, 0, 0),
        ("gammaincinv", (0.25, 0), 1, 0, 0),
        ("betainc", (3, 3, 0), 2, 0, 0),
        ("betaincc", (3, 3, 1), 2, 0, 0),
        ("fdtr", (6, 3, 0), 2, 0, 0),
        ("stdtr", (3, -math.inf), 0, 0, 0),
        ("stdtrit", (1e-8, 0.5), 0, 0, 0),
        ("erf", (math.inf,), 0, 0, 0),
        ("rel_entr", (0, 2), 1, 0, 0),
        ("kl_div", (0, 2), 1, 1, 0),
        ("xlog1py", (0, -1), 1, 0, 0),
        ("boxcox", (0, 2), 1, 1 / 4, -1 / 4),
        ("boxcox", (0, 3), 0, 0, 0),
        ("inv_boxcox", (-4, 0.25), 0, 0, 0),
        ("gammainc", (1, 0), 1, 1, -1),
        ("gammainc", (0, 1), 0, -scipy.special.exp1(1), None),
        ("gammaincc", (1, 0), 1, -1, 1),
        ("chdtr", (2, 0), 1, 1 / 2, -1 / 4),
        ("chdtrc", (2, 0), 1, -1 / 2, 1 / 4),
        ("betainc", (1, 3, 0), 2, 3, -6),
        ("betainc", (3, 1, 1), 2, 3, 6),
        ("betaincc", (1, 3, 0), 2, -3, 6),
        ("fdtr", (2, 2, 0), 2, 1, -2),
        ("fdtrc", (2, 2, 0), 2, -1, 2),
        ("gammaincinv", (1, 0), 1, 1, 1),
        ("gammainccinv", (1, 1), 1, -1, 1),
        ("chdtri", (2, 1), 1, -2, 2),
        ("betaincinv", (1, 2, 0), 2, 1 / 2, 1 / 4),
        ("boxcox", (0, 1), 0, 1, 0),
        ("boxcox1p", (-1, 1), 0, 1, 0),
        ("inv_boxcox", (-1, 1), 0, 1, 0),
        ("gammainc", (2, 0), 1, 0, 1),
        ("gammainc", (0.5, 0), 1, math.inf, None),
        ("betainc", (2, 3, 0), 2, 0, 12),
        ("fdtr", (4, 4, 0), 2, 0, 6),
        ("chdtri", (1, 1), 1, 0, math.pi),
        ("betaincinv", (0.5, 1, 0), 2, 0, 2),
        ("betaincinv", (2, 1, 1), 2, 1 / 2, -1 / 4),
        ("boxcox", (0, 2), 0, 0, 1),
        ("inv_boxcox", (-2, 0.5), 0, 0, 1 / 2),
        ("entr", (0,), 0, math.inf, None),
        ("rel_entr", (0, 2), 0, -math.inf, None),
        ("kl_div", (0, 2), 0, -math.inf, None),
    ],
    ids=lambda x: str(x) if isinstance(x, tuple) else None,
)
def test_one_sided_at_the_edge_of_the_domain(target, name, point, argument, slope, curvature):
    [gradient], [hessian] = by_autograd(target, name, [point])
    np.testing.assert_allclose(gradient[argument], slope, 1e-6)
    if curvature is not None:
        np.testing.assert_allclose(hessian[argument, argument], curvature, 1e-6)
