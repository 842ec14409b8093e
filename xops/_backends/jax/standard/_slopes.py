"""Functions whose derivatives JAX gets wrong in the tails, or chooses otherwise at a kink.

The faults below were seen in JAX 0.10.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from ...._primitives import slopes
from ...._types import Array
from ...formulas.elementwise import Formulas
from ...registry import load

FORMULAS = Formulas(jnp, lax.stop_gradient)


def by_primitive(name: str) -> Callable[..., Array]:
    """JAX's function, or for real floats the primitive that has the right derivative."""

    @jax.jit
    def function(*xs: Any) -> Array:
        dtype = jnp.result_type(*xs)
        if not jnp.issubdtype(dtype, jnp.floating):
            return getattr(jnp, name)(*xs)
        return getattr(slopes, name)(load("jax"), *[jnp.asarray(x).astype(dtype) for x in xs])

    return function  # type: ignore[no-any-return]


@jax.jit
def abs(x: Array, /) -> Array:
    """JAX's derivative at 0 is 1, where xops gives 0."""
    if not jnp.issubdtype(x.dtype, jnp.floating):
        return jnp.abs(x)
    return jnp.where(x == 0, lax.stop_gradient(jnp.abs(x)), jnp.abs(x))


@jax.jit
def copysign(x1: Any, x2: Any, /) -> Array:
    """JAX's derivative at `x1 == 0` is 1 or -1, where xops gives 0."""
    result = jnp.copysign(x1, x2)
    return jnp.where(x1 == 0, lax.stop_gradient(result), result)


@jax.custom_jvp
def complex_acosh(z: Array) -> Array:
    """JAX's derivative divides by `sqrt(z**2 - 1)`, whose sign is wrong where `z.real < 0`."""
    return jnp.acosh(z)


complex_acosh.defjvps(lambda step, _, z: step / (jnp.sqrt(z - 1) * jnp.sqrt(z + 1)))


@jax.custom_jvp
def complex_sign(z: Array) -> Array:
    """JAX gives it a derivative of 0, which is right only for real numbers."""
    return jnp.sign(z)


@complex_sign.defjvps
def _(step: Array, sign: Array, z: Array) -> Array:
    return 1j * sign * (sign.conj() * step).imag / jnp.where(z == 0, 1, jnp.abs(z))


@jax.custom_jvp
def _nextafter(x1: Array, x2: Array) -> Array:
    """JAX 0.10 has no derivative for it."""
    return jnp.nextafter(x1, x2)


_nextafter.defjvps(lambda step, *_: step, None)


@jax.jit
def nextafter(x1: Any, x2: Any, /) -> Array:
    dtype = jnp.result_type(x1, x2, 1.0)
    return _nextafter(*jnp.broadcast_arrays(*[jnp.asarray(x).astype(dtype) for x in (x1, x2)]))


atan2 = by_primitive("atan2")
hypot = by_primitive("hypot")
logaddexp = by_primitive("logaddexp")
