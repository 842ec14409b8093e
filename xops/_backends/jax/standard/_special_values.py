"""Infinities, NaN and signed zeros where XLA departs from the standard.

The faults below were seen in JAX 0.10.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.custom_derivatives import SymbolicZero

from ...._types import Array
from ...registry import NUMPY
from ._slopes import FORMULAS, by_primitive, complex_acosh, complex_sign

_MISDIFFERENTIATED = ("acosh", "asinh", "expm1", "tanh")
# One value of each class that the standard's special cases tell apart.
_CLASSES = (0.0, 0.5, np.inf, -0.0, -0.5, -np.inf, np.nan)


@jax.jit
def divide(x1: Any, x2: Any, /) -> Array:
    dtype = jnp.result_type(x1, x2, 1.0)
    x1, x2 = jnp.broadcast_arrays(jnp.asarray(x1).astype(dtype), jnp.asarray(x2).astype(dtype))
    return FORMULAS.complex_quotient(x1, x2) if dtype.kind == "c" else _quotient(x1, x2)


@jax.custom_jvp
def _quotient(x1: Array, x2: Array) -> Array:
    """XLA multiplies by the reciprocal of a broadcast divisor, which rounds, and may underflow."""
    return x1 / jnp.where(jnp.isnan(x1), 1, x2)


@partial(_quotient.defjvp, symbolic_zeros=True)
def _(primals: tuple[Array, Array], tangents: tuple[Any, Any]) -> tuple[Array, Array]:
    """JAX's own rule squares the divisor."""
    quotient, (first, second) = _quotient(*primals), tangents
    if isinstance(second, SymbolicZero):
        return quotient, first / primals[1]
    change = -_quotient(quotient, primals[1]) * second
    return quotient, change if isinstance(first, SymbolicZero) else change + first / primals[1]


def _logarithm(native: Callable[[Array], Array], base: int) -> Callable[[Array], Array]:
    """XLA scales the natural logarithm, so that `log2(8.0)` is not exactly 3."""

    @jax.custom_jvp
    def exact(x: Array) -> Array:
        limits, result = jnp.finfo(x.dtype), native(x)
        first, last = (int(math.log(end, base)) for end in (limits.tiny, limits.max))
        exponents = range(first, min(last, int(limits.maxexp) - 1) + 1)
        powers = np.array([float(Fraction(base) ** n) for n in exponents])
        whole = jnp.round(result)
        power = jnp.take(powers.astype(x.dtype), whole.astype(jnp.int32) - first, mode="clip")
        return jnp.where(power == x, whole, result)

    exact.defjvps(lambda step, _, x: step / x / math.log(base))

    @jax.jit
    def function(x: Array, /) -> Array:
        return exact(x) if jnp.issubdtype(x.dtype, jnp.floating) else native(x)

    return function  # type: ignore[no-any-return]


@jax.jit
def floor_divide(x1: Any, x2: Any, /) -> Array:
    """JAX departs from the standard for an infinite operand, and in the sign of a zero."""
    result = jnp.floor_divide(x1, x2)
    if not jnp.issubdtype(result.dtype, jnp.floating):
        return result
    is_special = jnp.isinf(x1) | jnp.isinf(x2) | (x2 == 0) | (result == 0)
    return jnp.where(is_special, jnp.floor(divide(x1, x2)), result)


@jax.jit
def remainder(x1: Any, x2: Any, /) -> Array:
    """JAX gives a zero the sign of the dividend, where the standard wants the divisor's."""
    result = jnp.remainder(x1, x2)
    return _with_sign(result, x2) if jnp.issubdtype(result.dtype, jnp.floating) else result


@jax.jit
def sign(x: Array, /) -> Array:
    """JAX gives -0.0 for -0.0, where the standard wants 0."""
    return jnp.where(
        x == 0, jnp.zeros_like(x), complex_sign(x) if jnp.iscomplexobj(x) else jnp.sign(x)
    )


