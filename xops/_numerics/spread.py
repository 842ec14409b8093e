"""Variances and Euclidean lengths, from the primitive that sums squares."""

import math
from typing import Any

from .. import _primitives as prims
from .._backends import Backend
from .._primitives.squares import Squares, Terms
from .._shapes import is_array
from .._types import Array


def variance(
    backend: Backend, x: Array, kept: Array | None, terms: Terms, correction: float, keepdims: bool
) -> Array:
    """The variance, or its root. It is NaN if `correction` leaves nothing of the count."""
    xp = backend.xp
    total, unit, count = _squares(backend, x, kept, terms, keepdims)
    if is_array(count):
        count = backend.cast(count, total.dtype)
    is_defined = count > max(correction, 0)
    # The NaN is put in last, so that it stays out of gradients.
    if is_array(count):
        mean = total / xp.where(is_defined, count - correction, 1.0)
    else:
        mean = total / (count - correction if is_defined else math.nan)
    with backend.quiet():
        result = root(backend, mean) * unit if terms.rooted else mean * unit * unit
    return xp.where(is_defined, result, math.nan) if is_array(count) else result


def length(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    terms = Terms(axes, x.dtype, centred=False, rooted=True)
    total, unit, _ = _squares(backend, x, None, terms, keepdims=False)
    with backend.quiet():
        return root(backend, total) * unit


def root(backend: Backend, x: Array) -> Array:
    """The square root, with a gradient of 0 where it has no finite slope."""
    xp, is_zero = backend.xp, x == 0
    return xp.where(is_zero, 0.0, xp.sqrt(xp.where(is_zero, 1.0, x)))


def _squares(backend: Backend, x: Array, kept: Array | None, terms: Terms, keepdims: bool) -> Any:
    with backend.quiet():
        squares: Squares = prims.sum_of_squares(backend, x, kept, terms)
    if keepdims:
        return squares
    return [backend.xp.squeeze(part, terms.axes) if is_array(part) else part for part in squares]
