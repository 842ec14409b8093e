"""Ported code keeps each gradient, or refuses the call that would lose it."""

import concurrent.futures
import contextlib
import io
import pickle

import numpy as np
import pytest
import scipy.integrate
import scipy.interpolate
import scipy.linalg
import scipy.ndimage
import scipy.optimize
import scipy.signal
import scipy.spatial.distance
import scipy.stats

import xops
from xops.dropin import PortError

from .programs import (
    Box,
    X,
    assert_same,
    gaps_keep_their_values,
    gradient_of,
    slopes_of,
    threads,
    total,
)

pytestmark = [pytest.mark.xops_case(op="(port)"), pytest.mark.xops_only("torch", "jax")]


def saved(x):
    np.save(io.BytesIO(), x)


def swallowed(x):
    def work():
        with contextlib.suppress(TypeError):
            hash(x[0])

    with concurrent.futures.ThreadPoolExecutor() as pool:
        pool.submit(work)


@pytest.mark.parametrize(
    "f",
    [
        *(saved, swallowed),
        lambda x: pickle.loads(pickle.dumps(Box([x]))).item[0],
        lambda x: np.linalg.norm(x, ord=x[2]),
        lambda x: np.poly1d(x - 1)(2.0),
        lambda x: x.std(ddof=x[0]),
        lambda x: scipy.integrate.quad(lambda t: t * x[0], 0, 1)[0],
    ],
)
def test_what_would_cut_a_gradient_raises(target, f):
    with pytest.raises(PortError, match="gradient"):
        gradient_of(target, xops.port(f), X)


def test_a_gap_that_is_used_still_spoils_the_gradient(target):
    data = np.array([1, np.nan, 2, 3])
    for f in (lambda x: data @ x, lambda x: (data * x).std()):
        assert np.isnan(xops.to_numpy(gradient_of(target, xops.port(f), X))).any()


def test_tracking_changes_no_value_beside_a_gap(target):
    f = xops.port(lambda x: np.concatenate(gaps_keep_their_values(x)))
    library, x = __import__(target.library), target.array(X)
    values, _ = getattr(library, "func", library).vjp(f, x)
    assert_same(values, np.concatenate(gaps_keep_their_values(X)))


def test_threads_keep_a_gradient_or_refuse(target):
    f, library = xops.port(total(threads)), __import__(target.library)
    with pytest.raises(PortError, match="another thread"):
        getattr(library, "func", library).grad(f)(target.array(X))
    if target.library == "torch":
        assert_same(gradient_of(target, f, X), np.array([1, 0.5, 0.5, 0.5]))


def test_a_fit_warns_no_more_than_numpys(target, recwarn):
    times = np.arange(9.0)
    xops.port(lambda y: np.polyfit(times, y, 5))(target.array(np.sin(times)))
    assert not recwarn.list


def test_numba(target):
    numba = pytest.importorskip("numba")
    doubled, root = numba.vectorize(lambda v: 2 * v), numba.njit(lambda x: np.sqrt(x).std())

    def f(x):
        return doubled(x).sum() + root(x) + root(X)

    assert_same(xops.port(f)(target.array(X)), f(X))
    assert_same(gradient_of(target, xops.port(f), X), slopes_of(f))


def test_a_closures_own_array_is_not_cut_by_compiled_code(target):
    def area(x):
        def height(t):
            return t * x[0]

        return xops.port(lambda f: scipy.integrate.quad(f, 0, 1)[0])(height)

    with pytest.raises(PortError, match="gradient"):
        gradient_of(target, area, X)


def test_finite_slopes_forward_mode_and_hessians_are_kept(target):
    library = __import__(target.library)
    transforms = getattr(library, "func", library)
    x, root = target.array(np.array([0.0, 4.0])), xops.port(lambda x: np.sqrt(x))
    assert_same(transforms.jvp(root, (x,), (x + 1,))[1], np.array([np.inf, 1.25]))
    assert_same(xops.grad(lambda x: root(x).sum())(x), np.array([np.inf, 0.25]))
    misfit = xops.port(lambda x: np.sum((np.sqrt(x + 0 * x) - [1, 2]) ** 2))
    assert_same(transforms.hessian(misfit)(x + (x == 0)), np.diag([0.5, 0.125]))
    second = xops.port(lambda x: np.sqrt(x - 1)[1])
    assert_same(
        xops.jit(xops.grad(second))(x) if target.library == "jax" else xops.grad(second)(x),
        np.array([0, 3**-0.5 / 2]),
    )
    assert_same(
        xops.grad(lambda x: xops.vmap(second)(x[None]).sum())(x), np.array([0, 3**-0.5 / 2])
    )


def test_a_root_has_a_second_derivative(target):
    root = xops.port(lambda a: scipy.optimize.brentq(lambda z: z**3 - a, 0, 9))
    assert_same(xops.grad(xops.grad(root))(target.array(np.array(8.0))), np.array(-1 / 144))
