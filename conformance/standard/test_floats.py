"""Special values, as the standard's text gives them, and half precision."""

import itertools
import math
from math import inf, nan

import numpy as np
import pytest

from .support import assert_same, outcome, repaired_backends

pytestmark = [
    repaired_backends,
    pytest.mark.xops_case(op="standard: floats"),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]
each_real = pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
each_complex = pytest.mark.parametrize("dtype", ["complex64", "complex128"])
# Long enough for vector kernels, which treat special values in their own way.
each_length = pytest.mark.parametrize("length", [1, 67])


@each_real
@each_length
def test_floor_divide_with_infinities(xp, array, dtype, length):
    cases = [(inf, 2, inf), (inf, -2, -inf), (-inf, 2, -inf), (1, -inf, -0.0), (-1, inf, -0.0)]
    for a, b, want in [*cases, (1, inf, 0.0), (inf, inf, nan), (-7, 2, -4), (1, 0, inf)]:
        x1, x2 = array([a] * length, dtype), array([b] * length, dtype)
        for pair in [(x1, x2), (x1, float(b)), (float(a), x2)]:
            assert_same(xp.floor_divide(*pair), np.full(length, want, dtype))


@each_real
def test_remainder_is_pythons(xp, array, dtype):
    info = np.finfo(dtype)
    sizes = np.array([0, info.smallest_normal * 3, 0.1, 2, 4, 7, info.max, inf], dtype).tolist()
    pairs = list(itertools.product([*sizes, *(-size for size in sizes), nan], repeat=2))
    want = [a % b if b and math.isfinite(a) else nan for a, b in pairs]
    x1, x2 = (array(side, dtype) for side in zip(*pairs, strict=True))
    assert_same(xp.remainder(x1, x2), np.array(want, dtype))
    assert_same(xp.remainder(array([-0.0, 4], dtype), -2.0), np.array([-0.0, -0.0], dtype))


@each_complex
@each_length
@pytest.mark.parametrize(
    ("name", "z", "want"),
    [
        ("expm1", (-0.0, 0), (0, 0)),
        ("expm1", (inf, 0), (inf, 0)),
        ("expm1", (nan, 0), (nan, 0)),
        ("expm1", (1000, 0), (inf, 0)),
        ("log1p", (inf, nan), (inf, nan)),
        ("log1p", (nan, inf), (inf, nan)),
        ("acos", (0, 0), (math.pi / 2, -0.0)),
        ("acos", (0, -0.0), (math.pi / 2, 0)),
        ("tanh", (inf, 2), (1, 0)),
        ("tanh", (inf, -2), (1, -0.0)),
        ("sign", (0, 0), (0, 0)),
        ("sign", (inf, nan), (nan, nan)),
        ("round", (2.5, inf), (2, inf)),
    ],
)
def test_complex_special_values(xp, array, name, z, want, dtype, length):
    got = getattr(xp, name)(array([complex(*z)] * length, dtype))
    assert_same(got, np.full(length, complex(*want), dtype))


@each_complex
def test_expm1_tends_to_minus_one(xp, array, dtype):
    z = array([complex(-inf, inf), complex(-inf, nan)], dtype)
    assert_same(xp.expm1(z), np.full(2, -1, dtype), rtol=1e-7)


@each_complex
@pytest.mark.parametrize("name", ["add", "subtract"])
def test_complex_parts_stay_apart(xp, array, name, dtype):
    z = np.array([[complex(1, inf), complex(nan, 2)], [3, 4j]], dtype)
    for call in ["f(z.mT, z[0])", "f(3, z)", "f(z[0, 0], z[1, 1])", "f(z[:0], z[0])"]:
        want = outcome(call, np, f=getattr(np, name), z=z)
        assert_same(outcome(call, xp, f=getattr(xp, name), z=array(z)), want)


@each_real
def test_nan_is_last_and_unique(xp, array, dtype):
    x = array([nan, 1, -nan, -inf, inf, 1], dtype)
    ascending = np.array([-inf, 1, 1, inf, nan, nan], dtype)
    assert_same(xp.sort(x), ascending)
    assert_same(xp.sign(x), np.array([nan, 1, nan, -1, 1, 1], dtype))
    for side in ("left", "right"):
        values = np.array([3, nan, inf, 1, -inf], dtype)
        want = np.searchsorted(ascending, values, side=side)
        assert_same(xp.searchsorted(array(ascending), array(values), side=side), want)
    values, indices, inverse, counts = xp.unique_all(x)
    assert_same(values, np.array([-inf, 1, inf, nan, nan], dtype))
    assert_same([indices, inverse], [np.array([3, 1, 4, 0, 2]), np.array([3, 1, 4, 0, 2, 1])])
    assert_same(counts, np.array([1, 2, 1, 1, 1]))


