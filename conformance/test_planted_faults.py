"""The suite can fail: each wrong op planted here must be caught by the check meant for it."""

from dataclasses import replace

import numpy as np
import pytest

import xops
from xops._backends import backend_of

from .records import load_records
from .suite import Sample, eager, gradients, transforms
from .suite.target import Target
from .suite.trial import Trial

(FLIP,) = (record for record in load_records(["shape"]) if record.name == "flip")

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


def detached(x):
    return backend_of(x).detach(x)


def where(*arguments):
    return xops.namespace(*arguments).where(*arguments)


WRONG_GRADIENTS = {
    "none": lambda x, scale: detached(x) * scale,
    "to a Python float": lambda x, scale: x * (scale if type(scale) is float else detached(scale)),
    "of second order": lambda x, scale: scale * (2 * x * detached(x) - detached(x) ** 2),
    "at zero": lambda x, scale: where(x == 0, 0.0, x * scale),
    "at a tie": lambda x, scale: where(x == xops.flip(x), detached(x), x)[:2] * scale,
    "at a kink, beside it": lambda x, scale: (
        where(x[..., None] == 0, detached(abs(x)), abs(x)) * scale
    ),
    "on the negative side": lambda x, scale: where(x < 0, detached(x), x) * scale,
    "at an edge": lambda x, scale: where(x < 0, np.nan, where(x == 0, 0.0, x)) * scale,
}


@pytest.mark.xops_only("torch", "jax")
@pytest.mark.parametrize("fault", WRONG_GRADIENTS)
def test_wrong_gradient(target, fault):
    record = replace(
        FLIP,
        samples=lambda data: [Sample(data.positive(5), 1.5)],
        dtypes=["float64"],
        invoke=lambda flip, *arguments: WRONG_GRADIENTS[fault](*arguments),
    )
    with pytest.raises(AssertionError, match="wrong gradient"):
        gradients.check_gradients(Trial(record, target, seed=0))


@pytest.mark.xops_only("jax")
def test_assignment_under_jit(planted):
    with pytest.raises(TypeError, match="immutable"):
        transforms.check_jit(planted(changes_its_input), "float64")
