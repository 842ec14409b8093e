"""Convolution by XLA's own operator where that is exact, and otherwise by a loop over the taps.

The operator takes no integers, and multiplies infinities by zeros: those of the padding, and under
`vmap` those that keep a batch's members apart. On a GPU it may use a Fourier transform. The faults
below were seen in JAX 0.10.
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

from ...._primitives.backend import Backend
from ...._primitives.filtering import Mode, padding
from ...._primitives.tuning import limits
from ...._types import Array
from ..precision import precisely


def convolution(backend: Backend, x: Array, taps: Array, mode: Mode) -> Array:
    return _convolved(x, taps, mode)


@partial(jax.jit, static_argnums=2)
def _convolved(x: Array, taps: Array, mode: Mode) -> Array:
    by_loop = partial(_by_loop, mode=mode)
    if len(taps) <= limits.few_taps or x.dtype not in (jnp.float32, jnp.float64):
        return by_loop(x, taps)

    @precisely
    def by_operator(x: Array, taps: Array) -> Array:
        # Under `vmap`, this branch also runs on the members that take the other.
        x, taps = (jnp.where(jnp.isfinite(each), each, 0) for each in (x, taps))
        return jnp.convolve(jnp.pad(x, padding(len(taps), mode)), taps, "valid")

    is_finite = jnp.isfinite(x).all() & jnp.isfinite(taps).all()
    on_cpu = partial(lax.cond, is_finite, by_operator, by_loop)
    return lax.platform_dependent(x, taps, cpu=on_cpu, default=by_loop)


def _by_loop(x: Array, taps: Array, mode: Mode) -> Array:
    before, after = padding(len(taps), mode)
    padded, taps = jnp.pad(x, (before, after)), taps[::-1]
    count = len(padded) - len(taps) + 1

    # Without the checkpoint, a gradient would keep all n x m products.
    @partial(jax.checkpoint, static_argnums=1, prevent_cse=False)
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
    return lax.fori_loop(0, len(taps), add_tap, jnp.zeros(count, x.dtype), unroll=limits.few_taps)
