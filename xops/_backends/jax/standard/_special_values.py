"""Infinities, NaN and signed zeros where XLA departs from the standard."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from ...._types import Array
from ...numpy import standard as on_numpy

# One value of each class that the standard's special cases tell apart.
_CLASSES = (0.0, 0.5, np.inf, -0.0, -0.5, -np.inf, np.nan)


@jax.jit
def divide(x1: Any, x2: Any, /) -> Array:
    """XLA multiplies by the reciprocal of a broadcast divisor, which rounds, and may underflow."""
    return jnp.divide(x1, jnp.where(jnp.isnan(x1), jnp.ones_like(x2), x2))


@jax.jit
def floor_divide(x1: Any, x2: Any, /) -> Array:
    result = jnp.floor_divide(x1, x2)
    if not jnp.issubdtype(result.dtype, jnp.floating):
        return result
    is_special = jnp.isinf(x1) | jnp.isinf(x2) | (x2 == 0) | (result == 0)
    return jnp.where(is_special, jnp.floor(divide(x1, x2)), result)


@jax.jit
def remainder(x1: Any, x2: Any, /) -> Array:
    result = jnp.remainder(x1, x2)
    return _with_sign(result, x2) if jnp.issubdtype(result.dtype, jnp.floating) else result


@jax.jit
def sign(x: Array, /) -> Array:
    return jnp.where(x == 0, jnp.zeros_like(x), jnp.sign(x))


def _with_sign(x: Array, source: Array) -> Array:
    """Give zeros the sign of `source`. Subtracting what is then 0.0 keeps it, and the gradient."""
    fixed = lax.stop_gradient(x)
    zero = lax.stop_gradient(jnp.copysign(fixed, source)).astype(x.dtype) - (fixed - x)
    return jnp.where(x == 0, zero, x)


def _acos(z: Array) -> Array:
    result = jnp.acos(z)
    return lax.complex(result.real, _with_sign(result.imag, -z.imag))


def _tanh(z: Array) -> Array:
    result = jnp.tanh(z)
    return lax.complex(result.real, _with_sign(result.imag, z.imag))


def _with_special_cases(name: str, usually: Any = None) -> Callable[[Array], Array]:
    """Where a part is NaN or the angle infinite, the result depends on the parts' classes alone."""
    native = getattr(jnp, name)
    with np.errstate(all="ignore"):
        table = getattr(on_numpy, name)(
            np.array([[complex(a, b) for b in _CLASSES] for a in _CLASSES])
        )

    @jax.jit
    def on_complex(z: Array) -> Array:
        special = jnp.asarray(table, z.dtype)[_class_of(z.real), _class_of(z.imag)]
        return jnp.where(jnp.isnan(z) | jnp.isinf(z.imag), special, (usually or native)(z))

    return lambda x: on_complex(x) if jnp.iscomplexobj(x) else native(x)


def _class_of(x: Array) -> Array:
    return jnp.where(jnp.isnan(x), len(_CLASSES) - 1, 3 * jnp.signbit(x) + (x != 0) + jnp.isinf(x))


acos = _with_special_cases("acos", _acos)
acosh = _with_special_cases("acosh")
asinh = _with_special_cases("asinh")
atanh = _with_special_cases("atanh")
cosh = _with_special_cases("cosh")
exp = _with_special_cases("exp")
expm1 = _with_special_cases("expm1")
log = _with_special_cases("log")
log1p = _with_special_cases("log1p")
sinh = _with_special_cases("sinh")
sqrt = _with_special_cases("sqrt")
tanh = _with_special_cases("tanh", _tanh)
