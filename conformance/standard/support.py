"""What the tests of the standard share."""

import numpy as np
import pytest

import xops

SIGNED = ["int8", "int16", "int32", "int64"]
UNSIGNED = ["uint8", "uint16", "uint32", "uint64"]

repaired_backends = pytest.mark.xops_only("numpy", "torch", "jax")


def assert_same(got, want, rtol=0.0):
    """Same dtype, shape and values as NumPy's `want`. Without `rtol`, zeros' signs count too."""
    if isinstance(want, (tuple, list)):
        for part, wanted in zip(got, want, strict=True):
            assert_same(part, wanted, rtol)
        return
    got, want = xops.to_numpy(got), np.asarray(want)
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    if rtol and want.dtype.kind in "fc":
        np.testing.assert_allclose(got, want, rtol=rtol, atol=rtol)
        return
    for part, wanted in [(got.real, want.real), (got.imag, want.imag)]:
        np.testing.assert_array_equal(part, wanted)
        np.testing.assert_array_equal(np.signbit(part[part == 0]), np.signbit(wanted[part == 0]))


def extremes(dtype):
    """Integers at both ends of a dtype and around its top bit, with a few between."""
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    half = high // 2
    values = {low, low + 1, 0, 1, 2, 3, 7, high // 3, half, half + 1, half + 2, high - 1, high}
    return sorted(values | ({-1, -3} if low else set()))


def wrapped(values, dtype):
    """Python ints of any size, reduced to a dtype as its arithmetic would."""
    return (np.array(values, dtype=object) % 2**64).astype("uint64").astype(dtype)


def outcome(expression, xp, **names):
    """Evaluate a call that is written once, for NumPy and for the namespace under test."""
    return eval(expression, {"xp": xp, "np": np, "nan": np.nan, "inf": np.inf, **names})


def calls(text):
    """Split a block of calls, which semicolons and line ends separate."""
    return text.strip().replace("\n", "; ").split("; ")
