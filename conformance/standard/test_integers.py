"""Every function on the whole range of every integer dtype, against Python's ints and NumPy."""

import itertools
import operator

import numpy as np
import pytest

from .support import (
    SIGNED,
    UNSIGNED,
    assert_same,
    calls,
    extremes,
    outcome,
    repaired_backends,
    wrapped,
)

pytestmark = [repaired_backends, pytest.mark.xops_case(op="standard: integers")]
each_dtype = pytest.mark.parametrize("dtype", SIGNED + UNSIGNED)

ARITHMETIC = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "pow": lambda a, b: pow(a, b, 2**64),
    "maximum": max,
    "minimum": min,
    "bitwise_and": operator.and_,
    "bitwise_or": operator.or_,
    "bitwise_xor": operator.xor,
    "bitwise_left_shift": lambda a, b: a << min(b, 64),
    "bitwise_right_shift": lambda a, b: a >> min(b, 64),
}
COMPARISONS = {
    "equal": operator.eq,
    "not_equal": operator.ne,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
}


def is_defined(name, a, b):
    if name in ("floor_divide", "remainder"):
        return b != 0 and (b != -1 or a > -128)
    return b >= 0 or not (name == "pow" or name.endswith("shift"))


@each_dtype
@pytest.mark.parametrize("name", ARITHMETIC)
def test_arithmetic(xp, array, name, dtype):
    function, exact = getattr(xp, name), ARITHMETIC[name]
    pairs = [p for p in itertools.product(extremes(dtype), repeat=2) if is_defined(name, *p)]
    x1, x2 = (array(side, dtype) for side in zip(*pairs, strict=True))
    assert_same(function(x1, x2), wrapped([exact(a, b) for a, b in pairs], dtype))
    for a, b in pairs[::23]:
        assert_same(function(array([a], dtype), b), wrapped([exact(a, b)], dtype))
        assert_same(function(a, array([b], dtype)), wrapped([exact(a, b)], dtype))


@each_dtype
@pytest.mark.parametrize("name", COMPARISONS)
def test_comparisons_are_exact(xp, array, name, dtype):
    function, exact, left = getattr(xp, name), COMPARISONS[name], extremes(dtype)
    column = array(left, dtype)[:, None]
    for other in (dtype, "int64", "uint64"):
        want = [[exact(a, b) for b in extremes(other)] for a in left]
        assert_same(function(column, array(extremes(other), other)), np.array(want))
    for b in (left[0] - 1, left[0], left[-1], left[-1] + 1, 2**70):
        assert_same(function(column, b), np.array([[exact(a, b)] for a in left]))
        assert_same(function(b, column), np.array([[exact(b, a)] for a in left]))


CALLS = """
xp.abs(x); xp.negative(x); xp.square(x); xp.sign(x); xp.signbit(x); xp.bitwise_invert(x); xp.ceil(x)
xp.floor(x); xp.trunc(x); xp.round(x); xp.isnan(x); xp.isfinite(x); xp.imag(x); xp.logical_not(x)
xp.logical_and(x, x[0]); xp.logical_or(x, False); xp.logical_xor(x, x[0]); xp.clip(x, 2, top - 1)
xp.clip(x, x[0], None); xp.clip(x, 1, x[1]); xp.clip(x, -(2**70), 2**70); xp.sum(x)
xp.sum(x, axis=()); xp.sum(x, axis=0, dtype=x.dtype); xp.sum(x, dtype=xp.uint16); xp.prod(x, axis=0)
xp.prod(x, axis=(0, 1), keepdims=True); xp.sum(x[:0], axis=0); xp.prod(x[0, 0])
xp.cumulative_sum(x, axis=1, include_initial=True); xp.cumulative_prod(x, axis=0, dtype=x.dtype)
xp.max(x); xp.min(x, axis=1, keepdims=True); xp.max(x, axis=()); xp.max(x[0, 0], keepdims=True)
xp.argmax(x, axis=1); xp.argmin(x, keepdims=True); xp.all(x, axis=0); xp.any(x, axis=())
xp.count_nonzero(x, axis=0); xp.count_nonzero(x, axis=1, keepdims=True); xp.nonzero(x); xp.sort(x)
xp.argsort(x, axis=0, stable=True); xp.searchsorted(xp.sort(x[0]), x, side="right")
xp.unique_all(x); xp.unique_counts(x); xp.unique_inverse(x); xp.sort(xp.unique_values(x))
xp.where(xp.less(x, 3), x, x[0]); xp.where(xp.less(x, 3), top, x); xp.concat([x, x], axis=1)
xp.stack([x, x]); xp.roll(x, 1, axis=(0, 1)); xp.roll(x[:0], 2); xp.tril(x); xp.triu(x, k=1)
xp.repeat(x, 2); xp.tile(x, (2, 1)); xp.take(x[0], i); xp.take(x, i, axis=1); xp.flip(x)
xp.take_along_axis(x, i[None, :], axis=1); xp.diff(x); xp.full_like(x, top)
xp.full((2,), top, dtype=x.dtype, device=x.device); xp.eye(2, dtype=x.dtype, device=x.device)
xp.matmul(x, x.mT); xp.matmul(x[0], x[1]); xp.vecdot(x, x[0]); xp.tensordot(x, x)
xp.tensordot(x, x, axes=((0,), (0,))); xp.linalg.outer(x[0], x[1]); xp.linalg.trace(x)
xp.linalg.cross(x[:, :3], x[:, 1:]); xp.linalg.matrix_power(x[:, :3], 5)
"""


