"""Ops that one call of NumPy or the core answers as their bodies do, twice as fast."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._host import core, fused
from ..._types import Array
from ..natives import elementwise, is_axis, native, unless_refused


def _dtypes(codes: str) -> set[np.dtype[Any]]:
    return {np.dtype(code) for code in codes}


_FLOATS, _COMPLEX, _INTEGERS = _dtypes("fd"), _dtypes("FD"), _dtypes("bBhHiIlLqQ")
_BOOL = _dtypes("?")
# The bodies are silent on division by zero and the like, so these are too.
_quiet = np.errstate(all="ignore")


@np.errstate(all="ignore", over="raise")
def _around(a: Array, decimals: int) -> Array:
    return a.round(decimals)


def _is_countable(x: Array, /, *, minlength: Any = 0) -> bool:
    """Near 2**63, NumPy writes outside its result."""
    return bool(x.ndim == 1 and x.size and type(minlength) is int and x.max() < 2**40)


def _is_exponent(x1: Array, x2: Any, /) -> bool:
    if type(x2) is int:
        return abs(x2) < 2**31
    return type(x2) is np.ndarray and x2.shape == x1.shape and x2.dtype in _dtypes("bhil")


def _fused(function: Callable[..., Any]) -> Callable[..., Any]:
    parameters = inspect.signature(function).parameters.values()
    positional = [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY]
    required = {p.name for p in parameters if p.default is p.empty}
    keywords = {p.name for p in parameters if p.kind is not p.POSITIONAL_ONLY}

    def takes(*args: Any, **options: Any) -> bool:
        given = {*positional[: len(args)], *options}
        is_bound = len(given) == len(args) + len(options) and keywords.issuperset(options)
        return core.is_on() and is_bound and required <= given

    return native(function, _FLOATS, takes)


FUSED = {name: _fused(function) for name, function in fused.OPS.items() if core.compiled}

NATIVES = {
    **FUSED,
    # Greater powers of ten are not exact.
    "around": native(
        unless_refused(_around, FloatingPointError),
        _FLOATS,
        lambda a, decimals: type(decimals) is int and abs(decimals) <= 22,
    ),
    "bincount": native(
        unless_refused(np.bincount, MemoryError, ValueError), _dtypes("l"), _is_countable
    ),
    "bitwise_count": elementwise(np.bitwise_count, _INTEGERS),
    "cbrt": elementwise(np.cbrt, _FLOATS),
    "divmod": elementwise(_quiet(np.divmod), _FLOATS | _INTEGERS, 2),
    "exp2": elementwise(_quiet(np.exp2), _FLOATS),
    "fmax": elementwise(np.fmax, _FLOATS | _COMPLEX, 2),
    "fmin": elementwise(np.fmin, _FLOATS | _COMPLEX, 2),
    "fmod": elementwise(_quiet(np.fmod), _FLOATS | _INTEGERS, 2),
    "frexp": elementwise(np.frexp, _FLOATS),
    "ldexp": native(_quiet(np.ldexp), _FLOATS, _is_exponent),
    "packbits": native(
        np.packbits, _BOOL | _INTEGERS, lambda a, /, axis=None: a.ndim and is_axis(axis, a)
    ),
    "spacing": elementwise(_quiet(np.spacing), _FLOATS),
    "unpackbits": native(
        np.unpackbits, _dtypes("B"), lambda a, /, axis=None: a.size and a.ndim and is_axis(axis, a)
    ),
}
