"""Where JAX gives a result in another type than the standard's, or works in too narrow a one."""

from typing import Any

import jax.numpy as jnp

from ...._types import Array, DType


def cumulative_prod(x: Array, /, *, dtype: DType = None, **options: Any) -> Array:
    if dtype is None and x.dtype.kind in "biu":
        dtype = jnp.result_type(jnp.uint if x.dtype.kind == "u" else int)
    return _in_single_precision(jnp.cumulative_prod, x, dtype, options)


def cumulative_sum(x: Array, /, *, dtype: DType = None, **options: Any) -> Array:
    return _in_single_precision(jnp.cumulative_sum, x, dtype, options)


def std(x: Array, /, **options: Any) -> Array:
    return _in_single_precision(jnp.std, x, None, options)


def _in_single_precision(native: Any, x: Array, dtype: DType, options: dict[str, Any]) -> Array:
    wanted = x.dtype if dtype is None else dtype
    if wanted not in (jnp.float16, jnp.bfloat16):
        return native(x, dtype=dtype, **options)
    return native(x.astype(wanted).astype(jnp.float32), **options).astype(wanted)


class __array_namespace_info__(type(jnp.__array_namespace_info__())):  # type: ignore[misc]
    def devices(self) -> tuple[Any, ...]:
        return tuple(super().devices())
