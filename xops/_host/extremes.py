"""Minima and maxima, of whole slices and running along them, and their positions."""

import math
from typing import Any

import numpy as np

from . import core
from .keys import Values, equal_or_nan
from .lanes import as_scalar, reduced


def running_extreme(x: Values, axis: int, largest: bool) -> tuple[Values, Values] | None:
    if not core.is_on():
        return None
    lanes = core.ready(x).reshape(
        math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :])
    )
    values, indices = core.empty(x.shape, lanes.dtype), core.empty(x.shape, np.int64)
    core.compiled.running_extreme(lanes, largest, values, indices)
    return values.astype(x.dtype, copy=False), indices


def nan_extreme(x: Values, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Any:
    found = reduced(core.compiled.nan_extreme, x, axes, keepdims, largest) if core.is_on() else None
    if found is not None:
        return as_scalar(found)
    extreme: np.ufunc = np.fmax if largest else np.fmin
    best = extreme.reduce(x, axes, keepdims=keepdims)
    return np.where(best == best, best, np.nan) if x.dtype.kind == "c" else best


def first_match(x: Values, wanted: Values, axis: Any, keepdims: bool) -> Any:
    return equal_or_nan(x, wanted).argmax(axis, keepdims=keepdims)
