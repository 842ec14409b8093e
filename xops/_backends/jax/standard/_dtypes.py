"""Where JAX gives a result of another type than the standard's."""

from typing import Any

import jax.numpy as jnp


class __array_namespace_info__(type(jnp.__array_namespace_info__())):  # type: ignore[misc]
    def devices(self) -> tuple[Any, ...]:
        return tuple(super().devices())
