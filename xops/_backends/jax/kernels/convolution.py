"""The portable form's Python loop would be unrolled. `jnp.convolve` multiplies its padding by the
taps, infinite or not, and turns integers into floats.
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

from ...._types import Array
from ...base import Backend
from ...portable.convolution import Mode, padding

__all__ = ["convolution"]

_TAPS_PER_PASS = 16


def convolution(backend: Backend, x: Array, taps: Array, mode: Mode) -> Array:
    return _convolved(x, taps, mode)


@partial(jax.jit, static_argnums=2)
def _convolved(x: Array, taps: Array, mode: Mode) -> Array:
    before, after = padding(len(taps), mode)
    padded, taps = jnp.pad(x, (before, after)), taps[::-1]
    count = len(padded) - len(taps) + 1

    @partial(jax.checkpoint, static_argnums=1, prevent_cse=False)  # or a gradient keeps n x m
    def products(start: Array, length: int, factors: Array) -> Array:
        terms = lax.dynamic_slice_in_dim(padded, start, length) * factors
        sources = start - before + jnp.arange(length)
        return jnp.where((sources >= 0) & (sources < len(x)), terms, 0) if before else terms

    def whole_sum(start: Array) -> Array:
        return products(start, len(taps), taps).sum(dtype=x.dtype)

    def add_tap(tap: Array, sums: Array) -> Array:
        return sums + products(tap, count, taps[tap])

    if count < len(taps):
        return lax.map(whole_sum, jnp.arange(count))
    return lax.fori_loop(0, len(taps), add_tap, jnp.zeros(count, x.dtype), unroll=_TAPS_PER_PASS)
