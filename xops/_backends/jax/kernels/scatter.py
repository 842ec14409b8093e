from functools import partial

import jax
import jax.numpy as jnp

from ...._types import Array
from ...base import Backend
from ...portable import scatter as portable
from ..derivatives import differentiated_as

__all__ = ["scatter"]

_METHODS = {"sum": "add", "prod": "multiply", "min": "min", "max": "max"}
_ON_BOOLS = {"set": "set", "sum": "max", "prod": "min", "min": "min", "max": "max"}


def scatter(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    traits = backend.traits[x.dtype]
    if not values.size or (traits.is_half and reduce in ("sum", "prod")):
        return None
    if reduce == "prod" and traits.is_inexact:  # JAX has no derivative where indices may repeat
        slow = partial(portable.scatter, backend, reduce=reduce)
        return differentiated_as(slow, partial(_scattered, reduce=reduce))(x, indices, values)
    return _scattered(x, indices, values, _ON_BOOLS[reduce] if traits.kind == "b" else reduce)


@partial(jax.jit, static_argnames="reduce")
def _scattered(x: Array, indices: Array, values: Array, reduce: str) -> Array:
    if reduce != "set":
        return getattr(x.at[indices], _METHODS[reduce])(values, wrap_negative_indices=False)
    # JAX leaves it open which of the values for a repeated index is kept.
    order = jnp.arange(len(indices))
    last = jnp.full(len(x), -1).at[indices].max(order, wrap_negative_indices=False)
    is_written = jnp.expand_dims(last >= 0, range(1, x.ndim))
    return jnp.where(is_written, jnp.take(values, last, axis=0, mode="clip"), x)
