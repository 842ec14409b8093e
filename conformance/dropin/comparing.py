"""Running the same NumPy code on NumPy and on `xops.dropin`, and comparing all that it can see."""

import warnings
from contextlib import contextmanager

import numpy as np

import xops
import xops.dropin


@contextmanager
def quietly():
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        yield


def outcome(function, *args):
    with quietly():
        try:
            return function(*args)
        except Exception as error:
            return error


def assert_same(got, expected, where="", *, library=None, strides=True, ulps=64):
    """The same type, dtype, shape, memory order and, to rounding, values."""
    if isinstance(got, Exception) and not isinstance(expected, Exception):
        raise AssertionError(f"{where}: raised {got!r}, where NumPy gives {expected!r}") from got
    if isinstance(expected, Exception):
        kind = next(kind for kind in type(expected).__mro__ if kind.__module__ == "builtins")
        assert isinstance(got, kind), f"{where}: got {got!r}, where NumPy raises {expected!r}"
    elif isinstance(expected, (tuple, list)):
        assert (type(got), len(got)) == (type(expected), len(expected)), f"{where}: {got!r}"
        for at, pair in enumerate(zip(got, expected, strict=True)):
            assert_same(*pair, f"{where}[{at}]", library=library, strides=strides, ulps=ulps)
    elif isinstance(expected, (np.ndarray, np.generic)) and expected.dtype.kind in "biufc":
        assert isinstance(got, np.ndarray) == isinstance(expected, np.ndarray), f"{where}: {got!r}"
        described = (got.dtype, got.shape), (expected.dtype, expected.shape)
        assert described[0] == described[1], f"{where}: {described[0]}, not {described[1]}"
        if strides:
            assert _order(got) == _order(expected), f"{where}: {got.strides}, {expected.strides}"
        if library and isinstance(got, np.ndarray):
            assert xops.backend_name(got) == library, f"{where}: on {xops.backend_name(got)}"
        _assert_close(xops.to_numpy(got), expected, where, ulps)
    elif isinstance(expected, float):
        assert isinstance(got, float), f"{where}: {got!r}"
        _assert_close(np.float64(float(got)), np.float64(expected), where, ulps)
    else:
        assert got.__class__ is type(expected), f"{where}: {got!r}, not {expected!r}"
        assert np.all(got == expected), f"{where}: {got!r}, not {expected!r}"


def _order(x):
    moving = [axis for axis, length in enumerate(x.shape) if length > 1 and x.size]
    return sorted(moving, key=lambda axis: -abs(x.strides[axis]))


def _assert_close(got, expected, where, ulps):
    if expected.dtype.kind in "biu":
        np.testing.assert_array_equal(got, expected, where)
        return
    rtol = ulps * float(np.finfo(expected.dtype).eps) / (16 if expected.dtype == "float16" else 1)
    with quietly():
        got, expected = (np.asarray(x, np.result_type(x, float)) for x in (got, expected))
        scale = np.max(abs(expected), where=np.isfinite(expected), initial=1)
        np.testing.assert_allclose(got, expected, rtol, rtol * scale, err_msg=where)