@each_real
@pytest.mark.parametrize("repeats", [1, 40, 200])
@pytest.mark.parametrize("zero", [0.0, -0.0])
def test_the_unique_functions_agree(xp, array, dtype, repeats, zero):
    x = array([[nan, zero, 1, -zero], [-nan, -inf, -zero, 1]] * repeats, dtype)
    values = np.array([-inf, zero, 1] + [nan] * 2 * repeats, dtype)
    counts = np.array([repeats, 3 * repeats, 2 * repeats] + [1] * 2 * repeats)
    inverse = [[[3 + 2 * i, 1, 2, 1], [4 + 2 * i, 0, 1, 2]] for i in range(repeats)]
    assert_same(xp.unique_values(x), values)
    assert_same(xp.unique_counts(x), [values, counts])
    assert_same(xp.unique_inverse(x), [values, np.reshape(inverse, (-1, 4))])
    first = np.array([5, 1, 2, *range(0, 8 * repeats, 4)])
    assert_same(xp.unique_all(x).indices, first)
    assert_same(xp.unique_counts(x[1, 1::2]), [values[0:3:2], np.array([1, 1])])
    assert_same(xp.unique_inverse(x[:0]), [values[:0], np.zeros((0, 4), int)])
    assert_same(xp.unique_counts(x[0, 1]), [values[1:2], np.array([1])])


@each_complex
def test_unique_complex(xp, array, dtype):
    z = np.array([[1 + 2j, 1 + 1j], [0, 1 + 2j]], dtype)
    assert_same(xp.unique_all(array(z)), np.unique_all(z))


@each_real
@pytest.mark.parametrize("name", ["var", "std"])
def test_no_degrees_of_freedom(xp, array, name, dtype):
    function, x = getattr(xp, name), array([[1, 3]], dtype)
    assert_same(function(x, correction=2), np.array(nan, dtype))
    assert_same(function(x, axis=1, correction=2.5, keepdims=True), np.array([[nan]], dtype))
    assert_same(function(x[:0], axis=0), np.array([nan, nan], dtype))
    assert_same(function(x, axis=()), np.zeros((1, 2), dtype))
    assert_same(function(x, correction=1.5), np.array(4 if name == "var" else 2, dtype))


def test_half_precision_accumulates_in_float32(xp, array):
    ones = array(np.ones((4096, 2)), "float16")
    assert_same(xp.sum(ones, axis=0), np.full(2, 4096, "float16"))
    assert_same(xp.cumulative_sum(ones, axis=0)[-1], np.full(2, 4096, "float16"))
    factors = array([[1024], [1024], [2**-10]], "float16")
    assert_same(xp.prod(factors, axis=0), np.array([1024], "float16"))
    assert_same(xp.std(array([-300, 300], "float16")), np.array(300, "float16"))
    assert_same(xp.linalg.inv(array([[4]], "float16")), np.array([[0.25]], "float16"))
    assert_same(xp.fft.fft(array([1, 1], "float16")), np.array([2, 0], "complex64"), rtol=1e-7)


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize(
    "call",
    [
        "xp.clip(x, 0, 1e300)",
        "xp.where(x > 1, x, 1e300)",
        "xp.maximum(x, 1e300)",
        "xp.full_like(x, -1e300)",
        "xp.multiply(x, 2**200)",
        "xp.clip(x, nan, 2)",
    ],
)
def test_scalars_round_to_the_dtype(xp, array, call, dtype):
    x = np.array([1, 2], dtype)
    assert_same(outcome(call, xp, x=array(x)), outcome(call, np, x=x))


def test_a_scalar_beyond_the_default_float(xp, device):
    assert float(xp.asarray(1e300, device=device)) in (1e300, inf)


def test_empty_matrices(xp, array):
    empty = array(np.ones((2, 0, 3)))
    assert_same(xp.linalg.matrix_rank(empty), np.array([0, 0]))
    assert_same(xp.linalg.vector_norm(empty, axis=2, ord=inf), np.zeros((2, 0)))


def test_0d_floats_promote(xp, array):
    assert_same(xp.divide(array([1], "float32"), array(3, "float64")), np.array([1 / 3]))


def test_clip_keeps_the_dtype_and_its_bounds(xp, array):
    low = array([-1000, 0], "int16")
    assert_same(xp.clip(array([-5, -5], "int8"), low), np.array([-5, 0], "int8"))
    assert_same(low, np.array([-1000, 0], "int16"))
    assert_same(xp.clip(array([1, 3], "float32"), array([2.0])), np.array([2, 3], "float32"))


def test_an_index_out_of_range_raises(xp, array, xops_backend):
    if xops_backend == "torch-cuda":
        pytest.skip("a failed assertion on the device would end the process's use of it")
    for function, index in itertools.product([xp.take, xp.take_along_axis], [2, -3]):
        with pytest.raises((IndexError, RuntimeError)):
            function(array([1.0, 2.0]), array([index]))


@pytest.mark.parametrize("last", [1, -1])
def test_many_indices_may_count_from_the_end(xp, array, last):
    taken = xp.take_along_axis(array([1.0, 2.0]), array([0] * 5000 + [last]))
    assert_same(taken, np.array([1.0] * 5000 + [2.0]))


def test_division_by_a_scalar_is_rounded_once(xp, array):
    x = np.append(np.arange(1.0, 200), 1.5e308)
    assert_same(xp.divide(array(x), 49.0), x / 49)
    assert_same(xp.divide(array([1.5e308] * 3), 1.5e308), np.ones(3))
    assert_same(xp.divide(array(x[:9], "float32"), 3), x[:9].astype("float32") / 3)
