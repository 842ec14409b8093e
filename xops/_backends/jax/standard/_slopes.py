"""Functions whose derivatives JAX gets wrong in the tails, or chooses otherwise at a kink."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from ...._types import Array
from ...formulas.elementwise import Formulas
from ..derivatives import differentiated_as

FORMULAS = Formulas(jnp, lax.stop_gradient)


def with_right_slopes(name: str) -> Callable[..., Array]:
    native, formula = getattr(jnp, name), getattr(FORMULAS, name)

    def in_single_precision(*xs: Array) -> Array:
        wide = jnp.promote_types(xs[0].dtype, jnp.float32)
        return formula(*[x.astype(wide) for x in xs]).astype(xs[0].dtype)

    @jax.jit
    def function(*xs: Any) -> Array:
        dtype = jnp.result_type(*xs)
        if not jnp.issubdtype(dtype, jnp.floating):
            return native(*xs)
        operands = jnp.broadcast_arrays(*[jnp.asarray(x).astype(dtype) for x in xs])
        return differentiated_as(in_single_precision, native)(*operands)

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


atan2 = with_right_slopes("atan2")
hypot = with_right_slopes("hypot")
logaddexp = with_right_slopes("logaddexp")
