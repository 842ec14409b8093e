"""Indexing that clamps an index out of range, for which JAX 0.10 gives a fill value."""

from functools import partial

import jax
import jax.numpy as jnp

from ...._types import Array


def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    axis = axis or 0
    return _taken(x, indices, axis % x.ndim)


def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    return jnp.take_along_axis(x, indices, axis, mode="clip")


@partial(jax.jit, static_argnums=2)
def _taken(x: Array, indices: Array, axis: int) -> Array:
    return x.at[(*(slice(None),) * axis, indices)].get(mode="clip")
