import jax.numpy as jnp

from ...._types import Array
from ...base import Backend

__all__ = ["diagonal_view"]


def diagonal_view(backend: Backend, x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return jnp.diagonal(x, offset, axis1, axis2) if x.size else None
