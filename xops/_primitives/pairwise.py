"""Distances between rows."""

import math
from collections.abc import Iterator

from .._types import Array
from .backend import Backend, primitive
from .tuning import limits


@primitive
def distances(backend: Backend, x: Array, y: Array, p: float) -> Array:
    """The `p`-norm of the difference between each row of `x` and each row of `y`.

    They have shapes (*stack, n, d) and (*stack, m, d), and are float32 or float64.
    """
    xp = backend.xp
    shape = (*x.shape[:-1], y.shape[-2])
    total = xp.zeros(shape, dtype=x.dtype, device=backend.device(x))
    if p in (0, 1):
        for gaps in differences(backend, x, y):
            total = total + xp.sum(xp.abs(xp.sign(gaps) if p == 0 else gaps), axis=0)
        return total
    largest = total
    operands = (x, y) if p == math.inf else (backend.detach(x), backend.detach(y))
    for gaps in differences(backend, *operands):
        largest = xp.maximum(largest, xp.max(xp.abs(gaps), axis=0))
    if p == math.inf:
        return largest

    # Relative to the largest difference, powers neither overflow nor all vanish.
    is_ordinary = (largest > 0) & (largest < math.inf)
    scale = xp.where(is_ordinary, largest, 1.0)
    with backend.quiet():
        for gaps in differences(backend, x, y):
            total = total + xp.sum(_power(backend, xp.divide(gaps, scale), p), axis=0)
    return xp.where(is_ordinary, scale * xp.where(is_ordinary, total, 1.0) ** (1 / p), largest)


def differences(backend: Backend, x: Array, y: Array) -> Iterator[Array]:
    """Arrays of shape (k, *stack, n, m), for a few coordinates at a time."""
    pairs = math.prod(x.shape[:-1]) * y.shape[-2]
    step, length = max(limits.temporary // max(pairs, 1), 1), x.shape[-1]
    x, y = backend.xp.moveaxis(x, -1, 0), backend.xp.moveaxis(y, -1, 0)
    for start in range(0, length, step):
        some = slice(start, min(start + step, length))
        with backend.quiet():
            gaps = x[some, ..., :, None] - y[some, ..., None, :]
        yield gaps


def _power(backend: Backend, x: Array, p: float) -> Array:
    xp = backend.xp
    if p == 2:
        return x * x
    if p > 2:
        return xp.abs(x) ** p
    is_zero = x == 0  # where a derivative is infinite
    return xp.where(is_zero, 0.0, xp.abs(xp.where(is_zero, 1.0, x)) ** p)
