"""The backend under test, and the comparison of its results with a reference's."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import xops

from .dtypes import CAPPED
from .references import DEFAULT_FLOAT, Typed, typed

_BFLOAT16_EPS = 2.0**-7
_ERROR_OF_A_TOTAL = 1e-5
# The dtypes whose subnormal numbers are taken for zero. CuPy compiles with `-ftz=true`.
_FLUSHED = {
    "jax": ("float32", "complex64", "float64", "complex128"),
    "cupy": ("float32", "complex64"),
}


@dataclass(frozen=True)
class Target:
    xp: Any
    device: Any
    half: str = "float16"
    """What float16 in a sample or a reference stands for."""
    is_capped: bool = False
    """Whether the device lacks 64-bit types."""
    has_float64: bool = True
    """False for a device that has 64-bit integers, but no such floats."""

    @property
    def library(self):
        return xops.backend_name(self.xp)

    @property
    def compat(self):
        """The library's functions without xops, for preparing inputs."""
        return xops.compat_namespace(self.xp)

    def dtype(self, name):
        if name == DEFAULT_FLOAT:
            return xops.default_dtype(xp=self.xp, device=self.device)
        is_lacking = name in CAPPED and not hasattr(self.xp, name)
        if self.is_capped or is_lacking or (not self.has_float64 and "int" not in name):
            name = CAPPED.get(name, name)
        return getattr(self.xp, self.half if name == "float16" else name)

    def array(self, x):
        """A fresh array of this backend."""
        moved = xops.move(x.copy(), xp=self.xp, device=self.device)
        if not self.has_float64 and x.dtype.itemsize >= 8:
            return self.compat.astype(moved, self.dtype(x.dtype.name))
        if x.dtype == np.float16 and self.half != "float16":
            return self.compat.astype(moved, self.dtype("float16"))
        return moved

    def as_read(self, x):
        """The values as the backend reads them, which may be with zero for a subnormal number."""
        if x.dtype.name not in _FLUSHED.get(self.library, ()):
            return x
        x = x.copy()
        for part in (x.real, x.imag) if x.dtype.kind == "c" else (x,):
            np.multiply(part, 0, out=part, where=abs(part) < np.finfo(x.dtype).tiny)
        return x

    def call(self, record, sample, arrays):
        args, kwargs = sample.with_arrays(arrays)
        if record.creates and self.device is not None:
            kwargs = {"device": self.device, **kwargs}
        return record.call(self.xp, args, kwargs)

    def assert_matches(self, record, sample, result, expected, *, values=True):
        """Compare backend, device, dtype, shape and values, through any nesting of tuples."""
        pairs = list(_paired(result, expected))
        for got, want in pairs:
            if isinstance(want, Typed):
                self._assert_described(got, want)
            else:
                assert (type(got), got) == (type(want), want), f"got {got!r}, expected {want!r}"
        if not values:
            return
        for got, want in pairs:
            if isinstance(want, Typed):
                self._assert_values(record, sample, got, want)

    def _assert_described(self, got, want):
        assert hasattr(got, "dtype"), f"got a {type(got).__name__}, expected an array"
        assert xops.backend_name(got) == self.library, f"wrong backend: got a {type(got)}"
        assert xops.device(got) in (self.device, None), f"wrong device: {xops.device(got)}"
        assert got.dtype == self.dtype(want.dtype), f"wrong dtype: {got.dtype}, not {want.dtype}"
        assert got.shape == want.values.shape, f"wrong shape: {got.shape}, not {want.values.shape}"

    def _assert_values(self, record, sample, result, want):
        got = xops.to_numpy(result)
        wanted = _rounded(want.values, got.dtype)
        if record.canonical:
            got, wanted = (
                record.canonical(x, *sample.args, **sample.kwargs) for x in (got, wanted)
            )
        if got.dtype.kind not in "fc":
            np.testing.assert_array_equal(got, wanted, "wrong values")
            return
        limits = np.finfo(got.dtype)
        is_bfloat16 = want.dtype == "float16" and self.half == "bfloat16"
        if is_bfloat16:
            wanted = _rounded_to_bfloat16(wanted)
        rtol = record.ulps * (_BFLOAT16_EPS if is_bfloat16 else float(limits.eps))
        rtol = max(rtol, min(record.terms * float(limits.eps), _ERROR_OF_A_TOTAL))
        scale = float(limits.tiny)
        if record.cancels:
            inputs = sample.arrays if record.relative_to_inputs else []
            scale = max(scale, *map(_largest_finite, [wanted, *inputs]))
        flushes = self.library == "jax" or got.dtype.name in _FLUSHED.get(self.library, ())
        atol = max(rtol * scale, float(limits.tiny) if flushes else 0)
        with np.errstate(all="ignore"):
            got, wanted = (x.astype(np.result_type(x, np.float64)) for x in (got, wanted))
            np.testing.assert_allclose(got, wanted, rtol, atol, err_msg="wrong values")


def _paired(result, expected):
    if isinstance(expected, (np.ndarray, np.generic)):
        yield result, typed(np.asarray(expected), expected.dtype)
    elif isinstance(expected, (tuple, list)) and not isinstance(expected, Typed):
        assert isinstance(result, (tuple, list)), f"got a {type(result).__name__}, not a sequence"
        assert len(result) == len(expected), f"got {len(result)} results, not {len(expected)}"
        for got, want in zip(result, expected, strict=True):
            yield from _paired(got, want)
    else:
        yield result, expected


def _rounded(values, dtype):
    if values.dtype == object and dtype.kind in "fc":
        numbers = [complex(v) if dtype.kind == "c" else _as_float(v) for v in values.flat]
        values = np.array(numbers).reshape(values.shape)
    with np.errstate(over="ignore"):
        return values.astype(dtype)


def _as_float(number):
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _rounded_to_bfloat16(float32s):
    fractions, exponents = np.frexp(float32s)
    with np.errstate(over="ignore"):
        return np.ldexp(np.rint(fractions * 256) / 256, exponents)


def _largest_finite(x):
    with np.errstate(over="ignore"):
        magnitudes = np.abs(x.astype(np.complex128))
    return float(magnitudes.max(initial=0, where=np.isfinite(magnitudes)))
