"""Windows, recurrences and loops, on the inputs that defeat the obvious algorithms."""

from contextlib import nullcontext
from functools import partial

import numpy as np
import pytest
import scipy.linalg
import scipy.signal
from numpy.lib.stride_tricks import sliding_window_view

import xops
from xops._primitives.tuning import disabled

pytestmark = pytest.mark.xops_case(op="(series)")
NOISE = np.random.default_rng(0).standard_normal(700)


@pytest.fixture(params=[nullcontext, partial(disabled, "kernels")], ids=["as it is", "portable"])
def run(request, target):
    def call(f, *args, **options):
        with request.param():
            arrays = [target.array(x) if isinstance(x, np.ndarray) else x for x in args]
            return xops.to_numpy(f(*arrays, **options))

    return call


@pytest.mark.parametrize("reduce", ["sum", "std"])
@pytest.mark.parametrize("spike", [1e30, 1e300, np.inf])
def test_what_has_left_the_window_leaves_no_trace(run, reduce, spike):
    results = run(xops.rolling_reduce, np.r_[NOISE[:9], spike, NOISE[:50]], 7, reduce)
    expected = getattr(np, reduce)(sliding_window_view(NOISE[:50], 7), axis=1)
    np.testing.assert_allclose(results[16:], expected, 1e-13, 1e-14)


@pytest.mark.parametrize(("mean", "scale"), [(2.0**40, 1), (0, 1e200), (0, 1e-200), (0.1, 0)])
def test_deviations_keep_their_digits(run, mean, scale):
    steps = np.round(NOISE[:60] * 64) / 64
    results = run(xops.rolling_reduce, mean + scale * steps, 7, "std")
    np.testing.assert_allclose(results[6:], scale * sliding_window_view(steps, 7).std(1), 1e-14)


def test_a_long_median_with_gaps(run):
    x = np.where(NOISE > 1, np.nan, np.round(NOISE[::-1], 1))
    expected = np.nanmedian(sliding_window_view(x, 150), axis=1)
    results = run(xops.rolling_reduce, x, 150, "median", min_count=1)
    np.testing.assert_allclose(results[149:], expected, atol=1e-15)


def test_a_filter_of_high_order_is_as_accurate_as_the_recursion(run):
    b, a = scipy.signal.butter(8, 0.05)
    exact = scipy.signal.lfilter(*[x.astype(np.longdouble) for x in (b, a, NOISE)])
    own_error = abs(scipy.signal.lfilter(b, a, NOISE) - exact).max()
    assert abs(run(xops.lfilter, b, a, NOISE) - exact).max() < 10 * own_error


def test_sections_with_poles_close_together(run):
    sos = scipy.signal.butter(4, 0.001, output="sos")
    expected = scipy.signal.sosfilt(sos.astype(np.longdouble), NOISE.astype(np.longdouble))
    assert abs(run(xops.sosfilt, sos, NOISE) - expected).max() < 1e-11 * abs(expected).max()


def test_expm_halves_no_more_than_it_must(run):
    expected = [[np.e, 1e8 * np.sinh(1)], [0, 1 / np.e]]
    np.testing.assert_allclose(
        run(xops.linalg.expm, np.array([[1, 1e8], [0, -1]])), expected, 1e-13
    )
    stack = np.stack([np.full((2, 2), np.inf), -700 * np.eye(2)])
    np.testing.assert_allclose(run(xops.linalg.expm, stack)[:, 0, 0], [np.nan, np.exp(-700)], 1e-11)


def root(x, max_steps=None):
    xp = xops.namespace(x)
    return xops.while_loop(
        lambda y: xp.abs(y * y - x) > 1e-12, lambda y: (y + x / y) / 2, x, max_steps=max_steps
    )


@pytest.mark.xops_only("torch")
def test_loops_under_pytorchs_transforms(target):
    import torch

    x = target.array(np.array([4.0, 9.0]))
    compiled = torch.compile(root, fullgraph=True, backend="eager")
    np.testing.assert_allclose(xops.to_numpy(compiled(x[1])), 3)
    slopes = torch.func.vmap(torch.func.grad(partial(root, max_steps=9)))(x)
    np.testing.assert_allclose(xops.to_numpy(slopes), [1 / 4, 1 / 6])
    np.testing.assert_allclose(xops.to_numpy(torch.func.grad(root)(x[0])), 1 / 4)
    with pytest.raises(TypeError, match="give max_steps"):
        torch.func.vmap(root)(x)


def test_loops_under_jaxs_transforms():
    jax = pytest.importorskip("jax")
    with jax.enable_x64(True):
        np.testing.assert_allclose(jax.jit(root)(9.0), 3)
        slopes = jax.jit(jax.vmap(jax.grad(partial(root, max_steps=50))))(np.array([4.0, 9.0]))
        np.testing.assert_allclose(slopes, [1 / 4, 1 / 6])
        with pytest.raises(TypeError, match="give max_steps"):
            jax.jit(jax.grad(root))(4.0)


@pytest.mark.xops_only("dask")
@pytest.mark.parametrize(
    "f",
    [
        lambda x: xops.rolling_reduce(x, 50, "median", center=True),
        lambda x: xops.ewm_mean(xops.bfill(x), 0.1),
        lambda x: xops.lfilter([1], [1, 0.5, 0.2, 0.1], x),
        lambda x: xops.gaussian_filter(x, 9),
    ],
)
def test_dask_keeps_the_axis_in_chunks(xp, f):
    result = f(xp.asarray(NOISE).rechunk(20))
    assert max(result.chunks[0]) <= 40
    np.testing.assert_allclose(result.compute(), f(NOISE), atol=1e-14)


@pytest.mark.xops_only("numpy")
@pytest.mark.parametrize("f", [xops.gaussian_filter, xops.uniform_filter, xops.median_filter])
def test_filters_keep_an_unknown_size(f):
    assert xops.infer(f, xops.Spec((None, 9), "float32"), 3) == xops.Spec((None, 9), "float32")


@pytest.mark.parametrize("window", [2, 3, 4, 5, 8])
def test_centred_windows_of_wide_integers_reach_the_end(xp, run, window):
    """They have no NaN to be padded with, and so take a path of their own."""
    x = np.arange(1, 8) ** 2
    sums = [x[max(at - window // 2, 0) : at + (window + 1) // 2].sum() for at in range(len(x))]
    got = run(xp.rolling_reduce, x, window, "sum", center=True, min_count=1)
    np.testing.assert_array_equal(got, sums)
