"""Image filters, by a loop over the taps that a trace does not unroll."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

from ...._primitives.backend import Backend
from ...._primitives.images import baseline, places
from ...._primitives.tuning import limits
from ...._types import Array


def correlation(backend: Backend, x: Array, weights: Array) -> Array:
    return _by_taps(backend, x, weights) if x.ndim else None


@partial(jax.jit, static_argnums=0)
def _by_taps(backend: Backend, x: Array, weights: Array) -> Array:
    shape = places(x.shape, weights.shape)
    level, start = baseline(backend, x, weights)

    # Without the checkpoint, a gradient would keep a copy of the image for each tap.
    @partial(jax.checkpoint, prevent_cse=False)
    def term(tap: Array) -> Array:
        at = jnp.unravel_index(tap, weights.shape)
        values, weight = lax.dynamic_slice(x, at, shape), weights[at]
        values = jnp.where((weight == 0) & ~jnp.isfinite(values), 0, values)
        return (values if level is None else values - level) * weight

    start = jnp.zeros(shape, weights.dtype) if start is None else start
    sums = lax.fori_loop(0, weights.size, lambda n, s: s + term(n), start, unroll=limits.few_taps)
    return sums.astype(x.dtype)
