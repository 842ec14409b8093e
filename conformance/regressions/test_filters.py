"""Filters and convolutions: cancelling weights, arguments given as arrays, and gradients."""

import numpy as np
import pytest
import scipy.ndimage

from .checking import assert_same, case
from .test_gradients import gradient

pytestmark = case(op="(filters)")

RAMP = 1e6 + np.arange(21)
PLANE = RAMP[:9] + 3 * np.arange(8)[:, None]


@pytest.mark.parametrize("order", [0, 1, 2])
def test_a_sigma_of_zero_leaves_the_axis_alone_as_an_array_too(xp, array, order):
    x = array([[1, np.nan, 3], [4, 5, np.inf]], "float32")
    assert_same(xp.gaussian_filter(x, array(0, "float32"), order, radius=2), x)
    x = array(np.arange(12).reshape(3, 4) ** 2, "float32")
    got = xp.gaussian_filter(x, array([0, 0.5], "float32"), order, radius=2)
    assert_same(got, xp.gaussian_filter(x, (0, 0.5), order, radius=2), 1e-4)


def test_a_window_takes_its_length_as_a_floating_array(xp, array):
    assert_same(xp.hanning(xp.asarray(5.0)), xp.hanning(5.0))


CANCELLING = {
    "slope": ("gaussian_filter", RAMP, (2.0,), {"order": 1}),
    "slope of a plane": ("gaussian_filter", PLANE, (0.7,), {"order": (1, 0)}),
    "difference": ("correlate", RAMP, (np.float32([-0.3, -0.1, 0, 0.1, 0.3]),), {}),
    "stencil": ("convolve", PLANE, (np.float32([[0.1, 0, -0.1], [0.7, 0, -0.7]]),), {}),
}


@pytest.mark.parametrize(("name", "x", "args", "options"), CANCELLING.values(), ids=CANCELLING)
def test_weights_that_cancel_leave_no_trace_of_an_offset(xp, array, name, x, args, options):
    expected = getattr(scipy.ndimage, name)(x, *args, **options)
    function = getattr(xp, name if name.endswith("filter") else f"{name}_nd")
    args = [array(each, "float32") if np.ndim(each) else each for each in args]
    assert_same(function(array(x, "float32"), *args, **options), array(expected, "float32"), 1e-5)


@pytest.mark.xops_only("jax")
def test_weights_that_cancel_without_double_precision(xp, array):
    import jax

    with jax.enable_x64(False):
        for name in ("slope", "stencil"):
            test_weights_that_cancel_leave_no_trace_of_an_offset(xp, array, *CANCELLING[name])
        x, weights = array([1, 2, 1e20, 4, 7, np.nan], "float32"), array([-1, 0, 1], "float32")
        assert xp.correlate_nd(x, weights)[2] == 2
        slopes = gradient(lambda w: xp.correlate_nd(x[:2], w, "constant"), weights)
        np.testing.assert_allclose(slopes, [1, 3, 2], 1e-6)


@pytest.mark.parametrize("length", [128, 1024])
def test_a_small_value_beside_a_large_one_survives_a_long_convolution(xp, array, length):
    x, taps = np.where(np.arange(8 * length) % 2, 1e-12, 1e6), np.eye(1, length)[0]
    got = xp.convolve(array(x, "float64"), array(taps, "float64"), "valid")
    assert_same(got, array(x[length - 1 :], "float64"), 1e-6)


@pytest.mark.xops_only("torch", "jax")
@pytest.mark.parametrize(
    ("name", "expected"), [("correlate_nd", [3, 7, 6]), ("convolve_nd", [6, 7, 3])]
)
def test_a_weight_of_zero_has_a_gradient(xp, array, name, expected):
    x, function = array([1, 2, 4], "float32"), getattr(xp, name)
    slopes = gradient(lambda w: function(x, w, "constant"), array([0, 0, 2], "float32"))
    np.testing.assert_array_equal(slopes, expected)


OUTER_WEIGHT = np.exp(-0.5) / (1 + 2 * np.exp(-0.5))
PAST_THE_EDGES = {
    "correlate_nd": (([1, 0, 2],), {}, 3),
    "convolve_nd": (([1, 0, 2],), {}, 3),
    "gaussian_filter": ((1.0,), {"radius": 1}, 2 * OUTER_WEIGHT),
    "uniform_filter": ((3,), {}, 2 / 3),
    "median_filter": ((3,), {}, 1),
    "map_coordinates": (([[-1.0, 0.5, 7.0]], 1), {}, 2),
}


@pytest.mark.xops_only("torch", "jax")
@pytest.mark.parametrize("name", PAST_THE_EDGES)
def test_cval_has_a_gradient(xp, array, name):
    x, (args, options, expected) = array([1, 2, 4], "float32"), PAST_THE_EDGES[name]

    def filtered(cval):
        return getattr(xp, name)(x, *args, mode="constant", cval=cval, **options)

    np.testing.assert_allclose(gradient(filtered, array(1.5, "float32")), expected, 1e-6)
