"""The NumPy backend."""

from typing import Any

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from ..._compat import compat_module
from ..._dtypes import PYTHON_TYPES
from ..._primitives.backend import Backend
from ..._types import Array, Device, DType, Shape
from . import kernels as kernels
from . import standard

_DEFAULT_DTYPES = {
    "real floating": np.dtype(PYTHON_TYPES[float]),
    "complex floating": np.dtype(PYTHON_TYPES[complex]),
    "integral": np.dtype(np.intp),
    "indexing": np.dtype(np.intp),
}


class NumPyBackend(Backend):
    is_mutable = True

    def has_dtype(self, name: str, device: Device) -> bool:
        return name in self.dtypes

    def default_dtype(self, kind: str, device: Device) -> DType:
        return _DEFAULT_DTYPES[kind]

    def cast(self, x: Array, dtype: DType) -> Array:
        return x.astype(dtype, copy=False)

    def is_clean(self, x: Any) -> bool:
        return type(x) is ndarray and x.dtype in self.traits

    def is_clean_beside(self, x: Any, clean: Array) -> bool:
        return type(x) is ndarray and x.dtype in self.traits

    def defect(self, x: Array) -> str | None:
        if isinstance(x, np.matrix):
            return "a numpy.matrix (convert it with numpy.asarray)"
        if type(x) is not ndarray and isinstance(x, np.ma.MaskedArray):
            return "a masked array (resolve the mask with its filled or compressed method)"
        return None

    def clean(self, x: Array) -> Array:
        return np.asarray(x, None if x.dtype.isnative else x.dtype.newbyteorder())

    def is_lazy(self, x: Array) -> bool:
        return False

    def is_readable(self, x: Array) -> bool:
        return True

    def strides(self, x: Array) -> Shape | None:
        return None if x.flags.c_contiguous else tuple(step // x.itemsize for step in x.strides)

    def may_share_memory(self, x: Array, *others: Array) -> bool:
        return any(np.may_share_memory(x, y) for y in others)

    def overlap(self, x: Array, y: Array) -> bool:
        return np.shares_memory(x, y)

    def can_overwrite(self, x: Array, *operands: Array) -> bool:
        repeats = any(stride == 0 and n > 1 for stride, n in zip(x.strides, x.shape, strict=True))
        return x.flags.writeable and not repeats and not self.may_share_memory(x, *operands)

    def device(self, x: Array) -> Device:
        return "cpu"

    def from_numpy(self, array: NDArray[Any], device: Device) -> Array:
        return array

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x)


BACKEND = NumPyBackend("numpy", standard, compat_module("numpy"))
