"""Elementwise functions.

MLX lacks `signbit`, `copysign`, `nextafter` and `hypot`, and refuses a Python int beyond int64. Its
`logaddexp` has a NaN gradient at infinities. The faults below were seen in MLX 0.32.
"""

import math
from collections.abc import Callable
from typing import Any

import mlx.core as mx

from ...._types import Array
from ...formulas.elementwise import Formulas
from ._creation import asarray
from ._dtypes import DTYPES, result_type, traits, widest

_UNARY = """
    abs bitwise_invert conj imag isfinite isinf isnan logical_not negative positive real reciprocal
    sqrt square
"""
_TRANSCENDENTAL = """
    acos acosh asin asinh atan atanh cos cosh exp expm1 log log10 log1p log2 sin sinh tan tanh
"""
_BINARY = """
    add atan2 bitwise_and bitwise_or bitwise_xor divide equal greater greater_equal less less_equal
    logical_and logical_or logical_xor maximum minimum multiply not_equal subtract
"""
_FORMULAS = Formulas(mx, mx.stop_gradient)


def promoted(*operands: Any) -> list[Array]:
    dtype = result_type(*operands)
    return [asarray(x, dtype=dtype) for x in operands]


def _of_promoted(function: Callable[..., Array]) -> Callable[..., Array]:
    return lambda *operands: function(*promoted(*operands))


def _in_double(native: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """MLX's float32 functions are fast approximations, which overflow and underflow early."""
    return lambda x: native(widest(x)).astype(x.dtype)


def _bits(x: Array) -> Array:
    return x.view(DTYPES[f"int{traits(x).bits}"])


def signbit(x: Array, /) -> Array:
    return (_bits(mx.stop_gradient(x)) if traits(x).kind == "f" else x) < 0


def copysign(x1: Array, x2: Array) -> Array:
    return mx.where(signbit(x1) == signbit(x2), x1, -x1)


def nextafter(x1: Array, x2: Array) -> Array:
    start = mx.stop_gradient(mx.where(x1 == 0, copysign(x1, x2), x1))
    outwards = (x1 == 0) | ((x2 > x1) == (x1 > 0))
    moved = mx.where(outwards, _bits(start) + 1, _bits(start) - 1).view(x1.dtype)
    return mx.where(mx.isnan(x1) | mx.isnan(x2), math.nan, mx.where(x1 == x2, x2, moved))


def hypot(x1: Array, x2: Array) -> Array:
    high, low = mx.maximum(abs(x1), abs(x2)), mx.minimum(abs(x1), abs(x2))
    ratio = low / mx.where((high == 0) | mx.isinf(high), 1.0, high)
    return mx.where(mx.isinf(x1) | mx.isinf(x2), math.inf, high * mx.sqrt(1 + ratio * ratio))


def sign(x: Array, /) -> Array:
    """MLX gives 0 for NaN."""
    return mx.where(mx.isnan(x), x, mx.sign(x)) if traits(x).kind == "f" else mx.sign(x)


def _floor_divide(x1: Array, x2: Array) -> Array:
    """MLX takes the floor of the rounded quotient, which can be one too high."""
    return (_FORMULAS if traits(x1).kind == "f" else mx).floor_divide(x1, x2)


def _pow(x1: Array, x2: Array) -> Array:
    """MLX gives NaN for a complex `0 ** 0`."""
    return _FORMULAS.complex_power(mx.pow, x1, x2) if traits(x1).kind == "c" else mx.pow(x1, x2)


def _divided(native: Callable[[Array, Array], Array], of_least: Callable[[Array], Array]) -> Any:
    """Guard an integer division. `of_least` gives the result for a divisor of -1.

    In MLX, dividing the least integer by -1 kills the process. A divisor of 0 gives 0 here, as in
    NumPy, where MLX's `remainder` gives the dividend.
    """

    def function(x1: Array, x2: Array) -> Array:
        if traits(x1).kind == "f":
            return native(x1, x2)
        x1, x2 = [x.astype(mx.int8) if x.dtype == mx.bool_ else x for x in (x1, x2)]
        is_minus_one = (x2 == -1) if traits(x2).kind == "i" else False
        result = native(x1, mx.where((x2 == 0) | is_minus_one, 1, x2))
        return mx.where(x2 == 0, 0, mx.where(is_minus_one, of_least(x1), result))

    return function


def _shift(native: Callable[[Array, Array], Array], is_right: bool) -> Any:
    """Shift every bit out for a count of the width or more, which a processor would wrap.

    This is a precaution: MLX 0.32.5 gets it right on the CPU.
    """

    def function(x1: Array, x2: Array) -> Array:
        bits = traits(x1).bits
        shifted = native(x1, mx.minimum(x2, bits - 1))
        return shifted if is_right and traits(x1).kind == "i" else mx.where(x2 < bits, shifted, 0)

    return function


def _rounding(native: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """MLX's `floor` and its kin refuse complex numbers."""

    def function(x: Array, /) -> Array:
        if traits(x).kind == "c":
            return native(x.real) + 1j * native(x.imag)
        return native(x) if traits(x).kind == "f" else mx.array(x)

    return function


def clip(x: Array, /, min: Any = None, max: Any = None) -> Array:
    """MLX promotes `x` with the bounds."""
    for bound, is_past in ((min, mx.less), (max, mx.greater)):
        if bound is not None:
            if type(bound) is int and traits(x).is_integer:
                bound = sorted([bound, *traits(x).bounds])[1]
            bound = asarray(bound, dtype=x.dtype)
            x = mx.where(is_past(x, bound) | mx.isnan(bound), bound, x)
    return mx.array(x)


def where(condition: Array, x1: Any, x2: Any, /) -> Array:
    return mx.where(condition, *promoted(x1, x2))


FUNCTIONS = {
    **{name: getattr(mx, name) for name in _UNARY.split()},
    **{name: _in_double(getattr(mx, name)) for name in _TRANSCENDENTAL.split()},
    **{name: _rounding(getattr(mx, name)) for name in ("ceil", "floor", "round", "trunc")},
    **{name: _of_promoted(getattr(mx, name)) for name in _BINARY.split()},
    **{f.__name__: _of_promoted(f) for f in (copysign, hypot, nextafter, _FORMULAS.logaddexp)},
    **{f.__name__: f for f in (clip, sign, signbit, where)},
    "bitwise_left_shift": _of_promoted(_shift(mx.left_shift, False)),
    "bitwise_right_shift": _of_promoted(_shift(mx.right_shift, True)),
    "floor_divide": _of_promoted(_divided(_floor_divide, mx.negative)),
    "pow": _of_promoted(_pow),
    "remainder": _of_promoted(_divided(mx.remainder, mx.zeros_like)),
}
