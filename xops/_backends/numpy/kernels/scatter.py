from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...._dtypes import SHORT_SUM
from ...._types import Array
from ...base import Backend
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["scatter"]

SPARSE_UPDATES = 16  # slots for each update, from which only the touched ones are widened
_UFUNCS: dict[str, np.ufunc] = {
    "sum": np.add,
    "prod": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
}


def scatter(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    if x.dtype == np.float16 and reduce in ("sum", "prod"):
        return None
    return scatter_into(x.copy(order="K"), indices, values, reduce)


def scatter_into(
    target: NDArray[Any], indices: NDArray[np.intp], values: NDArray[Any], reduce: str
) -> NDArray[Any]:
    """Scatter in place, casting the values on the way. An index out of range is an IndexError."""
    if reduce == "set":
        target[indices] = values
        return target
    if target.dtype.char in "fF" and reduce in ("sum", "prod") and len(indices) > SHORT_SUM:
        dtype = np.promote_types(target.dtype, np.float64)
        touched: Any = ... if len(target) < SPARSE_UPDATES * len(indices) else indices
        wide = np.empty_like(target, dtype)
        wide[touched] = target[touched]
        target[touched] = scatter_into(wide, indices, values, reduce)[touched]
        return target
    ufunc = _UFUNCS[reduce]
    with np.errstate(invalid="ignore"):  # `minimum.at` warns of a NaN, as `minimum` does not
        if target.ndim > 1 and target.size and target.flags.c_contiguous:
            _scatter_rows(ufunc, target, indices, values)
        elif values.dtype == target.dtype:
            ufunc.at(target, indices, values)
        else:
            for block in blocks(len(indices)):
                ufunc.at(target, indices[block], values[block].astype(target.dtype))
    return target


def _scatter_rows(
    ufunc: np.ufunc, target: NDArray[Any], indices: NDArray[np.intp], values: NDArray[Any]
) -> None:
    """`ufunc.at` is quick only on 1-d arrays of one dtype, so rows are spelt out as elements."""
    length, flat = len(target), target.reshape(-1)
    if indices.min(initial=0) < -length or indices.max(initial=0) >= length:
        raise IndexError  # multiplied by the width, it might wrap round into range
    width = flat.size // length
    within_row = np.arange(width)
    for block in blocks(len(indices), BLOCK_LENGTH // width + 1):
        elements = indices[block, None] * width + within_row
        ufunc.at(flat, elements.ravel(), values[block].astype(flat.dtype, copy=False).ravel())
