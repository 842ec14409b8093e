"""Whole ops that JAX does as well as their bodies, and sooner."""

from collections.abc import Callable

import jax
import jax.numpy as jnp

from ..._types import Array

__all__ = ["diag_embed", "frexp", "gcd", "map_rows", "unpackbits"]


def diag_embed(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    """One choice for each element, which XLA fuses, where it would fill, scatter and copy."""
    margins = [(0, 0)] * (x.ndim - 1) + [(max(offset, 0), max(-offset, 0))]
    columns = jnp.pad(x, margins)[..., None, :]
    is_diagonal = jnp.eye(columns.shape[-1], k=offset, dtype=bool)
    planes = jnp.where(is_diagonal, columns, jnp.zeros((), x.dtype))
    return jnp.moveaxis(planes, (-2, -1), (axis1, axis2))


def frexp(x: Array) -> tuple[Array, Array] | None:
    return jnp.frexp(x) if x.itemsize >= 4 else None


def gcd(x1: Array, x2: Array) -> Array:
    unsigned = f"u{x1.itemsize}"  # holds the size of the least signed value too
    return jnp.gcd(abs(x1).astype(unsigned), abs(x2).astype(unsigned)).astype(x1.dtype)


def map_rows(function: Callable[[Array], Array], rows: Array) -> Array:
    """A trace would unroll the loop. Outside one, the function is free to read its row."""
    return jax.vmap(function)(rows) if _is_abstract(rows) else None


def unpackbits(x: Array, axis: int, count: int, bitorder: str) -> Array:
    return jnp.unpackbits(x, axis, count, bitorder) if x.size else None


def _is_abstract(x: Array) -> bool:
    return isinstance(x, jax.core.Tracer) and x.to_concrete_value() is None
