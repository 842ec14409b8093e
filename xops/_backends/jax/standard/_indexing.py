"""For an index out of range, JAX makes up a value. These raise, or clamp where they cannot look."""

from functools import partial

import jax
import jax.numpy as jnp

from ...._types import Array


def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    axis = axis or 0
    return _taken(x, _checked(indices, x.shape[axis]), axis % x.ndim)


def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    return jnp.take_along_axis(x, _checked(indices, x.shape[axis]), axis, mode="clip")


@partial(jax.jit, static_argnums=2)
def _taken(x: Array, indices: Array, axis: int) -> Array:
    return x.at[(*(slice(None),) * axis, indices)].get(mode="clip")


def _checked(indices: Array, length: int) -> Array:
    if isinstance(indices, jax.core.Tracer) or not indices.size:
        return indices
    if all(device.platform == "cpu" for device in indices.devices()):
        values = jax.device_get(indices)
        for index in (int(values.min()), int(values.max())):
            if not -length <= index < length:
                raise IndexError(f"index {index} is out of range for length {length}")
    return indices
