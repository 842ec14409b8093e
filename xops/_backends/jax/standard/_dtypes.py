"""Inspection. JAX 0.10 gives the devices as a list, where the standard wants a tuple."""

from typing import Any

import jax.numpy as jnp


class __array_namespace_info__(type(jnp.__array_namespace_info__())):  # type: ignore[misc]
    def devices(self) -> tuple[Any, ...]:
        return tuple(super().devices())
