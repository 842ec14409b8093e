"""`Spec` and `infer` as users meet them. conformance/test_infer.py covers every op."""

import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import xops
import xops.numpy
from xops import Spec, infer

HUGE = 10**6


def f32(*shape):
    return Spec(shape, "float32")


def test_a_spec_is_a_value():
    spec = Spec([np.int64(2), None], np.float32)
    assert (spec.shape, spec.ndim, spec.dtype) == ((2, None), 2, np.float32)
    assert {spec, f32(2, None), pickle.loads(pickle.dumps(spec)), eval(repr(spec))} == {spec}
    assert spec != f32(2, 3)
    assert Spec(3, int) == Spec((3,), "int64")


@pytest.mark.parametrize(
    ("shape", "dtype", "error"),
    [
        ((-1,), "int8", ValueError),
        ((2.0,), "int8", TypeError),
        ((True,), "int8", TypeError),
        (None, "int8", TypeError),
        ("ab", "int8", TypeError),
        ((2,), None, TypeError),
        ((2,), str, TypeError),
        ((2,), "bfloat16", TypeError),
    ],
)
def test_bad_specs(shape, dtype, error):
    with pytest.raises(error, match="Spec"):
        Spec(shape, dtype)


@pytest.mark.parametrize(
    ("op", "args", "options", "expected"),
    [
        (xops.diff, [f32(None, 5)], {"n": 2}, f32(None, 3)),
        (xops.diff, [f32(None, 5)], {"axis": 0, "n": 3}, f32(None, 5)),
        (xops.diff, [f32(None, 5)], {"prepend": 0, "append": f32(4, 2)}, f32(4, 7)),
        (xops.diff, [f32(2, 5)], {"append": f32(2, None)}, f32(2, None)),
        (xops.diff, [f32(None, 2)], {"n": 9}, f32(None, 0)),
        (xops.diff, [f32(None)], {"n": 10**9}, f32(None)),
        (xops.isin, [f32(None, 3), Spec((None, 2), "int64")], {}, Spec((None, 3), bool)),
        (xops.isin, [f32(None), [1, 2.5]], {"invert": True}, Spec((None,), bool)),
        (xops.isin, [[1, 2], f32(None)], {}, Spec((2,), bool)),
        (xops.flip, [f32(None, 3)], {"axis": 0}, f32(None, 3)),
        (xops.diagonal, [f32(3, 4, None)], {"offset": 2}, f32(None, 2)),
        (xops.diagonal, [f32(None, 4, 2)], {"offset": -1}, f32(2, None)),
        (xops.diagonal, [f32(None, 4)], {"offset": 4}, f32(0)),
        (xops.logspace, [f32(None), 2, 7], {"axis": -1}, f32(None, 7)),
        (xops.logspace, [f32(None, 1), f32(3)], {"dtype": int}, Spec((50, None, 3), int)),
        (xops.logspace, [0, 1, 5], {"like": f32(None)}, Spec((5,), float)),
    ],
)
def test_core_ops_take_unknown_sizes(op, args, options, expected):
    assert infer(op, *args, **options) == expected


def test_unknown_sizes_hide_no_certain_error():
    with pytest.raises(ValueError, match="diff: append"):
        infer(xops.diff, f32(2, None), append=f32(3, None))
    with pytest.raises(ValueError, match="logspace: these shapes do not broadcast"):
        infer(xops.logspace, f32(None, 2), f32(3))
    with pytest.raises(np.exceptions.AxisError, match="flip"):
        infer(xops.flip, f32(None), 1)


def test_a_users_function():
    def summary(x, weights, *, scale):
        xp = xops.namespace(x, weights)
        centred = (x - xp.mean(x, axis=0)) * scale
        centred += np.ones(x.shape[1])
        return {"scores": centred @ weights[0].T, "kept": (x[x[:, 0] > 0, ::2], x.ndim)}

    result = infer(summary, f32(None, 5), [Spec((3, 5), float)], scale=2)
    assert result == {"scores": Spec((None, 3), float), "kept": (f32(None, 3), 2)}


def test_computed_indices_and_assignment():
    def extremes(x):
        xp = xops.namespace(x)
        ends = xp.zeros((2, 3), dtype=x.dtype)
        ends[:, 0] = x[[xp.argmin(x), xp.argmax(x)]]
        return ends[ends > 0]

    assert infer(extremes, f32(9)) == f32(None)


def test_sizes_that_depend_on_values_are_unknown():
    assert infer(xops.unique, f32(4, 5)) == f32(None)
    assert infer(xops.unique, f32(4, 5), size=3) == f32(3)
    assert infer(xops.argwhere, f32(4, 5)) == Spec((None, 2), int)
    assert infer(xops.bincount, Spec(9, int)) == Spec((None,), int)
    assert infer(lambda x: xops.diff(xops.unique(x)), f32(9)) == f32(None)


def test_results_keep_their_fields():
    assert infer(xops.topk, f32(4, 5), 2).indices == Spec((4, 2), int)


@pytest.mark.parametrize("given", [list, np.asarray])
def test_values_that_are_given_count(given):
    assert infer(xops.numpy.repeat, f32(2), given([3, 4])) == f32(7)
    assert infer(xops.compress, given([True, False, True]), f32(3, 2), axis=0) == f32(2, 2)
    with pytest.raises(IndexError, match="7"):
        infer(xops.numpy.take, f32(3), given([7]))


@pytest.mark.parametrize("read", [bool, float, np.asarray, xops.to_numpy])
def test_values_cannot_be_read(read):
    with pytest.raises(TypeError, match="values"):
        infer(read, f32())


def test_a_step_that_needs_an_unknown_size_is_explained():
    with pytest.raises(TypeError, match="size that is unknown"):
        infer(lambda x: x[: x.shape[0] // 2], f32(None))


@pytest.mark.parametrize(
    ("call", "shape"),
    [
        (lambda: infer(xops.median, f32(HUGE, HUGE), axis=0), (HUGE,)),
        (lambda: infer(xops.logspace, 0, 1, HUGE**2), (HUGE**2,)),
        (lambda: infer(xops.logspace, 0, 1, HUGE, xp=np), (HUGE,)),
        (lambda: infer(xops.logspace, 0, 1, HUGE, like=f32()), (HUGE,)),
        (lambda: infer(lambda x: xops.logspace(0, 1, HUGE, like=x), f32()), (HUGE,)),
        (lambda: xops.logspace(0, 1, HUGE, like=f32()), (HUGE,)),
        (lambda: infer(lambda x: xops.namespace(x).eye(HUGE), f32()), (HUGE, HUGE)),
        (lambda: infer(xops.numpy.tile, [1, 2], HUGE), (2 * HUGE,)),
    ],
)
def test_nothing_is_allocated(call, shape):
    call()  # imports
    tracemalloc.start()
    try:
        result, peak = call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.shape == shape
    assert peak < HUGE / 4


def test_other_backends_arrays_stand_for_their_specs():
    torch = pytest.importorskip("torch")
    assert Spec(torch.Size([2]), torch.float32) == f32(2)
    assert infer(xops.diff, torch.ones(3), append=f32(2)) == f32(4)


def test_pytorch_is_not_needed():
    code = (
        "import sys, xops; xops.infer(xops.flip, xops.Spec(2, int)); exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("offset", [2**70, -(2**31)])
def test_a_far_diagonal_of_unknown_sizes(offset):
    assert infer(xops.diagonal, Spec((None, None), "int8"), offset) == Spec((None,), "int8")
