"""Distances between rows."""

import math
from collections.abc import Iterator
from typing import Any

from .._types import Array
from .backend import Backend
from .precision import widest
from .primitive import Outline, like_first, primitive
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


@distances.vjp
def _(backend: Backend, g: Array, lengths: Array, x: Array, y: Array, p: float) -> Any:
    return (
        ()
        if p < 1 or 0 in (*x.shape, *y.shape)
        else distance_gradients(backend, g, lengths, x, y, p)
    )


@distances.shape
def _(backend: Backend, x: Array, y: Array, p: float) -> Outline:
    return Outline((*x.shape[:-1], y.shape[-2]), x.dtype)


@primitive
def distance_gradients(
    backend: Backend, g: Array, lengths: Array, x: Array, y: Array, p: float
) -> tuple[Array, Array]:
    """The gradients of `distances`. It recomputes the differences, which autograd would store."""
    xp = backend.xp
    if p == 2 and (found := _by_products(backend, g, lengths, x, y)):
        return found
    if p == math.inf:  # shared among the coordinates that tie
        ties = [xp.sum(xp.abs(gaps) == lengths, axis=0) for gaps in differences(backend, x, y)]
        g = g / backend.cast(sum(ties), g.dtype)
    lengths, x_parts, y_parts = xp.where(lengths == 0, 1.0, lengths), [], []
    for gaps in differences(backend, x, y):
        pulls = _slopes(backend, gaps, lengths, p) * g
        x_parts.append(xp.sum(pulls, axis=-1))
        y_parts.append(-xp.sum(pulls, axis=-2))
    return xp.moveaxis(xp.concat(x_parts), 0, -1), xp.moveaxis(xp.concat(y_parts), 0, -1)


@distance_gradients.shape
def _(backend: Backend, g: Array, lengths: Array, x: Array, y: Array, p: float) -> Any:
    return like_first(backend, x), like_first(backend, y)


def _by_products(
    backend: Backend, g: Array, lengths: Array, x: Array, y: Array
) -> tuple[Array, Array] | None:
    """Euclidean gradients by matrix products, or None unless the values show it is accurate."""
    if not all(backend.is_readable(each) for each in (lengths, x, y)):
        return None
    xp, eps = backend.xp, backend.traits[x.dtype].eps
    if (least := float(xp.min(backend.detach(lengths)))) == 0:
        lengths = xp.where(lengths == 0, math.inf, lengths)
        least = float(xp.min(backend.detach(lengths)))
    reach = sum([float(xp.max(xp.abs(backend.detach(each)))) for each in (x, y)])
    allowed = least * eps ** (2 / 3)
    if not reach * eps < allowed:
        g, x, y = [widest(backend, each) for each in (g, x, y)]
    if not (reach * backend.traits[x.dtype].eps < allowed and eps**4 < least and reach < eps**-4):
        return None
    rates = g / lengths
    of_x = x * xp.sum(rates, axis=-1)[..., None] - xp.matmul(rates, y)
    of_y = y * xp.sum(rates, axis=-2)[..., None] - xp.matmul(xp.matrix_transpose(rates), x)
    return backend.cast(of_x, lengths.dtype), backend.cast(of_y, lengths.dtype)


def _slopes(backend: Backend, gaps: Array, lengths: Array, p: float) -> Array:
    """The derivatives of the norm in each coordinate."""
    xp = backend.xp
    if p == 2:
        return gaps / lengths
    if p == 1:
        return xp.sign(gaps)
    if p == math.inf:
        return xp.where(xp.abs(gaps) == lengths, xp.sign(gaps), 0.0)
    return xp.sign(gaps) * xp.where(gaps == 0, 1.0, xp.abs(gaps) / lengths) ** (p - 1)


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
