"""Functions whose derivatives JAX gets wrong in the tails, or chooses otherwise at a kink."""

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
    """JAX's function, which for real floats is the primitive that has its derivative rule."""

    @jax.jit
    def function(*xs: Any) -> Array:
        dtype = jnp.result_type(*xs)
        if not jnp.issubdtype(dtype, jnp.floating):
            return getattr(jnp, name)(*xs)
        return getattr(slopes, name)(load("jax"), *[jnp.asarray(x).astype(dtype) for x in xs])

    return function  # type: ignore[no-any-return]


@jax.jit
def abs(x: Array, /) -> Array:
    if not jnp.issubdtype(x.dtype, jnp.floating):
        return jnp.abs(x)
    return jnp.where(x == 0, lax.stop_gradient(jnp.abs(x)), jnp.abs(x))


@jax.jit
def copysign(x1: Any, x2: Any, /) -> Array:
    result = jnp.copysign(x1, x2)
    return jnp.where(x1 == 0, lax.stop_gradient(result), result)


@jax.custom_jvp
def complex_acosh(z: Array) -> Array:
    """JAX 0.10 divides by `sqrt(z**2 - 1)`, which has the wrong sign left of the imaginary axis."""
    return jnp.acosh(z)


complex_acosh.defjvps(lambda step, _, z: step / (jnp.sqrt(z - 1) * jnp.sqrt(z + 1)))


@jax.custom_jvp
def complex_sign(z: Array) -> Array:
    """JAX 0.10 takes its derivative for 0, as that of a real number's sign is."""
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
