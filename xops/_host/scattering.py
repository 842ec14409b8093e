"""Updates by index."""

from typing import Any

import numpy as np

from .._dtypes import SHORT_SUM
from .._primitives.tuning import limits
from . import core
from .keys import Values

_COMPILED = {*core.FLOATS, np.dtype(np.int64)}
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
        _accumulate(reduce, wide, indices, values)
        target[touched] = wide[touched]
    else:
        _accumulate(reduce, target, indices, values)
    return target


def _accumulate(reduce: str, target: Values, indices: Values, values: Values) -> None:
    is_dense = target.size and target.flags.carray
    if core.is_on() and is_dense and values.dtype in _COMPILED and indices.dtype == np.int64:
        rows = core.ready(values).reshape(len(values), target.size // len(target))
        threads = core.threads_for(rows.size)
        if core.compiled.reduce_by_index(rows, core.ready(indices), reduce, target, None, threads):
            return
        raise IndexError("an index is out of range")
    with np.errstate(all="ignore"):
        _UFUNCS[reduce].at(target, indices, values)


def mean_by_index(indices: Values, values: Values, length: int) -> Values | None:
    if not (core.is_on() and values.size and values.dtype in core.FLOATS):
        return None
    totals, sizes = np.zeros((length, *values.shape[1:])), np.zeros(length, np.int64)
    rows, threads = core.ready(values).reshape(len(values), -1), core.threads_for(values.size)
    core.compiled.reduce_by_index(rows, core.ready(indices), "sum", totals, sizes, threads)
    with np.errstate(all="ignore"):
        return np.asarray((totals.T / sizes).T, values.dtype)
