"""Selection by a mask into a result of fixed size, as one scatter."""

from functools import partial

import jax
import jax.numpy as jnp

from ...._primitives.backend import Backend
from ...._types import Array


def compact(
    backend: Backend, x: Array, mask: Array, size: int | None = None, fill: Array | None = None
) -> Array:
    if not size or not x.size:
        return None
    return _compacted(x, mask, size, jnp.zeros((), x.dtype) if fill is None else fill)


@partial(jax.jit, static_argnums=2)
def _compacted(x: Array, mask: Array, size: int, fill: Array) -> Array:
    narrow = jnp.int32 if max(len(x), size) < 2**31 else None
    slots = jnp.where(mask, jnp.cumsum(mask, dtype=narrow) - 1, size)
    result = jnp.broadcast_to(fill, (size, *x.shape[1:]))
    return result.at[slots].set(x, mode="drop", wrap_negative_indices=False)
