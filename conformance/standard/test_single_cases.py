"""Single cases in which a backend's own function, or array-api-compat's, gives another answer."""

import numpy as np
import pytest

from .support import assert_same, outcome, repaired_backends

pytestmark = [repaired_backends, pytest.mark.xops_case(op="standard: single cases")]

CASES = [
    ("xp.add(A([65535], 'uint16'), A([1], 'int8'))", "A([65536], 'int32')"),
    ("xp.clip(A([0, 7, 2**32-1], 'uint32'), 1, 2**31)", "A([1, 7, 2**31], 'uint32')"),
    ("xp.cumulative_sum(A([2**32-1, 1], 'uint32'))", "A([2**32-1, 2**32], 'uint64')"),
    ("xp.linalg.trace(A(np.arange(18).reshape(2, 3, 3), 'int64'))", "A([12, 39], 'int64')"),
    ("xp.max(A([1, 2**63, 5], 'uint64'))", "A(2**63, 'uint64')"),
    (
        "xp.signbit(xp.remainder(A([-0.0, 0.0], 'float64'), A([2, -2], 'float64')))",
        "A([False, True], 'bool')",
    ),
    (
        "xp.searchsorted(A([1, 2, nan, nan], 'float64'), A([3, nan], 'float64'))",
        "A([2, 2], 'int64')",
    ),
    ("xp.sign(A([nan, -2], 'float64'))", "A([nan, -1], 'float64')"),
    ("xp.sort(A([nan, 1, -nan, -inf, inf], 'float64'))", "A([-inf, 1, inf, nan, nan], 'float64')"),
    ("xp.var(A([1, 3], 'float64'), correction=2)", "A(nan, 'float64')"),
    ("xp.sum([[1, 2], [3, 4]], 0)", "A([4, 6], 'int64')"),
]


@pytest.mark.parametrize(("call", "want"), CASES, ids=[call for call, _ in CASES])
def test_case(xp, array, call, want):
    assert_same(outcome(call, xp, A=array), outcome(want, np, A=np.array))


def test_cross_refuses_2_vectors(xp, array):
    with pytest.raises(ValueError, match="length 3"):
        xp.linalg.cross(array([1.0, 2.0]), array([3.0, 4.0]))


@pytest.mark.parametrize(("value", "dtype"), [(300, "int8"), (-1, "uint8")])
def test_a_fill_value_is_never_wrapped(xp, array, value, dtype):
    with pytest.raises(OverflowError):
        xp.full((1,), value, dtype)
    with pytest.raises(OverflowError):
        xp.full_like(array([1], dtype), value)
