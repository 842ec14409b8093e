"""Steps for which a body would need a size that Dask may not know, or keep every chunk."""

from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._shapes import along
from ..._types import Array, DType
from ..portable.grouping import Groups, Request
from . import checks, grouping, primitives, standard, totals
from .graphs import chunkwise
from .passes import reread
from .standard._reductions import accumulated

__all__ = [
    "argwhere",
    "bincount",
    "diff",
    "logcumsumexp",
    "polyval",
    "reread",
    "segment_totals",
    "unique_consecutive",
]

_LONGEST = 1 << 44  # more elements than any machine can hold


def diff(x: Array, n: int, axis: int) -> Array:
    return primitives.overlapping(partial(_differences, n, axis), x, axis, n)


def _differences(n: int, axis: int, x: NDArray[Any]) -> Any:
    if n >= x.shape[axis] or not x.size:
        return x[along(axis, slice(n, None))]
    return np.diff(x.astype(np.float32) if x.dtype == np.float16 else x, n, axis)


def argwhere(x: Array) -> Array:
    return standard.stack(standard.nonzero(x), axis=1) if x.ndim else None


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    def error() -> Exception:
        return ValueError(f"bincount: x must not be negative, got {int(standard.min(x))}")

    indices = _as_indices("bincount: x", checks.require(x, x >= 0, error))
    if weights is None:
        weights = standard.ones_like(indices)
    else:
        weights = standard.astype(weights, np.result_type(weights.dtype, np.float64))
    return totals.by_index(indices, weights, "sum", None, minlength)


def segment_totals(ids: Array, values: Array, how: str, dtype: DType) -> Array:
    """A total in `dtype` for each id up to the greatest. No id is negative."""
    values = standard.astype(values, dtype, copy=False)
    return totals.by_index(_as_indices("segment_reduce: ids", ids), values, how, None)


def _as_indices(source: str, x: Array) -> Array:
    """Non-negative integers that decide the length of a result."""

    def error() -> Exception:
        return MemoryError(f"{source} asks for an array of length {int(standard.max(x)) + 1}")

    return standard.astype(checks.require(x, x < _LONGEST, error), np.intp, copy=False)


def unique_consecutive(x: Array, request: Request) -> Groups:
    return grouping.consecutive(x, request)


def polyval(p: Array, x: Array) -> Array:
    """One task for each chunk, where Horner's rule would add two for each coefficient."""
    operands = (p, ["n", *range(1 - p.ndim, 0)]), (x, range(-x.ndim, 0))
    return chunkwise(_horner, range(-max(p.ndim - 1, x.ndim), 0), *operands, dtype=x.dtype)


def _horner(p: Array, x: Array) -> Array:
    return reduce(lambda total, term: total * x + term, p[1:], p[0] + np.zeros_like(x))


def logcumsumexp(x: Array, axis: int) -> Array:
    return accumulated(np.logaddexp, x, axis)
