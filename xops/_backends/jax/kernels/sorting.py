"""Sorting by integer keys.

On the CPU, XLA sorts one array of integers five times faster than floats, or than keys with values
(seen in JAX 0.10).
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

from ...._primitives.backend import Backend
from ...._primitives.tuning import limits
from ...._types import Array

_HALF_WORD = 32


def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if x.size < limits.traced_sort or backend.traits[x.dtype].kind != "f":
        return None
    return _sort_floats(x, axis, descending, stable)


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if not limits.traced_sort <= x.size < 1 << _HALF_WORD or backend.traits[x.dtype].kind == "c":
        return None
    return _argsort(x, axis, descending) if backend.has_dtype("int64", None) else None


def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    """`lax.top_k` puts the lowest index first, and is quick for float32 alone."""
    if x.size < limits.traced_sort or x.dtype not in (jnp.float32, jnp.float16, jnp.bfloat16):
        return None
    # It orders by bits, so it would tell -0.0 from 0.0, and place a NaN by its sign.
    keys = _keys(x.astype(jnp.float32))
    floats = _floats_of(keys if largest else ~keys, jnp.float32)
    return lax.top_k(floats, k)[1].astype(backend.default_dtype("indexing", None))


@partial(jax.jit, static_argnums=(1, 2, 3))
def _sort_floats(x: Array, axis: int, descending: bool, stable: bool) -> Array:
    def by_order(x: Array) -> Array:
        return jnp.take_along_axis(x, jnp.argsort(_keys(x), axis, descending=descending), axis)

    def by_keys(x: Array) -> Array:
        keys = _ordered_bits(jnp.where(jnp.isnan(x), jnp.nan, x))
        return _floats_of(jnp.sort(keys, axis, descending=descending), x.dtype)

    def by_either(x: Array) -> Array:
        # `by_keys` puts -0.0 below 0.0, whatever their order was.
        return lax.cond(jnp.any(_ordered_bits(x) == -1), by_order, by_keys, x)

    return by_either(x) if stable else by_keys(x)


@partial(jax.jit, static_argnums=(1, 2))
def _argsort(x: Array, axis: int, descending: bool) -> Array:
    """A radix sort on 32-bit digits. Each is packed into an int64 with its position below it."""
    keys = ~_keys(x) if descending else _keys(x)
    positions = lax.broadcasted_iota(jnp.int64, x.shape, axis)

    def order_of(digits: Array) -> Array:
        packed = (digits.astype(jnp.int64) << _HALF_WORD) | positions
        return jnp.sort(packed, axis) & ((1 << _HALF_WORD) - 1)

    if keys.dtype.kind == "u":
        keys = keys.view(signed := f"i{keys.itemsize}") ^ jnp.iinfo(signed).min
    if keys.itemsize < 8:
        return order_of(keys)
    by_low = order_of(keys ^ (1 << (_HALF_WORD - 1)))  # the low half is unsigned
    high = jnp.take_along_axis(keys >> _HALF_WORD, by_low, axis)
    return jnp.take_along_axis(by_low, order_of(high), axis)


def _keys(x: Array) -> Array:
    """Integers or bools that order as `x` does. Zeros tie, and so do NaNs, at the top."""
    if not jnp.issubdtype(x.dtype, jnp.floating):
        return x
    keys = _ordered_bits(jnp.where(jnp.isnan(x), jnp.nan, x))
    return keys + (keys < 0)


def _ordered_bits(x: Array) -> Array:
    return _negatives_reversed(lax.stop_gradient(x).view(f"i{x.itemsize}"))


def _floats_of(ordered_bits: Array, dtype: jnp.dtype) -> Array:
    return _negatives_reversed(ordered_bits).view(dtype)


def _negatives_reversed(bits: Array) -> Array:
    return jnp.where(bits < 0, bits ^ jnp.iinfo(bits.dtype).max, bits)