def _with_sign(x: Array, source: Array) -> Array:
    """Give the zeros of `x` the sign of `source`.

    `fixed - x` is 0.0, so subtracting it keeps that sign and restores the gradient.
    """
    fixed = lax.stop_gradient(x)
    zero = lax.stop_gradient(jnp.copysign(fixed, source)).astype(x.dtype) - (fixed - x)
    return jnp.where(x == 0, zero, x)


def _acos(z: Array) -> Array:
    """XLA can give an imaginary zero the wrong sign."""
    result = jnp.acos(z)
    return lax.complex(result.real, _with_sign(result.imag, -z.imag))


def _tanh(z: Array) -> Array:
    """XLA can give an imaginary zero the wrong sign."""
    result = jnp.tanh(z)
    return lax.complex(result.real, _with_sign(result.imag, z.imag))


def _sinh(z: Array) -> Array:
    """XLA subtracts two exponentials, which cancels near zero."""
    is_near = abs(z.real) < 1
    a, b = jnp.where(is_near, z.real, 0), z.imag
    near = lax.complex(jnp.sinh(a) * jnp.cos(b), jnp.cosh(a) * jnp.sin(b))
    return jnp.where(is_near, near, jnp.sinh(z))


def _expm1(z: Array) -> Array:
    """Far from zero, XLA overflows early or loses digits of the imaginary part."""
    is_far = abs(z.real) > 1
    return jnp.where(is_far & jnp.isfinite(z), jnp.exp(z) - 1, jnp.expm1(z))


def sin(x: Array, /) -> Array:
    """XLA's complex `sin` and `cos` overflow early, so they go through `sinh` and `cosh`."""
    if not jnp.iscomplexobj(x):
        return jnp.sin(x)
    turned = sinh(lax.complex(-x.imag, x.real))
    return lax.complex(turned.imag, -turned.real)


def cos(x: Array, /) -> Array:
    return cosh(lax.complex(-x.imag, x.real)) if jnp.iscomplexobj(x) else jnp.cos(x)


def _with_special_cases(name: str, usually: Any = None) -> Callable[[Array], Array]:
    """JAX's function, with the complex special cases that XLA misses looked up in a table.

    Where a part is NaN or the imaginary part is infinite, the result depends only on the class of
    each part in `_CLASSES`. Elsewhere `usually` computes it, if it is given.
    """
    native = getattr(jnp, name)
    with np.errstate(all="ignore"):
        table = getattr(NUMPY.xp, name)(
            np.array([[complex(a, b) for b in _CLASSES] for a in _CLASSES])
        )

    @jax.jit
    def on_complex(z: Array) -> Array:
        special = jnp.asarray(table, z.dtype)[_class_of(z.real), _class_of(z.imag)]
        return jnp.where(jnp.isnan(z) | jnp.isinf(z.imag), special, (usually or native)(z))

    on_real = by_primitive(name) if name in _MISDIFFERENTIATED else native
    return lambda x: on_complex(x) if jnp.iscomplexobj(x) else on_real(x)


def _class_of(x: Array) -> Array:
    return jnp.where(jnp.isnan(x), len(_CLASSES) - 1, 3 * jnp.signbit(x) + (x != 0) + jnp.isinf(x))


acos = _with_special_cases("acos", _acos)
acosh = _with_special_cases("acosh", complex_acosh)
asinh = _with_special_cases("asinh")
atanh = _with_special_cases("atanh")
cosh = _with_special_cases("cosh")
exp = _with_special_cases("exp")
expm1 = _with_special_cases("expm1", _expm1)
log = _with_special_cases("log")
log1p = _with_special_cases("log1p")
log2 = _logarithm(jnp.log2, 2)
log10 = _logarithm(jnp.log10, 10)
sinh = _with_special_cases("sinh", _sinh)
sqrt = _with_special_cases("sqrt")
tanh = _with_special_cases("tanh", _tanh)
