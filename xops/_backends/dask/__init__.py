"""The Dask backend, for arrays whose chunks are NumPy's. Nothing here computes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import array_api_compat.dask.array
import numpy as np
from numpy.typing import NDArray

from ..._types import Array, Device, DType, Shape
from ..base import Backend, shortcuts_in
from ..library import call_with_numpy
from ..numpy import BACKEND as NUMPY
from . import checks, grouping, primitives, selection, sizes, squares, standard, totals
from . import shortcuts as _shortcuts
from .graphs import constant_values, without_empty_chunks
from .host import in_one_task, itself, taking_chunks, unpacked


class DaskBackend(Backend):
    allows_unknown_sizes = True
    shortcuts = shortcuts_in(_shortcuts)

    argsort: Any = staticmethod(primitives.argsort)
    compact: Any = staticmethod(primitives.compact)
    convolution: Any = staticmethod(primitives.convolution)
    count_along: Any = staticmethod(sizes.count_along)
    diagonal_view: Any = staticmethod(primitives.diagonal_view)
    distances: Any = staticmethod(primitives.distances)
    grouping: Any = staticmethod(grouping.grouping)
    lined_up: Any = staticmethod(sizes.lined_up)
    membership: Any = staticmethod(primitives.membership)
    order_statistics: Any = staticmethod(selection.order_statistics)
    require: Any = staticmethod(checks.require)
    running_extreme: Any = staticmethod(primitives.running_extreme)
    scatter: Any = staticmethod(totals.scatter)
    searchsorted: Any = staticmethod(primitives.searchsorted)
    sort: Any = staticmethod(primitives.sort)
    sum_of_squares: Any = staticmethod(squares.sum_of_squares)
    tally: Any = staticmethod(totals.tally)
    top_indices: Any = staticmethod(primitives.top_indices)
    window_view: Any = staticmethod(primitives.window_view)

    def concrete(self, x: Array, error: Callable[[], Exception]) -> Any:
        if (values := constant_values(x)) is not None:
            return values.tolist()
        if not checks.is_explaining.get():
            raise error()
        return self.to_numpy(x).tolist()

    def has_dtype(self, name: str, device: Device) -> bool:
        return name in self.dtypes

    def default_dtype(self, kind: str, device: Device) -> DType:
        return NUMPY.default_dtype(kind, device)

    def defect(self, x: Array) -> str | None:
        if isinstance(x._meta, (np.ndarray, np.generic)):
            defect = NUMPY.defect(x._meta)
            return defect and f"a Dask array of which each chunk is {defect}"
        return f"a Dask array whose chunks are of type {type(x._meta).__name__}, not NumPy's"

    def clean(self, x: Array) -> Array:
        return without_empty_chunks(x if x.dtype.isnative else x.astype(x.dtype.newbyteorder()))

    def is_lazy(self, x: Array) -> bool:
        return True

    def device(self, x: Array) -> Device:
        return "cpu"

    def to_device(self, x: Array, device: Device) -> Array:
        return standard.asarray(x, device=device)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x.compute())

    def call_on_host(
        self, f: Callable[..., Any], arguments: Sequence[Any], shape: Shape, dtype: DType
    ) -> Array:
        task, arrays = taking_chunks(partial(_call_with_numpy, f, shape), arguments)
        return unpacked(in_one_task(task, arrays), itself, shape, dtype)

    def __reduce__(self) -> str:
        return "BACKEND"


def _call_with_numpy(f: Callable[..., Any], shape: Shape, *arguments: Any) -> NDArray[Any]:
    return call_with_numpy(f, arguments, shape)


BACKEND = DaskBackend("dask", standard, array_api_compat.dask.array)
