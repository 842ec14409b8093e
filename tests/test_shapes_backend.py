"""The shape rules of the standard's functions and of indexing, against NumPy on real arrays."""

import inspect
import itertools
import operator
from functools import partial

import numpy as np
import pytest

import xops.numpy
from xops import Spec, _standard, infer
from xops._standard import fft, linalg

SHAPES = [(), (0,), (1,), (3,), (2, 3), (3, 3), (3, 1), (0, 3), (2, 3, 3)]
ERRORS = (ArithmeticError, IndexError, TypeError, ValueError)

pytestmark = pytest.mark.filterwarnings("ignore")

# Beside the bare call with one array and with two, these are tried after one array.
OPTIONS = {
    "all any argmax argmin count_nonzero max mean min prod std sum var linalg.vector_norm": [
        {"axis": -1},
        {"axis": (0, 1), "keepdims": True},
    ],
    "cumulative_prod cumulative_sum": [{"axis": 1, "include_initial": True}],
    "argsort concat expand_dims sort squeeze stack unstack": [{"axis": 0}, {"axis": -2}],
    "astype asarray ones_like": [{"dtype": "int8"}],
    "broadcast_to reshape": [{"shape": shape} for shape in [(2, 3), (-1, 3), (-1, 0), (-1, -1)]],
    "moveaxis": [{"source": 0, "destination": -1}, {"source": (0, 1), "destination": (2, 0)}],
    "repeat": [{"repeats": 2}, {"repeats": [1, 0, 4], "axis": -1}, {"repeats": [1, -1, 1]}],
    "roll": [{"shift": 1, "axis": 1}],
    "tile": [{"reps": (2, 1)}],
    "take take_along_axis": [{"indices": [[0, 2]], "axis": 1}, {"indices": [-3], "axis": 0}],
    "linalg.diagonal linalg.trace": [{"offset": 1}, {"offset": -2}],
    "linalg.matrix_power": [{"n": 3}],
    "linalg.matrix_norm": [{"keepdims": True}],
    "linalg.qr": [{"mode": "complete"}],
    "linalg.svd": [{"full_matrices": False}],
    "fft.fft fft.rfft fft.irfft fft.hfft fft.ihfft": [{"n": 5, "axis": 0}, {"n": 0}],
    "fft.fftn fft.rfftn fft.irfftn": [{"s": (4, 5), "axes": (1, 0)}],
}
OPTIONS = {name: options for names, options in OPTIONS.items() for name in names.split()}

TAKE_NO_ARRAY = """
    arange broadcast_shapes can_cast empty eye fft.fftfreq fft.rfftfreq finfo full iinfo isdtype
    ones result_type zeros __array_namespace_info__
"""
NEED_FULL_RANK = ("linalg.cholesky", "linalg.inv", "linalg.solve")
NAMES = [
    prefix + name
    for prefix, module in [("", _standard), ("linalg.", linalg), ("fft.", fft)]
    for name in module.__all__
    if prefix + name not in TAKE_NO_ARRAY.split()
]


def sample(shape, dtype):
    """Integers are valid as indices, and square floats as a positive definite matrix."""
    if dtype == "float32" and len(shape) > 1 and shape[-1] == shape[-2]:
        return np.broadcast_to(np.eye(shape[-1], dtype=dtype), shape)
    return np.zeros(shape, dtype)


def outline(result):
    if isinstance(result, (tuple, list)):
        return [part for item in result for part in outline(item)]
    return [(result.shape, result.dtype)]


def assert_covers(inferred, real, exact):
    assert len(outline(inferred)) == len(outline(real))
    for (sizes, dtype), (shape, real_dtype) in zip(outline(inferred), outline(real), strict=True):
        assert dtype == real_dtype
        assert all(a == b or (a is None and not exact) for a, b in zip(sizes, shape, strict=True))


def assert_inferred(f, *arrays, exact=True):
    """Compare one call, and say whether it was a valid one."""
    specs = [Spec(x.shape, x.dtype) for x in arrays]
    try:
        real = f(*arrays)
    except ERRORS as error:
        with pytest.raises(next(kind for kind in ERRORS if isinstance(error, kind))):
            infer(f, *specs)
        return False
    assert_covers(infer(f, *specs), real, exact)
    return True


@pytest.mark.parametrize("name", NAMES)
def test_standard_function(name):
    def call(*arrays, **options):
        return operator.attrgetter(name)(xops.namespace(*arrays))(*arrays, **options)

    exact = not name.startswith(("nonzero", "unique", "where", "repeat"))
    parameters = list(inspect.signature(operator.attrgetter(name)(xops.numpy)).parameters)[:2]
    takes_two = parameters[-1] in ("x2", "v", "indices", "stop", "fill_value", "x1", "min")
    valid = 0
    for dtype in ("float32",) if name in NEED_FULL_RANK else ("float32", "int16"):
        for shape, options in itertools.product(SHAPES, [{}, *OPTIONS.get(name, [])]):
            valid += assert_inferred(partial(call, **options), sample(shape, dtype), exact=exact)
        for shapes in itertools.product(SHAPES, SHAPES) if takes_two else ():
            valid += assert_inferred(call, *(sample(shape, dtype) for shape in shapes), exact=exact)
    assert valid


@pytest.mark.parametrize(
    "f",
    [
        lambda xp: xp.arange(2, 9000, 7),
        lambda xp: xp.arange(0.5, -3000, -0.3, "float32"),
        lambda xp: xp.arange(3, 1),
        lambda xp: xp.linspace(0, 1j, 2000),
        lambda xp: xp.eye(40, 50, dtype=bool),
        lambda xp: (xp.empty(3), xp.zeros((2000, 1), "int8"), xp.ones(()), xp.full((2000,), True)),
        lambda xp: (xp.fft.fftfreq(5), xp.fft.rfftfreq(5, dtype="float32")),
        lambda xp: xp.meshgrid(xp.ones(40), xp.ones(50), xp.ones(2)),
        lambda xp: xp.ones(2, xp.result_type(xp.ones(2000, "int8"), xp.uint8, 1)),
    ],
)
def test_creation(f):
    assert_covers(infer(f, xops.numpy), f(xops.numpy), exact=True)


PARTS = [
    *(0, -3, None, ..., True, slice(None), slice(1, 9, 2), slice(None, None, -2), slice(-1, 2)),
    *(slice(2, 1), [], [0, 1], [[1], [0], [1]], [True, False, True], np.eye(2, 3, dtype=bool), 0.5),
]


def test_indexing():
    x, valid = np.zeros((2, 3, 3), "int8"), 0
    for key in itertools.product(PARTS, repeat=3):
        if assert_inferred(operator.itemgetter(key), x):
            valid += 1
            assert_covers(infer(operator.itemgetter(key), Spec([None] * 3, "int8")), x[key], False)
    assert valid > 1000


@pytest.mark.parametrize("name", ["add", "truediv", "matmul", "and_", "lt", "iadd", "itruediv"])
def test_operators(name):
    f = getattr(operator, name)
    for shapes in itertools.product(SHAPES[2:6], repeat=2):
        assert_inferred(f, *map(np.ones, shapes))
    for dtypes in itertools.product(["bool", "int8", "float32"], repeat=2):
        assert_inferred(f, *(np.ones(3, dtype) for dtype in dtypes))
    assert_inferred(lambda x: f(2.5, x), np.ones(3, "float16"))
    assert_inferred(lambda x: f(x, 300), np.ones(3, "int8"))
