"""The suite can fail: each wrong op planted here must be caught by the check meant for it."""

from dataclasses import replace

import numpy as np
import pytest

import xops

from .records import load_records
from .suite import Sample, eager, transforms
from .suite.target import Target
from .suite.trial import Trial

(FLIP,) = (record for record in load_records(["core"]) if record.name == "flip")

pytestmark = pytest.mark.xops_case(op="(planted faults)")


@pytest.fixture
def planted(xp, device):
    """Makes a trial of `flip` in which a wrong function, given the right one, is called."""

    def plant(wrong):
        record = replace(FLIP, samples=lambda data: [Sample(data.plain(5))], invoke=wrong)
        return Trial(record, Target(xp, device), seed=0)

    return plant


def changes_its_input(flip, x):
    result = xops.namespace(x).asarray(flip(x), copy=True)
    x[0] += 1
    return result


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        (lambda flip, x: flip(x) + 1, "wrong values"),
        (lambda flip, x: xops.namespace(x).roll(flip(x), 1), "wrong values"),
        (lambda flip, x: flip(x)[1:], "wrong shape"),
        (lambda flip, x: xops.namespace(x).astype(flip(x), "int32"), "wrong dtype"),
    ],
    ids=["value off by one", "position off by one", "length off by one", "dtype"],
)
def test_wrong_results(planted, wrong, complaint):
    eager.check_values(planted(lambda flip, x: flip(x)), "int64")
    with pytest.raises(AssertionError, match=complaint):
        eager.check_values(planted(wrong), "int64")


def test_error_in_the_last_place(planted, xp):
    with pytest.raises(AssertionError, match="wrong values"):
        eager.check_values(planted(lambda flip, x: xp.nextafter(flip(x), 99.0)), "float64")


@pytest.mark.xops_only("numpy", "torch", "strict")
def test_changed_input(planted):
    with pytest.raises(AssertionError, match="an input was changed"):
        eager.check_values(planted(changes_its_input), "int64")


@pytest.mark.xops_only("torch", "strict")
def test_wrong_backend(planted):
    with pytest.raises(AssertionError, match="wrong backend"):
        eager.check_values(planted(lambda flip, x: xops.to_numpy(flip(x))), "int64")


@pytest.mark.xops_only("numpy")
def test_misread_layout(planted, tmp_path):
    def assumes_native_bytes(flip, x):
        return flip(np.asarray(x).view(np.asarray(x).dtype.name))

    with pytest.raises(AssertionError, match="wrong values"):
        eager.check_layouts(planted(assumes_native_bytes), tmp_path)


def test_missing_error(planted):
    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        eager.check_errors(planted(lambda flip, x, axis=None: flip(x)))


@pytest.mark.xops_only("torch-cpu")
def test_wrong_device(planted, xp):
    with pytest.raises(AssertionError, match="wrong device"):
        transforms.check_meta(planted(lambda flip, x: xp.zeros(x.shape, x.dtype)))
    with pytest.raises(AssertionError, match="wrong device"):
        transforms.check_meta(planted(lambda flip, x: x.gather(0, xp.arange(4, -1, -1))))


@pytest.mark.xops_only("torch-cpu")
@pytest.mark.parametrize("check", [transforms.check_meta, transforms.check_vmap])
def test_reading_a_value(planted, check):
    with pytest.raises(RuntimeError):
        check(planted(lambda flip, x: flip(x) if x[0] < 99 else x))


@pytest.mark.xops_only("torch")
def test_wrong_gradient(planted):
    with pytest.raises(RuntimeError, match="Jacobian mismatch"):
        transforms.check_gradients(planted(lambda flip, x: flip(x).detach() + 0 * x))


@pytest.mark.xops_only("jax")
def test_assignment_under_jit(planted):
    with pytest.raises(TypeError, match="immutable"):
        transforms.check_jit(planted(changes_its_input), "float64")
