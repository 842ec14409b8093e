"""CuPy's kernels. They follow CuPy 14's documentation and source, and have never been run."""

import cupy

from ... import _cuda
from ..._dtypes import SHORT_SUM
from ..._primitives.primitive import register, without_backend
from ..._types import Array
from .cuda import CupyCard

_ATOMIC_STAND_INS = {
    **{name: name for name in ("int32", "uint32", "uint64", "float32", "float64")},
    "int64": "uint64",
}


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return x.diagonal(offset, axis1, axis2)


def scatter(x: Array, indices: Array, values: Array, reduce: str) -> Array:
    """Only sums are taken.

    For "set", any of several writes to one index may win, and CuPy's atomic minimum and maximum do
    not promise to keep a NaN.
    """
    dtype = _ATOMIC_STAND_INS.get(x.dtype.name)
    if reduce != "sum" or dtype is None or not values.size:
        return None
    if dtype == "float32" and len(indices) > SHORT_SUM:
        return scatter(x.astype(float), indices, values.astype(float), reduce).astype(dtype)
    totals = x.copy()
    cupy.add.at(totals.view(dtype), indices, values.view(dtype))
    return totals


def window_view(x: Array, length: int, axis: int) -> Array:
    shape = (*x.shape[:axis], x.shape[axis] - length + 1, *x.shape[axis + 1 :], length)
    return cupy.lib.stride_tricks.as_strided(x, shape, (*x.strides, x.strides[axis]))


register("cupy", *without_backend(diagonal_view, scatter, window_view))
_cuda.register_all("cupy", CupyCard)
