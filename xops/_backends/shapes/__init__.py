"""The shape-only backend, on which `infer` runs the ops. Dtypes and promotion are NumPy's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..._types import Array, Device, DType, Shape
from ..base import Backend
from ..numpy import BACKEND as NUMPY
from . import primitives, standard
from .array import ShapeArray, constant


def _diff(x: Array, n: int, axis: int) -> Array:
    """No known length cuts the `n` steps short, and `n` may be huge."""
    return x if x.shape[axis] is None else None


class ShapesBackend(Backend):
    allows_unknown_sizes = True
    shortcuts: ClassVar[Mapping[str, Callable[..., Any]]] = {"diff": _diff}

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

    argsort: Any = staticmethod(primitives.argsort)
    compact: Any = staticmethod(primitives.compact)
    convolution: Any = staticmethod(primitives.convolution)
    diagonal_view: Any = staticmethod(primitives.diagonal_view)
    distances: Any = staticmethod(primitives.distances)
    grouping: Any = staticmethod(primitives.grouping)
    membership: Any = staticmethod(primitives.membership)
    order_statistics: Any = staticmethod(primitives.order_statistics)
    running_extreme: Any = staticmethod(primitives.running_extreme)
    scatter: Any = staticmethod(primitives.scatter)
    searchsorted: Any = staticmethod(primitives.searchsorted)
    sort: Any = staticmethod(primitives.sort)
    tally: Any = staticmethod(primitives.tally)
    top_indices: Any = staticmethod(primitives.top_indices)
    window_view: Any = staticmethod(primitives.window_view)


BACKEND = ShapesBackend("shapes", standard, standard)
