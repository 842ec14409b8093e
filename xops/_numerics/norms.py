"""Norms of every order, of arrays in single or double precision."""

import math
from typing import Any

from .. import _primitives as prims
from .._args import as_real
from .._args.arrays import as_constant
from .._args.scalars import describe
from .._backends import Backend
from .._call import Call
from .._shapes import has_empty_slices, with_axes_kept
from .._types import Array

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


def as_matrix_order(call: Call, name: str, order: Any) -> Any:
    order = order if isinstance(order, str) else as_real(call, name, order)
    order = "fro" if order == "f" else order
    if order not in _MATRIX_ORDERS:
        wanted = "'fro', 'nuc', or 1, 2, inf or their negatives"
        raise call.value_error(f"{name} must be {wanted} for matrices, got {describe(order)}")
    return order


def as_vector_order(call: Call, order: Any) -> float:
    if isinstance(order, str):
        raise call.value_error(f"ord must be a number for vectors, got {order!r}")
    return as_constant(call, "ord", order)


def checked_norm(
    call: Call, backend: Backend, x: Array, order: Any, axes: tuple[int, ...], *, is_matrix: bool
) -> Array:
    """A vector or matrix norm. An order that takes a minimum is refused for empty slices."""
    minimized = {-2: axes, -1: axes[1:], -math.inf: axes[:1]} if is_matrix else {-math.inf: axes}
    if has_empty_slices(x, minimized.get(order, ())):
        raise call.value_error(f"ord {order} takes a minimum, but x has shape {tuple(x.shape)}")
    with backend.quiet():
        return (matrix_norm if is_matrix else _vector_norm)(backend, x, order, axes)


def _vector_norm(backend: Backend, x: Array, order: float, axes: tuple[int, ...]) -> Array:
    if order == 2:
        return prims.euclidean_length(backend, x, axes)
    xp, traits = backend.xp, backend.traits[x.dtype]
    if order == 0:
        return backend.cast(xp.count_nonzero(x, axis=axes), backend.dtypes[traits.component.name])
    sizes = xp.abs(x)
    if order == 1 or has_empty_slices(x, axes):
        return xp.sum(sizes, axis=axes) + (math.inf if order < 0 else 0.0)
    dominant = (xp.max if order > 0 else xp.min)(sizes, axis=axes)
    if math.isinf(order):
        return dominant
    # Relative to the dominant element, powers neither overflow nor all vanish.
    dominant = backend.detach(dominant)
    is_ordinary = (dominant > 0) & (dominant < math.inf)
    scale = xp.where(is_ordinary, dominant, 1.0)
    ratios = xp.divide(sizes, with_axes_kept(scale, axes, x.ndim))
    is_zero = ratios == 0  # where a low power has no finite slope
    powers = xp.where(is_zero, 0.0, xp.pow(xp.where(is_zero, 1.0, ratios), order))
    total = xp.where(is_ordinary, xp.sum(powers, axis=axes), 1.0)
    return xp.where(is_ordinary, scale * xp.pow(total, 1 / order), dominant)


def matrix_norm(backend: Backend, x: Array, order: Any, axes: tuple[int, ...]) -> Array:
    if order == "fro":
        return prims.euclidean_length(backend, x, axes)
    xp = backend.xp
    x = xp.moveaxis(x, axes, (-2, -1))
    if order in ("nuc", 2, -2):
        sizes = singular_values(backend, x)
    else:
        sizes = xp.sum(xp.abs(x), axis=-1 if math.isinf(order) else -2)
    if order == "nuc" or sizes.shape[-1] == 0:
        return xp.sum(sizes, axis=-1)
    return (xp.max if order > 0 else xp.min)(sizes, axis=-1)


def singular_values(backend: Backend, x: Array) -> Array:
    """All NaN for a matrix that is not finite, on which backends may raise instead."""
    xp = backend.xp
    if 0 in x.shape:
        return xp.sum(xp.abs(x), axis=-1)[..., : min(x.shape[-2:])]
    is_finite = xp.isfinite(x)
    values = xp.linalg.svdvals(xp.where(is_finite, x, 0.0))
    return xp.where(xp.all(is_finite, axis=(-2, -1))[..., None], values, math.nan)
