"""The JAX backend. It has no kernels: XLA compiles the portable forms."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from .._types import Array, Device
from .base import Backend


class JaxBackend(Backend):
    def is_lazy(self, x: Array) -> bool:
        return isinstance(x, jax.core.Tracer)

    def device(self, x: Array) -> Device:
        # An uncommitted array follows the others to their device.
        return None if self.is_lazy(x) or not x.committed else x.device

    def resolve_device(self, device: Device) -> Device:
        return jax.devices(device)[0] if isinstance(device, str) else device

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x, np.float32 if x.dtype == jnp.bfloat16 else None)

    def detach(self, x: Array) -> Array:
        return jax.lax.stop_gradient(x)


BACKEND = JaxBackend("jax", jnp, jnp)
