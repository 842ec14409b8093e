"""The CuPy backend, for arrays on the current device."""

from collections.abc import Sequence
from typing import Any

import cupy
from numpy.typing import NDArray

from ..._compat import compat_module
from ..._primitives.backend import Backend
from ..._types import Array, Device, Shape
from . import kernels as kernels
from . import standard
from .devices import current_device


class CupyBackend(Backend):
    is_mutable = True

    def has_dtype(self, name: str, device: Device) -> bool:
        return name in self.dtypes

    def is_clean(self, x: Any) -> bool:
        return type(x) is cupy.ndarray and x.dtype in self.traits

    def checks_indices(self, x: Array) -> bool:
        return False

    def is_lazy(self, x: Array) -> bool:
        return False

    def is_on(self, kind: str | None, args: Sequence[Any]) -> bool:
        return kind == "cuda"

    def strides(self, x: Array) -> Shape | None:
        return None if x.flags.c_contiguous else tuple(step // x.itemsize for step in x.strides)

    def may_share_memory(self, x: Array, *others: Array) -> bool:
        return any(cupy.may_share_memory(x, y) for y in others)

    def can_overwrite(self, x: Array, *operands: Array) -> bool:
        is_dense = x.flags.c_contiguous or x.flags.f_contiguous
        return is_dense and not self.may_share_memory(x, *operands)

    def overlap(self, x: Array, y: Array) -> bool:
        return bool(cupy.shares_memory(x, y))

    def resolve_device(self, device: Device) -> Device:
        return current_device(device)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        array: NDArray[Any] = cupy.asnumpy(x)
        return array


BACKEND = CupyBackend("cupy", standard, compat_module("cupy"))
