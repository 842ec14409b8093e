"""What the ops that make, join and reshape arrays promise beyond matching a reference."""

import numpy as np
import pytest

import xops


def case(op):
    return pytest.mark.xops_case(op=op, check="properties")


def values(x):
    return xops.to_numpy(x).tolist()


@case("shape")
def test_inquiries_give_python_values(xp, target):
    x = target.array(np.ones((2, 3)))
    assert repr((xp.ndim(x), xp.shape(x), xp.size(x), xp.size(x, 1))) == "(2, (2, 3), 6, 3)"


@pytest.mark.parametrize(
    ("op", "args"),
    [
        pytest.param(op, args, marks=case(op), id=op)
        for op, *args in [
            ("copy",),
            ("pad", 0),
            ("resize", 2),
            ("block",),
            ("delete", []),
            ("append", []),
        ]
    ],
)
@pytest.mark.xops_only("numpy", "torch")
def test_results_are_new_even_when_nothing_changes(xp, target, op, args):
    x = target.array(np.array([1.0, 2.0]))
    getattr(xp, op)(x, *args)[0] = 9
    assert values(x) == [1, 2]


@case("pad")
@pytest.mark.xops_only("numpy", "torch")
def test_pad_function_may_write_in_place(xp, target):
    def frame(line, widths, axis, options):
        line[: widths[0]] = options["value"] + axis

    x = np.arange(6).reshape(2, 3)
    assert (
        values(xp.pad(target.array(x), 1, frame, value=7)) == np.pad(x, 1, frame, value=7).tolist()
    )


@case("pad")
def test_pad_with_the_mean_of_nothing(xp, target):
    result = xp.pad(target.array(np.ones(2)), 1, "mean", stat_length=(0, 1.2))
    np.testing.assert_array_equal(xops.to_numpy(result), [np.nan, 1, 1, 1])


@case("apply_along_axis")
def test_apply_along_axis_does_not_truncate_later_results(xp, target):
    x = target.array(np.array([[0], [1]]))
    assert values(xp.apply_along_axis(lambda line: 0.5 if line[0] else 0, 1, x)) == [0, 0.5]


@case("geomspace")
def test_geomspace_has_exact_ends_and_powers_of_ten(xp, device):
    options = {"dtype": xp.float64, "device": device}
    assert values(xp.geomspace(1e-4, 1e4, 5, **options)) == [1e-4, 0.01, 1, 100, 1e4]
    assert values(xp.geomspace(0.3, 20.3, 9, **options))[::8] == [0.3, 20.3]
    assert np.isnan(values(xp.geomspace(-1, 1, 3, **options))).tolist() == [False, True, False]


@case("cdist")
@pytest.mark.parametrize("count", [4, 60])
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_cdist_of_near_points_far_from_the_origin(xp, target, count, scale):
    rng = np.random.default_rng(0)
    x = (1e6 * rng.integers(1, 4, (count, 1)) + 1e-6 * rng.normal(size=(count, 5))) * scale
    result = xp.cdist(target.array(x), target.array(x))
    np.testing.assert_allclose(xops.to_numpy(result), np.hypot.reduce(x[:, None] - x, -1), 1e-14)


@case("apply_where")
def test_apply_where_shows_each_function_only_its_own_elements(xp, target):
    def checked(sign):
        def function(x):
            assert xp.all(x * sign > 0)
            return xp.sqrt(x * sign)

        return function

    x = target.array(np.array([-4.0, 9.0, -1.0]))
    assert values(xp.apply_where(x > 0, x, checked(1), checked(-1))) == [2, 3, 1]


@case("apply_where")
@pytest.mark.xops_only("torch")
def test_apply_where_has_no_nan_in_its_gradient(xp, target):
    import torch

    gradient = torch.func.grad(lambda x: xp.apply_where(x > 0, x, xp.sqrt, fill_value=0).sum())
    x = target.array(np.array([[-4.0, 0.0, 4.0], [-1.0, -1.0, 0.0]]))
    assert values(gradient(x)) == values(torch.func.vmap(gradient)(x)) == [[0, 0, 0.25], [0, 0, 0]]
