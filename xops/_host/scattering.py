"""Updates by index."""

from typing import Any

import numpy as np

from .._dtypes import SHORT_SUM
from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values

_UFUNCS: dict[str, np.ufunc] = {
    "sum": np.add,
    "prod": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
}


def scatter(x: Values, indices: Values, values: Values, reduce: str) -> Values | None:
    return scatter_over(x.copy(order="K"), indices, values, reduce)


def scatter_over(target: Values, indices: Values, values: Values, reduce: str) -> Values | None:
    if target.dtype == np.float16 and reduce in ("sum", "prod"):
        return None
    if reduce == "set":
        target[indices] = values
        return target
    if target.dtype.char in "fF" and reduce in ("sum", "prod") and len(indices) > SHORT_SUM:
        touched: Any = ... if len(target) < limits.sparse_slots * len(indices) else indices
        wide = np.empty_like(target, np.promote_types(target.dtype, np.float64))
        wide[touched] = target[touched]
        _accumulate(_UFUNCS[reduce], wide, indices, values)
        target[touched] = wide[touched]
    else:
        _accumulate(_UFUNCS[reduce], target, indices, values)
    return target


@np.errstate(all="ignore")
def _accumulate(ufunc: np.ufunc, target: Values, indices: Values, values: Values) -> None:
    """`ufunc.at` is quick only on 1-d arrays of one dtype, so rows are spelt out as elements."""
    if not (target.size and target.flags.c_contiguous):
        ufunc.at(target, indices, values)
        return
    flat, width = target.reshape(-1), target.size // len(target)
    for block in blocks(len(indices), limits.block // width):
        places = indices[block] if width == 1 else indices[block, None] * width + np.arange(width)
        ufunc.at(flat, places.reshape(-1), values[block].astype(flat.dtype, copy=False).reshape(-1))
