"""What the caller's objects, variables and arrays hold after a ported call."""

import collections
import operator
import pickle
import random

import numpy as np
import pytest

import xops
from xops.dropin import PortError

from . import legacy
from .programs import Box, Filter, X, assert_same, gradient_of

pytestmark = [pytest.mark.xops_case(op="(port)"), pytest.mark.xops_only("torch", "jax")]
on_torch, on_jax = pytest.mark.xops_only("torch"), pytest.mark.xops_only("jax")


def test_writes_through_a_handle_land_in_both_directions(target):
    ours, theirs, x = xops.port(Filter)(4), Filter(4), target.array(X)
    for one, z in ((ours, x), (theirs, X)):
        one.update(z)
        if target.library == "jax":
            one.gain = one.gain * 2
        else:
            one.gain[0, 1] = 0.5
            state = one.state
        seen = one.update(z).seen
        assert one.update(z) is one
        assert target.library == "jax" or bool((state == one.state).all())
    assert isinstance(ours, Filter)
    assert_same(
        (ours.state, ours.seen, ours * 2.0, list(ours)),
        (theirs.state, seen, theirs * 2.0, list(theirs)),
    )
    assert_same(pickle.loads(pickle.dumps(ours)).spread, theirs.spread)


def test_an_object_made_without_a_backend_takes_gradients(target):
    def spread(x):
        given = Filter(4)
        xops.port(lambda one, z: one.update(z))(given, x)
        return xops.port(lambda: Filter(4))().update(x).spread + given.state[0]

    assert_same(gradient_of(target, spread, X), (X - X.mean()) / X.std() / 8 + [0.5, 0, 0, 0])
    held = Filter(4)
    view = held.state[:2]
    with pytest.raises(PortError, match=r"xops\.dropin\.using"):
        gradient_of(target, xops.port(held).update, X)
    assert not view.any()


def test_a_subclass_of_a_ported_class(target):
    class Named(xops.port(Filter)):
        name = "mine"

    assert_same(Named(4).update(target.array(X)).spread, Filter(4).update(X).spread)


def test_an_arguments_finaliser_runs_once(target):
    ends = []

    class Noted(Box):
        def __del__(self):
            ends.append(1)

    given = Noted(target.array(X))
    xops.port(lambda box: box.item.std())(given)
    assert not ends
    del given
    assert ends == [1]


RECENT = collections.deque(maxlen=2)
SCALE = None


def noting(x):
    RECENT.append(x[::-1])
    return np.mean(RECENT, axis=0)


def test_shared_state_keeps_numpys_arrays(target):
    RECENT.clear()
    xops.port(noting)(target.array(X))
    assert_same(noting(X + 2), X[::-1] + 1)
    with pytest.raises(PortError, match="outside the call"):
        gradient_of(target, xops.port(noting), X)
    assert {type(x) for x in RECENT} == {np.ndarray}


def test_an_array_that_is_only_in_a_global(target, monkeypatch):
    monkeypatch.setitem(globals(), "SCALE", target.array(X))
    assert_same(xops.port(lambda k: k * SCALE.std())(2), 2 * X.std())


def test_a_ported_function_pickles(target):
    for host in (False, True):
        f = pickle.loads(pickle.dumps(xops.port(legacy.spread, host=host)))
        assert_same(f(target.array(X)), X.std())


def test_code_without_source(target):
    variables = {"np": np, "Box": Box, "Filter": Filter, "COUNT": 0, "__name__": "__main__"}
    source = """if True:
        class Model(Filter):
            def update(self, z):
                return np.array([super().update(z).spread, z[0]])
        def run(box, xs):
            global COUNT
            COUNT += 1
            x = box.item.item
            return Model(4).update(x), x.std(), xs[0].std(), type(box) is Box
    """
    exec(source, variables)
    x, run = target.array(X), variables["run"]
    assert_same(xops.port(run)(Box(Box(x)), xs := [x]), run(Box(Box(X)), [X]))
    assert (variables["COUNT"], xs[0] is x) == (2, True)


def test_a_series_beside_an_array_names_the_way_out(target):
    series = pytest.importorskip("pandas").Series(X)
    for f in (lambda s, x: s * x, lambda s, x: x * s, lambda s, x: np.add(s, x)):
        with pytest.raises(PortError, match="to_numpy"):
            xops.port(f)(series, target.array(X))
    assert_same(
        xops.port(lambda s, x: x * s.to_numpy() + s.std())(series, target.array(X)),
        X * X + series.std(),
    )


def test_a_quantity_overrides_numpy(target):
    units = pytest.importorskip("pint").get_application_registry()

    def length(x):
        return np.hypot(x * units.m, x[::-1] * units.km).to("cm").sum().magnitude

    assert_same(xops.port(length)(target.array(X)), length(X))


@on_torch
def test_a_callbacks_write_reaches_a_reversed_view(target):
    def rectified(f, x):
        y = x - 2
        f(y[::-1])
        return y

    assert_same(
        xops.port(rectified)(__import__("torch").relu_, target.array(X)), np.maximum(X - 2, 0)
    )


@on_torch
@pytest.mark.parametrize("start", [X, X[0]], ids=["1-d", "0-d"])
def test_masked_writes_into_a_tracked_argument(target, start):
    def wrapped(h):
        h[h < 2] += 360
        h[np.asarray(np.isnan(h))] = 0
        return np.sum(h * h)

    got = gradient_of(target, lambda x: xops.port(wrapped)(x * 1), np.asarray(start))
    assert_same(got, 2 * np.where(start < 2, start + 360, start))


@on_torch
def test_tracked_writes_of_single_elements_go_in_place(target):
    def filled(x, addresses):
        y = np.zeros(10_000)
        for at in range(1, 6):
            y[at] = y[at - 1] * x[0] + x[1]
            addresses.append(operator.attrgetter("native.data_ptr")(y)())
        return y[5]

    addresses = []
    assert_same(
        gradient_of(target, lambda x: xops.port(filled)(x, addresses), X), np.array([40.0, 5, 0, 0])
    )
    assert len(set(addresses)) == 1


@on_jax
def test_what_jax_cannot_do_raises(target):
    jax, x = __import__("jax"), target.array(X)
    with pytest.raises(PortError, match="cannot change"):
        xops.port(Filter)(4).centre(x)
    with pytest.raises(PortError, match="random numbers"):
        jax.jit(xops.port(lambda x: x + random.random()))(x)
    with pytest.raises(IndexError):
        jax.jit(xops.port(lambda x: x[np.array([1, 7])]))(x)
    with jax.enable_x64(False), pytest.raises(PortError, match="int32"):
        xops.port(lambda x: x.sum())(jax.numpy.full(4, 2**30))
