"""Updates by index.

The faults below were seen in JAX 0.10.
"""

from functools import partial

import jax
import jax.numpy as jnp

from .... import _primitives as prims
from ...._dtypes import SHORT_SUM
from ...._primitives.backend import Backend
from ...._types import Array

_METHODS = {"sum": "add", "prod": "multiply", "min": "min", "max": "max"}
_ON_BOOLS = {"set": "set", "sum": "max", "prod": "min", "min": "min", "max": "max"}


@prims.scatter.kernel("jax", differentiable=True)
def _(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    traits = backend.traits[x.dtype]
    if not values.size or (traits.is_half and reduce in ("sum", "prod")):
        return None
    if reduce == "sum" and traits.drifts and len(indices) > SHORT_SUM:
        return _summed_in_double(x, indices, values)
    if reduce == "prod" and traits.is_inexact:  # JAX has no derivative where indices may repeat
        return None
    return _scattered(x, indices, values, _ON_BOOLS[reduce] if traits.kind == "b" else reduce)


@prims.scatter.kernel("jax")
def _(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    is_wide = values.size and not backend.traits[x.dtype].is_half
    return _scattered(x, indices, values, reduce) if is_wide else None


@jax.custom_jvp
def _summed_in_double(x: Array, indices: Array, values: Array) -> Array:
    with jax.enable_x64(True):  # XLA has 64-bit types even if the user has them off
        wide = jnp.promote_types(x.dtype, jnp.float64)
        return _scattered(x.astype(wide), indices, values.astype(wide), "sum").astype(x.dtype)


@_summed_in_double.defjvp
def _(primals: tuple[Array, ...], tangents: tuple[Array, ...]) -> tuple[Array, Array]:
    return _summed_in_double(*primals), _scattered(tangents[0], primals[1], tangents[2], "sum")


@partial(jax.jit, static_argnames="reduce")
def _scattered(x: Array, indices: Array, values: Array, reduce: str) -> Array:
    if reduce != "set":
        return getattr(x.at[indices], _METHODS[reduce])(values, wrap_negative_indices=False)
    # JAX leaves it open which of the values for a repeated index is kept.
    order = jnp.arange(len(indices))
    last = jnp.full(len(x), -1).at[indices].max(order, wrap_negative_indices=False)
    is_written = jnp.expand_dims(last >= 0, range(1, x.ndim))
    return jnp.where(is_written, jnp.take(values, last, axis=0, mode="clip"), x)
