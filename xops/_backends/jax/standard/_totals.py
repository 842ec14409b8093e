"""Sums and running totals. XLA adds pairwise along one axis, but in order across several.

JAX also keeps running totals of half precision, and running products of small integers, in their
own dtype. The faults below were seen in JAX 0.10.
"""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from ...._dtypes import SHORT_SUM
from ...._shapes import listed, slice_length
from ...._types import Array, DType
from ...formulas.totals import axis_by_axis
from ..precision import precisely
from ..stepping import has_only_cpus, in_order

_HALVES = (jnp.float16, jnp.bfloat16)
_DRIFTING = (*_HALVES, jnp.float32, jnp.complex64)


def _is_long(x: Array, axis: Any, dtype: DType) -> bool:
    return (x.dtype if dtype is None else dtype) in _DRIFTING and (
        slice_length(x, axis) or 0
    ) > SHORT_SUM


def _single(x: Array) -> Array:
    return x.astype(jnp.promote_types(x.dtype, jnp.float32))


def sum(x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False) -> Array:
    if not _is_long(x, axis, dtype):
        return jnp.sum(x, axis, dtype, keepdims=keepdims)
    x = x if dtype is None else x.astype(dtype)
    return axis_by_axis(jnp.sum, _single(x), listed(axis, x.ndim), keepdims).astype(x.dtype)


def mean(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    if not _is_long(x, axis, None):
        return jnp.mean(x, axis, keepdims=keepdims)
    count = float(slice_length(x, axis) or 0)
    return (sum(_single(x), axis=axis, keepdims=keepdims) / count).astype(x.dtype)


@precisely
def vecdot(x1: Array, x2: Array, /) -> Array:
    dtype = jnp.result_type(x1, x2)
    if not _is_long(x1, -1, dtype):
        return jnp.vecdot(x1, x2)
    return sum_of_products(_single(x1.astype(dtype)).conj(), x2, -1).astype(dtype)


@partial(jax.jit, static_argnums=2)
def sum_of_products(x1: Array, x2: Array, axis: int) -> Array:
    """Along a long axis, in blocks. XLA would turn one sum into a matrix product, which drifts."""
    terms = x1 * x2
    axis %= terms.ndim
    count = terms.shape[axis] // SHORT_SUM
    whole, rest = jnp.split(terms, [count * SHORT_SUM], axis)
    blocks = whole.reshape(*terms.shape[:axis], count, SHORT_SUM, *terms.shape[axis + 1 :])
    return blocks.sum(axis + 1).sum(axis) + rest.sum(axis)


def cumulative_prod(x: Array, /, *, dtype: DType = None, **options: Any) -> Array:
    if dtype is None and x.dtype.kind in "biu":
        dtype = jnp.result_type(jnp.uint if x.dtype.kind == "u" else int)
    is_inexact = jnp.issubdtype(x.dtype if dtype is None else dtype, jnp.inexact)
    in_steps = is_inexact and x.ndim and has_only_cpus()
    return _running(_products_in_order if in_steps else jnp.cumulative_prod, x, dtype, options)


@partial(jax.jit, static_argnames=("axis", "dtype", "include_initial"))
def _products_in_order(
    x: Array, axis: int | None = None, dtype: DType = None, include_initial: bool = False
) -> Array:
    lanes = jnp.moveaxis(x if dtype is None else x.astype(dtype), axis or 0, -1)
    # The first factor starts the loop, since 1 times a complex infinity is NaN.
    first = lanes[..., :1]
    parts = (
        [first, in_order(jnp.multiply, first[..., 0], lanes[..., 1:])]
        if first.shape[-1]
        else [first]
    )
    if include_initial:
        parts.insert(0, jnp.ones((*lanes.shape[:-1], 1), lanes.dtype))
    return jnp.moveaxis(jnp.concat(parts, axis=-1), -1, axis or 0)


def cumulative_sum(x: Array, /, *, dtype: DType = None, **options: Any) -> Array:
    return _running(jnp.cumulative_sum, x, dtype, options)


def _running(native: Any, x: Array, dtype: DType, options: dict[str, Any]) -> Array:
    wanted = x.dtype if dtype is None else dtype
    if wanted not in _HALVES:
        return native(x, dtype=dtype, **options)
    return native(_single(x.astype(wanted)), **options).astype(wanted)
