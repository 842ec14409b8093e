"""The NumPy backend."""

from typing import Any

import array_api_compat.numpy
import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from ..._dtypes import PYTHON_TYPES
from ..._types import Array, Device, DType
from ..base import Backend, kernel
from . import standard
from .kernels import (
    argsort,
    compact,
    convolution,
    diagonal_view,
    distances,
    grouping,
    lexical_order,
    map_elements,
    membership,
    order_statistics,
    reduce_pieces,
    running_extreme,
    scatter,
    searchsorted,
    sort,
    squares,
    tally,
    top_indices,
    window_view,
)
from .shortcuts import SHORTCUTS

_DEFAULT_DTYPES = {
    "real floating": np.dtype(PYTHON_TYPES[float]),
    "complex floating": np.dtype(PYTHON_TYPES[complex]),
    "integral": np.dtype(np.intp),
    "indexing": np.dtype(np.intp),
}


class NumPyBackend(Backend):
    shortcuts = SHORTCUTS

    argsort = kernel(argsort.argsort)
    compact = kernel(compact.compact)
    convolution = kernel(convolution.convolution)
    diagonal_view = kernel(diagonal_view.diagonal_view)
    distances = kernel(distances.distances)
    grouping = kernel(grouping.grouping)
    lexical_order = kernel(lexical_order.lexical_order)
    map_elements = kernel(map_elements.map_elements)
    membership = kernel(membership.membership)
    order_statistics = kernel(order_statistics.order_statistics)
    reduce_pieces = kernel(reduce_pieces.reduce_pieces)
    running_extreme = kernel(running_extreme.running_extreme)
    scatter = kernel(scatter.scatter)
    searchsorted = kernel(searchsorted.searchsorted)
    sort = kernel(sort.sort)
    sum_of_squares = kernel(squares.sum_of_squares)
    sums_of_products = kernel(squares.sums_of_products)
    tally = kernel(tally.tally)
    top_indices = kernel(top_indices.top_indices)
    window_view = kernel(window_view.window_view)

    def has_dtype(self, name: str, device: Device) -> bool:
        return name in self.dtypes

    def default_dtype(self, kind: str, device: Device) -> DType:
        return _DEFAULT_DTYPES[kind]

    def cast(self, x: Array, dtype: DType) -> Array:
        return x.astype(dtype, copy=False)

    def is_clean(self, x: Any) -> bool:
        return type(x) is ndarray and x.dtype in self.traits

    def are_clean(self, x1: Any, x2: Any) -> bool:
        traits = self.traits
        return type(x1) is ndarray is type(x2) and x1.dtype in traits and x2.dtype in traits

    def is_clean_float(self, x: Any) -> bool:
        return type(x) is ndarray and x.dtype in self.full_floats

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

    def device(self, x: Array) -> Device:
        return "cpu"

    def from_numpy(self, array: NDArray[Any], device: Device) -> Array:
        return array

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x)


BACKEND = NumPyBackend("numpy", standard, array_api_compat.numpy)
