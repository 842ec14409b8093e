"""The shape-only backend, on which `infer` runs the ops. Dtypes and promotion are NumPy's."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._primitives.backend import Backend
from ..._types import Array, Device, DType, Shape
from ..registry import NUMPY
from . import kernels as kernels
from . import operators as operators
from . import standard
from .array import ShapeArray, constant


class ShapesBackend(Backend):
    allows_unknown_sizes = True

    def is_clean(self, x: Any) -> bool:
        return type(x) is ShapeArray and x.dtype in self.traits

    def adopts(self, other: object) -> bool:
        return other is NUMPY

    def defect(self, x: Array) -> str | None:
        return NUMPY.defect(x)

    def clean(self, x: Array) -> Array:
        return standard.asarray(NUMPY.clean(x) if isinstance(x, np.ndarray) else x)

    def is_lazy(self, x: Array) -> bool:
        return getattr(x, "values", None) is None

    def device(self, x: Array) -> Device:
        return ShapeArray.device

    def from_numpy(self, array: NDArray[Any], device: Device) -> Array:
        return constant(array)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x)

    def count_along(self, x: Array, axis: int) -> Array:
        return ShapeArray((), np.intp)

    def call_on_host(
        self, f: Callable[..., Any], arguments: Sequence[Any], shape: Shape, dtype: DType
    ) -> Array:
        return ShapeArray(shape, dtype)


BACKEND = ShapesBackend("shapes", standard, standard)
