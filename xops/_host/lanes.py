"""Reductions and normalisations over adjacent axes, each in one call of the core.

The core sees an array in the shape (outer, length, inner). A lane is one line along the middle
axis, which is the one that is reduced.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._primitives.squares import Terms
from .._types import Shape
from . import core
from .core import compiled, threads_for
from .keys import Values

Axes = tuple[int, ...]


def as_lanes(x: Values, axes: Axes, in_order: bool = False) -> Values | None:
    """`x` in the shape (outer, length, inner), if the core can take it so without a copy."""
    if not (axes and x.size and x.dtype in core.FLOATS and core.is_on()):
        return None
    first, stop = min(axes), max(axes) + 1
    if stop - first != len(axes):
        return None
    if len(axes) == x.ndim and x.flags.f_contiguous and not in_order:
        x = x.T
    shape = math.prod(x.shape[:first]), -1, math.prod(x.shape[stop:])
    try:
        return core.ready(x.reshape(shape, copy=False))
    # A reshape would copy all of `x`, whereas the portable form works in pieces.
    except ValueError:
        return None


def _reduced_shape(x: Values, axes: Axes, keepdims: bool) -> Shape:
    return (*x.shape[: min(axes)], *(1,) * (len(axes) * keepdims), *x.shape[max(axes) + 1 :])


def reduced(kernel: Any, x: Values, axes: Axes, keepdims: bool, *options: Any) -> Any:
    """Reduce `x` in the core. None if `x` does not suit, or if `kernel` returns False."""
    if (lanes := as_lanes(x, axes)) is None:
        return None
    out = core.empty(_reduced_shape(x, axes, keepdims), x.dtype)
    return None if kernel(lanes, out, *options, threads_for(x.size)) is False else out


def as_scalar(x: Values | None) -> Any:
    """Turn a 0-d array into a NumPy scalar, which is what NumPy's own reductions return."""
    return x if x is None or x.ndim else x[()]


def nan_total(x: Values, axes: Axes, keepdims: bool, dtype: Any, is_mean: bool) -> Any:
    if not (core.is_on() and x.dtype == dtype):
        return None
    total = reduced(compiled.nan_total, x, axes, keepdims, is_mean)
    return total if is_mean else as_scalar(total)


def variance(
    x: Values, kept: Any, terms: Terms, correction: float, keepdims: bool, skips_nan: bool = False
) -> Any:
    if not (core.is_on() and kept is None and terms.centred and x.dtype == terms.dtype):
        return None
    options = correction, terms.rooted, skips_nan
    result = reduced(compiled.spread, x, terms.axes, keepdims, *options)
    return result if skips_nan else as_scalar(result)


def euclidean_length(x: Values, axes: Axes) -> Any:
    return as_scalar(reduced(compiled.lengths, x, axes, False)) if core.is_on() else None


def nan_position(
    x: Values, axis: int | None, keepdims: bool, largest: bool, error: Callable[[], Exception]
) -> Any:
    axes = tuple(range(x.ndim)) if axis is None else (axis,)
    if (lanes := as_lanes(x, axes, in_order=True)) is None:
        return None
    out = core.empty(_reduced_shape(x, axes, keepdims), np.int64)
    if not compiled.nan_position(lanes, out, largest, threads_for(x.size)):
        raise error()
    return as_scalar(out)


def _exponentials(name: str, x: Values, axes: Axes, keepdims: bool | None = None) -> Any:
    if (lanes := as_lanes(x, axes, in_order=keepdims is None)) is None:
        return None
    out = core.empty(x.shape if keepdims is None else _reduced_shape(x, axes, keepdims), x.dtype)
    getattr(compiled, name)(lanes, out, threads_for(4 * x.size))
    return out


def softmax(x: Values, axes: Axes) -> Any:
    return _exponentials("softmax", x, axes)


def log_softmax(x: Values, axes: Axes) -> Any:
    return _exponentials("log_softmax", x, axes)


def logsumexp(x: Values, axes: Axes, keepdims: bool) -> Any:
    return _exponentials("logsumexp", x, axes, keepdims)
