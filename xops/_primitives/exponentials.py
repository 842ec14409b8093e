"""Sums of exponentials, shifted so that none overflows. Arrays are float32 or float64."""

import math
from typing import Any

from .._shapes import has_empty_slices, with_axes_kept
from .._types import Array
from .backend import Backend
from .formulas import elementwise, is_surely_finite, unit_sign
from .primitive import primitive

_SAFE_EXPONENT = 80.0  # its exponential fits float32


@primitive
def softmax(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    with backend.quiet():
        terms = backend.xp.exp(x - peak_of(backend, x, axes))
        return terms / backend.xp.sum(terms, axis=axes, keepdims=True)


@softmax.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, axes: tuple[int, ...]) -> Any:
    return (y * (g - backend.xp.sum(g * y, axis=axes, keepdims=True)),)


@primitive
def log_softmax(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    with backend.quiet():
        shifted = x - peak_of(backend, x, axes)
        return shifted - _log_of_sum(backend, shifted, axes)[0]


@log_softmax.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, axes: tuple[int, ...]) -> Any:
    return (log_softmax_gradient(backend, g, y, axes),)


@primitive
def log_softmax_gradient(backend: Backend, g: Array, y: Array, axes: tuple[int, ...]) -> Array:
    return g - backend.xp.exp(y) * backend.xp.sum(g, axis=axes, keepdims=True)


@primitive
def logsumexp(backend: Backend, x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    with backend.quiet():
        log, _ = signed_logsumexp(backend, axes, x)
    return log if keepdims else backend.xp.squeeze(log, axis=axes)


@logsumexp.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, axes: tuple[int, ...], keepdims: bool) -> Any:
    xp, g = backend.xp, g if keepdims else with_axes_kept(g, axes, x.ndim)
    if not is_surely_finite(backend, y):  # an infinite result has no slope
        is_flat = xp.isinf(y if keepdims else with_axes_kept(y, axes, x.ndim))
        g, x = xp.where(is_flat, 0.0, g), xp.where(is_flat, 0.0, x)
    return (g * softmax(backend, x, axes),)


def signed_logsumexp(
    backend: Backend, axes: tuple[int, ...], a: Array, b: Array | None = None
) -> tuple[Array, Array]:
    """The logarithm of the size of ``sum(b * exp(a))``, and its sign. These may be complex."""
    xp = backend.xp
    heights = xp.real(a) if b is None else xp.where(b == 0, -math.inf, xp.real(a))
    peak = peak_of(backend, heights, axes)
    shifted = xp.where(xp.isinf(peak) & (heights == peak), 0.0, a - peak)
    if b is not None:
        # Keep a term of weight 0 unless it would overflow, since the weight's gradient depends on
        # it.
        shifted = xp.where((b == 0) & ~(xp.real(shifted) < _SAFE_EXPONENT), -math.inf, shifted)
    log, sign = _log_of_sum(backend, shifted, axes, b)
    return peak + log, xp.where(peak == -math.inf, 0.0, sign)


def peak_of(backend: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    """The greatest value along axes, or 0 if there is none. A shift by it needs no gradient."""
    reduce = backend.xp.sum if has_empty_slices(x, axes) else backend.xp.max
    return reduce(backend.detach(x), axis=axes, keepdims=True)


def _log_of_sum(
    backend: Backend, shifted: Array, axes: tuple[int, ...], weights: Array | None = None
) -> tuple[Array, Array]:
    """The logarithm of the size of ``sum(weights * exp(shifted))``, and its sign."""
    xp = backend.xp

    def total(x: Array) -> Array:
        return xp.sum(x if weights is None else x * weights, axis=axes, keepdims=True)

    if backend.traits[shifted.dtype].kind == "c":
        whole = total(xp.exp(shifted))
        return xp.log(xp.abs(whole)), xp.sign(whole)
    # The peak's term is exactly 1. Summed apart, it does not round the small ones away.
    ones = backend.cast(shifted == 0, shifted.dtype)
    lead, rest = total(ones), total(xp.exp(shifted) - ones)
    sign = xp.sign(backend.detach(lead + rest))
    size = sign * (lead + rest)
    is_small = size < 0.5
    excess = xp.where(is_small, 0.0, (sign * lead - 1) + sign * rest)
    return xp.where(is_small, xp.log(size), xp.log1p(excess)), sign


@elementwise
def sigmoid(backend: Backend, x: Array) -> Array:
    sign = unit_sign(backend, x)
    decay, is_positive = backend.xp.exp(-sign * x), (1 + sign) / 2
    return (is_positive + (1 - is_positive) * decay) / (1 + decay)


@sigmoid.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (sigmoid_slope(backend, x),)


@elementwise
def sigmoid_slope(backend: Backend, x: Array) -> Array:
    """The sigmoid's derivative. Computed as y * (1 - y), it would round to 0 in the upper tail."""
    decay = backend.xp.exp(-unit_sign(backend, x) * x)
    return decay / (1 + decay) / (1 + decay)
