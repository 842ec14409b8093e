"""The MLX backend. Its arrays lie in memory that every device shares, so they name no device."""

from collections.abc import Mapping, Sequence
from typing import Any

import mlx.core as mx
import numpy as np
from numpy.typing import NDArray

from ..._primitives.backend import Backend
from ..._types import Array, Device
from . import kernels as kernels
from . import standard
from .transforms import MlxTransforms, adapt, is_tracing


class MlxBackend(Backend):
    hides_tracking = True
    transforms = MlxTransforms()

    def is_clean(self, x: Any) -> bool:
        return isinstance(x, mx.array)

    def is_lazy(self, x: Array) -> bool:
        return is_tracing.get()

    def adapt(self, primitive: Any, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
        return adapt(self, primitive, args, options)

    def checks_indices(self, x: Array) -> bool:
        return False

    def detach(self, x: Array) -> Array:
        return mx.stop_gradient(x)

    def may_share_memory(self, x: Array, *others: Array) -> bool:
        # A write in MLX replaces the contents of one Python object, and so reaches no other.
        return any(x is y for y in others)

    def device(self, x: Array) -> Device:
        return None

    def to_device(self, x: Array, device: Device) -> Array:
        return standard.asarray(x, device=device)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.array(x.astype(mx.float32) if x.dtype == mx.bfloat16 else x)


BACKEND = MlxBackend("mlx", standard, mx)
