"""`xops.port` on a package of ordinary NumPy code, on each backend."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import xops
from xops.dropin import PortError, using

from . import legacy
from .legacy import models, state

pytestmark = pytest.mark.xops_case(op="(port)")
ported, ported_state, ported_models = map(xops.port, (legacy, state, models))
X = np.array([1.0, 4.0, 2.5])

READS_NO_VALUES = "spread weighted swapped imports_late running overwrites_a_factor clamped scaled"
eager = pytest.mark.xops_only("numpy", "torch", "jax", "cupy", "strict")
mutable = pytest.mark.xops_only("numpy", "torch", "cupy")
foreign = pytest.mark.xops_only("torch", "jax", "cupy", "strict")


def assert_gives(target, got, expected):
    assert xops.backend_name(got) == target.library
    np.testing.assert_allclose(xops.to_numpy(got), expected, rtol=1e-6, strict=True)


@pytest.mark.parametrize("name", READS_NO_VALUES.split())
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_functions_give_numpys_answer(target, name, dtype):
    x = X.astype(dtype)
    assert_gives(target, getattr(ported, name)(target.array(x)), getattr(legacy, name)(x))


def test_a_0d_array_goes_through_math(target):
    assert_gives(target, ported.rotation(target.array(np.array(0.5))), legacy.rotation(0.5))


def test_using_chooses_the_backend_of_a_call_with_no_array(target):
    with using(target.xp, device=target.device):
        assert_gives(target, ported.rotation(0.5), legacy.rotation(0.5))
        assert_gives(target, ported.spread(X), legacy.spread(X))


@eager
def test_math_raises_pythons_domain_error(target):
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        ported.scaled(target.array(-X))


@eager
def test_types_answer_as_in_numpy(target):
    assert ported.kinds(target.array(X)) == legacy.kinds(X)


@eager
def test_errstate_raises(target):
    assert_gives(target, ported.checked_log(target.array(X - 1)), X * 0)
    assert_gives(target, ported.checked_log(target.array(X)), np.log(X))


def test_random_streams_are_numpys(target):
    assert_gives(target, ported.noisy(target.array(X), 7), legacy.noisy(X, 7))


def test_generators_and_closures_stay_ported(target):
    x = target.array(X)
    for got, expected in zip(ported.chunks(x), legacy.chunks(X), strict=True):
        assert_gives(target, got, expected)
    assert_gives(target, ported.scaler(x)(x), legacy.scaler(X)(X))


def test_a_callback_may_answer_with_the_backends_array(target):
    x = target.array(X)
    assert_gives(target, ported.applies(lambda _: x, x), X.std())
    assert_gives(target, ported.applies(target.xp.sqrt, x), np.sqrt(X).std())


def test_arrays_inside_the_callers_own_objects_are_found(target):
    given = SimpleNamespace(x=target.array(X))
    assert_gives(target, ported.notes_the_spread(given), X.std())
    assert_gives(target, given.spread, X.std())
    assert type(given.x) is type(given.spread) or target.library == "numpy"


def test_what_is_put_in_an_arguments_containers_reaches_the_caller(target):
    x, kept = target.array(X), []
    into = {"all": kept, "x": x}
    ported.collects(x, into)
    assert into["all"] is kept
    assert into["x"] is x
    assert_gives(target, into["mean"], X.mean())
    assert_gives(target, kept[0], X[::-1])


@mutable
def test_writes_reach_the_caller(target):
    whole = target.array(np.stack([X, X], axis=1))
    ported.centre(whole[:, 1])
    assert_gives(target, whole, np.stack([X, X - X.mean()], axis=1))
    ported.first_to_zero(whole[:, 0], whole[:, 1])
    assert whole[0, 0] == 0


@pytest.mark.xops_only("jax", "dask")
def test_a_write_to_an_immutable_argument_is_seen_only_inside(target):
    x = target.array(X)
    assert_gives(target, ported.centred(x), X - X.mean())
    assert_gives(target, x, X)
    with pytest.raises(PortError, match="cannot change"):
        ported.centre(x)


@pytest.mark.xops_only("torch", "cupy")
def test_a_write_to_arguments_that_overlap_raises(target):
    x = target.array(X)
    for other in (x, x[:2]):
        with pytest.raises(PortError, match="overlaps"):
            ported.first_to_zero(x, other)
    assert_gives(target, x, X)


@eager
def test_a_write_to_a_modules_array_reaches_it(target, monkeypatch):
    monkeypatch.setattr(legacy.numbers, "WEIGHTS", np.zeros(3))
    ported.changes_a_constant(target.array(X))
    assert legacy.numbers.WEIGHTS.tolist() == [1, 0, 0]


@foreign
def test_compiled_code_needs_leave(target):
    with pytest.raises(PortError, match=r"numbers\.py:\d+: .*host=True"):
        ported.smoothed(target.array(X))
    assert_gives(target, xops.port(legacy, host=True).smoothed(target.array(X)), legacy.smoothed(X))


@eager
def test_decorators_registries_and_caches_are_followed(target):
    assert_gives(target, ported_state.reduced(target.array(X)), state.reduced(X))


def test_the_originals_variables_are_the_only_state(target, monkeypatch):
    x, calls = target.array(X), state.CALLS
    monkeypatch.setattr(state, "SCALE", 2.0)
    assert_gives(target, ported_state.scale(x), 2 * X)
    assert_gives(target, ported_state.tripled(x), 3 * X)
    assert (calls + 2, 2.0) == (state.CALLS, state.SCALE)
    monkeypatch.setattr(legacy.numbers, "WEIGHTS", np.ones(3))
    legacy.numbers.WEIGHTS[0] = 3
    assert_gives(target, ported.weighted(x), legacy.weighted(X))


@eager
def test_the_original_holds_only_numpys_arrays(target):
    state.CACHE.clear()
    assert_gives(target, ported_state.ramped(target.array(X)), X * [0, 0.5, 1])
    ported_state.remembers(target.array(X))
    assert type(state.CACHE[3]) is type(state.LAST) is np.ndarray
    np.testing.assert_array_equal(state.LAST, 2 * X)


def test_a_closure_shares_its_variables(target):
    counted, count = state.counter()
    counted(X)
    assert_gives(target, xops.port(counted)(target.array(X)), 2 * X)
    assert count() == 2


@eager
def test_the_original_works_in_other_threads(target):
    def run(at):
        return ported.running(target.array(X * at)) if at % 2 else legacy.running(X * at)

    with ThreadPoolExecutor(4) as pool:
        for at, got in enumerate(pool.map(run, range(16))):
            assert xops.backend_name(got) == (target.library if at % 2 else "numpy")
            np.testing.assert_allclose(xops.to_numpy(got), legacy.running(X * at))


def test_methods_take_and_give_the_backends_arrays(target, monkeypatch):
    x = target.array(X)
    monkeypatch.setattr(models.Model, "ddof", 1)
    expected = models.Scaler.of(X)
    for scaler in (ported_models.Scaler().fit(x), ported_models.Scaler.of(x)):
        assert isinstance(scaler, ported_models.Model)
        assert_gives(target, scaler(x), expected(X))
        for name in ("mean", "floor", "variance"):
            assert_gives(target, getattr(scaler, name), getattr(expected, name))
        assert_gives(target, scaler.history[0], X.mean())
    assert [models.Scaler] == models.Model.KINDS


def test_instances_of_the_originals_are_ported_too(target):
    x = target.array(X)
    summary = ported_models.summarised(x)
    assert type(summary) is models.Summary
    assert_gives(target, summary.mean, models.summarised(X).mean)
    assert_gives(target, summary.frame.origin, X[::-1])
    assert_gives(target, ported_models.summarised(X, models.Frame(x)).mean, np.float64(3))
    scaler = models.Scaler()
    xops.port(scaler).fit(x)
    assert_gives(target, scaler.mean, X.mean())


def test_errors_keep_their_class(target):
    with pytest.raises(models.Unfitted):
        ported_models.summarised(target.array(X[:0]))


@foreign
def test_a_subclass_of_ndarray_is_refused(target):
    with pytest.raises(PortError, match="Tagged is a subclass of ndarray"):
        ported_models.tagged(target.array(X))
    with pytest.raises(PortError, match="subclass of ndarray"):
        xops.port(models.Tagged)


def test_the_helpers_take_a_dropin_array(target):
    y = xops.dropin.asarray(target.array(X))[::-1]
    assert xops.namespace(y) is target.xp
    assert_gives(target, xops.move(y, xp=target.xp), X[::-1])
    assert_gives(target, xops.diff(y), np.diff(X[::-1]))
    np.testing.assert_array_equal(xops.to_numpy(y), X[::-1])
