"""Ops whose bodies need a size that Dask may not know."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._shapes import along
from ..._types import Array
from . import checks, primitives, standard, totals

__all__ = ["argwhere", "bincount", "diff", "segment_totals"]


def diff(x: Array, n: int, axis: int) -> Array:
    return primitives.overlapping(partial(_differences, n, axis), x, axis, n)


def _differences(n: int, axis: int, x: NDArray[Any]) -> NDArray[Any]:
    if n >= x.shape[axis] or not x.size:
        return x[along(axis, slice(n, None))]
    return np.diff(x.astype(np.float32) if x.dtype == np.float16 else x, n, axis)


def argwhere(x: Array) -> Array:
    return standard.stack(standard.nonzero(x), axis=1) if x.ndim else None


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    def error() -> Exception:
        return ValueError(f"bincount: x must not be negative, got {int(standard.min(x))}")

    indices = checks.require(x, x >= 0, error)
    indices = standard.astype(standard.clip(indices, max=np.iinfo(np.intp).max), np.intp)
    if weights is None:
        weights = standard.ones_like(indices)
    else:
        weights = standard.astype(weights, np.result_type(weights.dtype, np.float64))
    return totals.by_index(indices, weights, "sum", None, minlength)


def segment_totals(ids: Array, values: Array, how: str) -> Array:
    """A total for each id up to the greatest. None is negative."""
    return totals.by_index(ids, values, how, None)
