"""Integers over their whole range.

JAX wraps a Python int that the other operand's dtype cannot hold, refuses one beyond int64,
compares int64 with uint64 as floats, and reads only six bits of an exponent. The faults below were
seen in JAX 0.10.
"""

import operator
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp

from ...._types import Array
from . import _special_values
from ._slopes import FORMULAS

_clipped = jax.jit(FORMULAS.clip)


def _beside(other: Any, value: Any) -> Any:
    """Convert a Python int to suit `other`. As in NumPy, one that does not fit raises."""
    if type(value) is not int or not isinstance(other, jax.Array) or other.dtype == bool:
        return value
    return other.dtype.type(value) if other.dtype.kind in "iu" else float(value)


def _with_exact_ints(native: Callable[[Any, Any], Array]) -> Callable[[Any, Any], Array]:
    return lambda x1, x2: native(_beside(x2, x1), _beside(x1, x2))


def _in_one_kind(native: Callable[[Any, Any], Array]) -> Callable[[Any, Any], Array]:
    """Make a real operand complex if the other is.

    JAX 0.12 otherwise leaves an imaginary part of -0.0 as it is, where adding 0.0 would clear its
    sign.
    """

    def function(x1: Any, x2: Any, /) -> Array:
        if (_kind(x1) == "c") == (_kind(x2) == "c"):
            return native(x1, x2)
        dtype = jnp.result_type(x1, x2)
        return native(jnp.asarray(x1, dtype), jnp.asarray(x2, dtype))

    return function


def _kind(x: Any) -> str | None:
    return x.dtype.kind if isinstance(x, jax.Array) else None


def _comparison(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Array]:
    def reflected(a: Any, b: Any) -> Any:
        return compare(b, a)

    def function(x1: Any, x2: Any, /) -> Array:
        for a, b, ordered in ((x1, x2, compare), (x2, x1, reflected)):
            if _kind(a) in ("i", "u") and type(b) is int:
                if not jnp.iinfo(a.dtype).min <= b <= jnp.iinfo(a.dtype).max:
                    return jnp.full_like(a, ordered(0, b), bool)
            elif _kind(a) == "i" and _kind(b) == "u":  # there may be no dtype that holds both
                return jnp.where(a < 0, ordered(-1, 0), ordered(a.view(f"u{a.itemsize}"), b))
        return compare(jnp.asarray(_beside(x2, x1)), _beside(x1, x2))

    return function


def pow(x1: Any, x2: Any, /) -> Array:
    if type(x2) is int and abs(x2) < 64:  # a known exponent becomes a few products
        return jnp.pow(_beside(x2, x1), x2)
    x1, x2 = _beside(x2, x1), _beside(x1, x2)
    if jnp.issubdtype(jnp.result_type(x1, x2), jnp.floating):
        return _real_power(x1, x2)
    return (_complex_power if jnp.result_type(x1, x2).kind == "c" else _integer_power)(x1, x2)


@jax.jit
def _complex_power(base: Array, exponent: Array) -> Array:
    """JAX takes the logarithm of the base, which gives NaN for some zeros and infinities."""
    dtype = jnp.result_type(base, exponent)
    return FORMULAS.complex_power(jnp.pow, base.astype(dtype), exponent.astype(dtype))


@jax.jit
def _real_power(base: Array, exponent: Array) -> Array:
    # JAX computes the derivative of 0 ** 0 as 0 times infinity, and likewise the second derivative
    # of 0 ** 1.
    is_trivial = (base == 0) & ((exponent == 0) | (exponent == 1))
    usual = jnp.where(abs(exponent) == 0.5, FORMULAS.root_base(base), base)
    powers = jnp.pow(jnp.where(is_trivial, 1, usual), exponent)
    return jnp.where(is_trivial & (exponent == 1), base, powers)


@jax.jit
def _integer_power(base: Array, exponent: Array) -> Array:
    dtype = jnp.result_type(base, exponent)
    dtype = jnp.dtype(jnp.int8) if dtype.kind == "b" else dtype
    base, exponent = jnp.broadcast_arrays(base.astype(dtype), exponent.astype(dtype))

    def take_bit(_: Array, state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        power, base, exponent = state
        return jnp.where(exponent & 1, power * base, power), base * base, exponent >> 1

    start = jnp.ones_like(base), base, exponent
    return jax.lax.fori_loop(0, 8 * dtype.itemsize, take_bit, start, unroll=8)[0]


def square(x: Array, /) -> Array:
    """JAX squares bools as int32, where NumPy gives int8."""
    return x.astype(jnp.int8) if x.dtype == bool else jnp.square(x)


def where(condition: Array, x1: Any, x2: Any, /) -> Array:
    return jnp.where(condition, _beside(x2, x1), _beside(x1, x2))


def clip(x: Array, /, min: Any = None, max: Any = None) -> Array:
    """JAX promotes `x` with the bounds, and halves the gradient of a value on a bound."""
    if not jnp.issubdtype(x.dtype, jnp.floating):
        return jnp.clip(x, _bound(min, x), _bound(max, x))
    return _clipped(x, _bound(min, x), _bound(max, x))


def _bound(bound: Any, x: Array) -> Any:
    """Bring a bound to the nearest value of the dtype of `x`."""
    if bound is None:
        return None
    is_array = isinstance(bound, jax.Array)
    if x.dtype.kind in "iu":
        low, high = jnp.iinfo(x.dtype).min, jnp.iinfo(x.dtype).max
        if not is_array:
            bound = min(max(bound, low), high)
        elif bound.dtype != x.dtype and bound.dtype != bool:
            bound = clip(bound, low, high)
    return bound.astype(x.dtype) if is_array else _beside(x, bound)


add = _with_exact_ints(_in_one_kind(jnp.add))
bitwise_and = _with_exact_ints(jnp.bitwise_and)
bitwise_left_shift = _with_exact_ints(jnp.bitwise_left_shift)
bitwise_or = _with_exact_ints(jnp.bitwise_or)
bitwise_right_shift = _with_exact_ints(jnp.bitwise_right_shift)
bitwise_xor = _with_exact_ints(jnp.bitwise_xor)
maximum = _with_exact_ints(jnp.maximum)
minimum = _with_exact_ints(jnp.minimum)
multiply = _with_exact_ints(jnp.multiply)
subtract = _with_exact_ints(_in_one_kind(jnp.subtract))
floor_divide = _with_exact_ints(_special_values.floor_divide)
remainder = _with_exact_ints(_special_values.remainder)

equal = _comparison(operator.eq)
not_equal = _comparison(operator.ne)
greater = _comparison(operator.gt)
greater_equal = _comparison(operator.ge)
less = _comparison(operator.lt)
less_equal = _comparison(operator.le)
