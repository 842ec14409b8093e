"""How arguments become arrays: backends, devices, lists, scalars and dtypes."""

import array
import collections
import fractions
import itertools

import numpy as np
import pytest

import xops
from xops._args.literals import round_to
from xops._dtypes import TRAITS, holds_exactly, promote_traits

NUMPY_DTYPES = [name for name in TRAITS if name != "bfloat16"]


def test_arrays_promote_as_in_numpy():
    for names in itertools.product(NUMPY_DTYPES, repeat=3):
        assert promote_traits(*map(TRAITS.get, names)).name == np.result_type(*names).name, names


def test_python_scalars_are_weak():
    for name, scalar in itertools.product(NUMPY_DTYPES, [True, 1, 1.0, 1j]):
        _, converted = xops.promote(np.ones(1, name), scalar)
        assert converted.dtype == np.result_type(name, scalar)


@pytest.mark.parametrize(
    ("other", "expected"),
    [("int8", "bfloat16"), ("int16", "float32"), ("float16", "float32"), ("int64", "float64")],
)
def test_bfloat16_promotes_as_float16_does(other, expected):
    assert promote_traits(TRAITS["bfloat16"], TRAITS[other]).name == expected


def test_exact_casts_are_numpys_safe_ones_less_those_that_round():
    for source, target in itertools.product(NUMPY_DTYPES, repeat=2):
        rounds = source in ("int64", "uint64") and TRAITS[target].is_inexact
        expected = np.can_cast(source, target) and not rounds
        assert holds_exactly(TRAITS[target], TRAITS[source]) == expected, (source, target)


@pytest.mark.parametrize("name", ["float16", "float32"])
def test_rounding_of_python_floats(name):
    rng = np.random.default_rng(0)
    values = rng.standard_normal(3000) * 2.0 ** rng.integers(-160, 140, 3000)
    values = np.concatenate([values, [65519.9, 65520, 2.0**-25, 1 + 2.0**-11, 1 + 3 * 2.0**-24]])
    with np.errstate(over="ignore"):
        expected = values.astype(name).tolist()
    assert [round_to(value, TRAITS[name]) for value in values.tolist()] == expected


@pytest.mark.parametrize(
    "held",
    [
        [1, 3, 6],
        (1, 3, 6),
        collections.deque([1, 3, 6]),
        array.array("q", [1, 3, 6]),
        [np.int64(1), np.int64(3), np.int64(6)],
        [np.int64(1), 3, 6],
    ],
    ids=repr,
)
def test_host_data_lands_on_the_namespaces_backend(xp, held):
    result = xp.diff(held)
    assert xops.namespace(result) is xp
    assert result.dtype == xp.int64
    assert xops.to_numpy(result).tolist() == [2, 3]


def test_other_scalars_and_containers(xp, device):
    x = xp.asarray([1, 2, 4], device=device)
    assert xops.to_numpy(xops.diff(x, prepend=fractions.Fraction(1, 2))).tolist() == [0.5, 1, 2]
    assert xops.to_numpy(xops.diff(x, np.int8(1), prepend=np.int32(0))).tolist() == [1, 1, 2]
    for needles in (range(2, 5), {2, 4}, {2: "a", 4: "b"}.keys()):
        assert xops.to_numpy(xops.isin(x, needles)).tolist() == [False, True, True]


@pytest.mark.parametrize("dtype", ["float32", "f4", np.float32, np.dtype(">f4")], ids=str)
def test_spellings_of_a_dtype(xp, dtype):
    assert xp.logspace(0, 1, 2, dtype=dtype).dtype == xp.float32


@pytest.mark.xops_only("torch")
def test_arrays_in_lists_keep_their_gradients(xp, device):
    x = xp.ones((), device=device).requires_grad_()
    xops.diff([0.0, 3 * x]).sum().backward()
    assert x.grad == 3


@pytest.mark.xops_only("torch")
def test_two_backends_or_devices_are_refused(xp):
    x = xp.ones(2)
    with pytest.raises(TypeError, match="isin: x1 belongs to torch but x2 to numpy"):
        xops.isin(x, [np.ones(2)])
    with pytest.raises(ValueError, match="diff: x is on device cpu but append on meta"):
        xops.diff(x, append=x.to("meta"))
    with pytest.raises(ValueError, match="logspace: torch cannot use device 'nowhere'"):
        xops.logspace(0, 1, like=x, device="nowhere")


def test_matrices_and_cycles_are_refused():
    with pytest.warns(PendingDeprecationWarning), pytest.raises(TypeError, match="matrix"):
        xops.flip(np.matrix([[1, 2]]))
    cycle = []
    cycle.append(cycle)
    with pytest.raises(ValueError, match="nested"):
        xops.flip(cycle)


def test_infer_takes_numpy_constants_beside_specs():
    allowed = np.arange(3)
    spec = xops.Spec((None, 2), "int8")
    assert xops.infer(lambda x: xops.isin(x, allowed), spec) == xops.Spec((None, 2), "bool")
    assert xops.infer(lambda x: xops.isin(allowed, x), spec) == xops.Spec((3,), "bool")


def test_numpy_scalars_among_python_ones_keep_their_values():
    assert xops.isin(np.array([2**53, 2**53 + 1]), [np.int64(2**53 + 1), 0.5]).tolist() == [0, 1]
