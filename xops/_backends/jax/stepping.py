"""Scans taken one step at a time.

On the CPU, a compiled loop beats a parallel scan several times over. It also overflows only where
NumPy's loop does, since it forms no partial product of later factors alone.
"""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import lax

from ..._types import Array


def has_only_cpus() -> bool:
    return bool(jax.default_backend() == "cpu")


def in_order(step: Callable[..., Array], start: Array, *series: Array) -> Array:
    """Each value of `y = step(y, *items)`, for the items along the last axis."""

    def turn(y: Array, items: list[Array]) -> tuple[Array, Array]:
        y = step(y, *items)
        return y, y

    start = jnp.broadcast_to(start, series[0].shape[:-1])
    _, values = lax.scan(turn, start, [jnp.moveaxis(x, -1, 0) for x in series])
    return jnp.moveaxis(values, 0, -1)