@pytest.mark.parametrize("dtype", ["int8", "int64", *UNSIGNED])
@pytest.mark.parametrize("call", calls(CALLS))
def test_against_numpy(xp, array, call, dtype):
    values = extremes(dtype)
    x = np.random.default_rng(0).permutation(np.array(values[:6] + values[-6:], dtype))
    x, i = x.reshape(3, 4), np.array([-1, 0, 2, -4], "int8")
    with np.errstate(all="ignore"):
        want = outcome(call, np, x=x, i=i, top=values[-1])
    assert_same(outcome(call, xp, x=array(x), i=array(i), top=values[-1]), want)


@each_dtype
def test_promotion_counts_0d_arrays(xp, array, dtype):
    for other in SIGNED + UNSIGNED:
        x1, x2 = np.array(100, dtype), np.array([100], other)
        assert_same(xp.add(array(x1), array(x2)), x1 + x2)
        assert_same(xp.where(array([True]), array(x1), array(x2)), np.where([True], x1, x2))
        assert_same(xp.concat([array(x1)[None], array(x2)]), np.concat([x1[None], x2]))
        assert xp.result_type(array(x1), other) == getattr(xp, (x1 + x2).dtype.name)
        assert xp.can_cast(dtype, other) == np.can_cast(dtype, other)


@each_dtype
def test_a_scalar_out_of_range_is_refused(xp, array, dtype):
    with pytest.raises(OverflowError):
        xp.add(array([1], dtype), extremes(dtype)[-1] + 1)
    with pytest.raises(OverflowError):
        xp.where(array([True]), array([1], dtype), extremes(dtype)[-1] + 1)


@each_dtype
def test_arange_reaches_the_top(xp, device, dtype):
    top = extremes(dtype)[-1]
    for ends in [(top - 5, top + 1, 2), (top, top - 4, -1), (5, 1, 1)]:
        assert_same(xp.arange(*ends, dtype=dtype, device=device), np.array(range(*ends), dtype))


@each_dtype
def test_counts_and_indices_may_have_any_integer_dtype(xp, array, dtype):
    x = array([5.0, 6.0])
    assert_same(xp.repeat(x, array([0, 2], dtype)), np.array([6.0, 6.0]))
    assert_same(xp.take(x, array([1], dtype)), np.array([6.0]))
    assert_same(xp.take_along_axis(x, array([1], dtype)), np.array([6.0]))


@each_dtype
def test_round_to_tens(xp, array, dtype):
    values = [
        v for v in [-25, -15, -14, 0, 5, 15, 16, 25, *extremes(dtype)] if v >= 0 or dtype in SIGNED
    ]
    assert_same(xp.round(array(values, dtype), -1), wrapped([round(v, -1) for v in values], dtype))


BOOL_CALLS = """
xp.abs(x); xp.floor(x); xp.square(x); xp.add(x, x); xp.add(x, 1); xp.pow(x, x); xp.max(x)
xp.argmax(x); xp.sort(x); xp.searchsorted(xp.sort(x[0]), x); xp.clip(x, x[0], None); xp.sum(x)
xp.matmul(x, x); xp.vecdot(x, x); xp.tensordot(x, x); xp.cumulative_sum(x, axis=0)
"""


@pytest.mark.parametrize("call", calls(BOOL_CALLS))
def test_bools(xp, array, call):
    x = np.array([[False, True], [True, True]])
    assert_same(outcome(call, xp, x=array(x)), outcome(call, np, x=x))


def test_the_namespace_lists_every_standard_dtype(xp, device):
    info = xp.__array_namespace_info__()
    assert set(info.dtypes(device=device, kind="integral")) == {*SIGNED, *UNSIGNED}
    assert set(info.dtypes(device=device, kind="real floating")) == {"float32", "float64"}
