"""The Dask backend, for arrays whose chunks are NumPy's. Its kernels only build graphs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._compat import compat_module
from ..._primitives.backend import Backend, call_with_numpy
from ..._primitives.primitive import register, without_backend
from ..._primitives.products import take_products_whole
from ..._types import Array, Device, DType, Shape
from ..registry import NUMPY
from . import (
    checks,
    grouping,
    kernels,
    randomness,
    selection,
    series,
    sizes,
    squares,
    standard,
    totals,
)
from .graphs import constant_values, largest_chunk, without_empty_chunks
from .host import in_one_task, itself, taking_chunks, unpacked
from .passes import reread

take_products_whole("dask")
register(
    "dask",
    *without_backend(kernels.argsort, kernels.compact, kernels.convolution, kernels.sort),
    *without_backend(kernels.diagonal_view, kernels.distances, kernels.membership),
    *without_backend(kernels.neighbour_differences, kernels.polynomial, kernels.window_view),
    *without_backend(kernels.running_extreme, kernels.running_logaddexp),
    *without_backend(kernels.search_rows, kernels.searchsorted, kernels.top_indices),
    *without_backend(kernels.exponential, kernels.lu, kernels.solve_triangular),
    *without_backend(kernels.long_formula, kernels.real_transform, randomness.draws),
    *without_backend(kernels.banded_solution, *series.KERNELS),
    *without_backend(grouping.grouping, grouping.runs),
    *without_backend(selection.order_statistics, squares.sum_of_squares),
    *without_backend(totals.reduce_by_index, totals.scatter, totals.tally),
)


class DaskBackend(Backend):
    allows_unknown_sizes = True

    count_along: Any = staticmethod(sizes.count_along)
    lined_up: Any = staticmethod(sizes.lined_up)
    require: Any = staticmethod(checks.require)
    reread: Any = staticmethod(reread)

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

    def chunk_shape(self, x: Array) -> Shape:
        return largest_chunk(x.chunks)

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


BACKEND = DaskBackend("dask", standard, compat_module("dask.array"))
