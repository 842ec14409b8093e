"""The JAX backend. Its kernels choose by shape and dtype alone, so that they can be traced."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from ..._primitives.backend import NO_GRADIENT, Backend, Watcher, call_with_numpy
from ..._types import Array, Device, DType, Shape
from . import autodiff, standard
from . import kernels as kernels
from .transforms import JaxTransforms


class JaxBackend(Backend):
    transforms = JaxTransforms()

    def is_clean(self, x: Any) -> bool:
        return isinstance(x, jax.Array) and x.dtype in self.traits

    def checks_indices(self, x: Array) -> bool:
        return False

    def is_lazy(self, x: Array) -> bool:
        return isinstance(x, jax.core.Tracer)

    def watcher(self, args: Sequence[Any]) -> Watcher:
        """Under `jit`, nothing tells whether a derivative will be taken of the trace later."""
        return "autograd" if any(isinstance(x, jax.core.Tracer) for x in args) else None

    def adapt(self, primitive: Any, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
        return autodiff.adapt(self, primitive, args, options)

    def is_on(self, kind: str | None, args: Sequence[Any]) -> bool:
        return bool(jax.default_backend() == ("gpu" if kind == "cuda" else kind))

    def may_share_memory(self, x: Array, *others: Array) -> bool:
        return False  # JAX's arrays are immutable, so sharing cannot be observed

    def known(self, x: Array) -> Array:
        return x.to_concrete_value() if self.is_lazy(x) else x

    def can_look_at(self, x: Array) -> bool:
        return self.is_on("cpu", ()) and self.known(x) is not None

    def untraced(self, x: Array) -> Array:
        known = None if self.traits[x.dtype].is_inexact else self.known(x)
        return x if known is None else known

    def device(self, x: Array) -> Device:
        # An uncommitted array follows the others to their device.
        return None if self.is_lazy(x) or not x.committed else x.device

    def resolve_device(self, device: Device) -> Device:
        return jax.devices(device)[0] if isinstance(device, str) else device

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x, np.float32 if x.dtype == jnp.bfloat16 else None)

    def call_on_host(
        self, f: Callable[..., Any], arguments: Sequence[Any], shape: Shape, dtype: DType
    ) -> Array:
        def on_host(*arrays: Array) -> NDArray[Any]:
            remaining = map(self.to_numpy, arrays)
            given = [next(remaining) if isinstance(x, jax.Array) else x for x in arguments]
            return call_with_numpy(f, given, shape).astype(dtype)

        def refuse(*_: Any) -> None:
            raise TypeError(f"apply_numpy: {NO_GRADIENT}")

        result = jax.ShapeDtypeStruct(shape, dtype)
        callback = jax.custom_jvp(
            lambda *xs: jax.pure_callback(on_host, result, *xs, vmap_method="sequential")
        )
        callback.defjvp(refuse)
        arrays = [x for x in arguments if isinstance(x, jax.Array)]
        return callback(*(arrays if self.traits[dtype].is_inexact else map(self.detach, arrays)))

    def detach(self, x: Array) -> Array:
        return jax.lax.stop_gradient(x)


BACKEND = JaxBackend("jax", standard, jnp)
