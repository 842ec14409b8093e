"""Small steps that the formulas share."""

import math
from collections.abc import Sequence

from ..._backends import Backend
from ..._types import Array
from ..series import horner

INF, NAN = math.inf, math.nan

_SERIES_REACH = 2.0**-6
_EXPM1_SERIES = [1 / math.factorial(k + 1) for k in range(8)]
_LOG1P_SERIES = [(-1) ** k / (k + 1) for k in range(10)]


def patched(backend: Backend, result: Array, *cases: tuple[Array, Array | float]) -> Array:
    """`result`, with each case's value where its mask holds. A later case beats an earlier one."""
    for mask, value in cases:
        result = backend.xp.where(mask, value, result)
    return result


def inside(backend: Backend, *arrays: Array) -> tuple[Array, list[Array]]:
    """Where all are positive and finite, and the arrays with 1 everywhere else."""
    is_inside = (arrays[0] > 0) & (arrays[0] < INF)
    for x in arrays[1:]:
        is_inside = is_inside & (x > 0) & (x < INF)
    return is_inside, [backend.xp.where(is_inside, x, 1.0) for x in arrays]


def column(backend: Backend, values: Sequence[float], like: Array) -> Array:
    """Constants along a new first axis."""
    return backend.from_python(values, like.dtype, backend.device(like))[:, None]


def plus_or_minus(backend: Backend, is_plus: Array, like: Array) -> Array:
    return 2 * backend.cast(is_plus, like.dtype) - 1


def magnitude(backend: Backend, x: Array) -> Array:
    """Unlike `abs`, it has a slope at 0, as a formula that is smooth there needs."""
    return backend.xp.where(x < 0, -x, x)


def is_whole(backend: Backend, x: Array) -> Array:
    return backend.xp.floor(x) == x


def alternating(backend: Backend, whole: Array) -> Array:
    """-1 to the power of a whole number."""
    whole = backend.detach(whole)
    return 1 - 2 * (whole - 2 * backend.xp.floor(whole / 2))


def sin_pi(backend: Backend, x: Array) -> Array:
    """Half turns come off exactly before pi, which is rounded, comes in."""
    whole = backend.xp.round(backend.detach(x))
    return alternating(backend, whole) * backend.xp.sin(math.pi * (x - whole))


def snapped(backend: Backend, x: Array, is_integral: Array) -> Array:
    """`x`, rounded where it is known to be a whole number, with the gradient that it had."""
    xp, value = backend.xp, backend.detach(x)
    return x + xp.where(is_integral & xp.isfinite(value), xp.round(value) - value, -0.0)


def softplus(backend: Backend, x: Array) -> Array:
    """log(1 + exp(x))"""
    xp = backend.xp
    return xp.where(x < 0, 0.0, x) + xp.log1p(xp.exp(-magnitude(backend, x)))


def log_ratio(backend: Backend, x: Array, y: Array) -> Array:
    """log(x / y) of positive numbers, which keeps its digits near 0, and does not overflow."""
    xp = backend.xp
    size = xp.abs(xp.log(backend.detach(x / y)))
    is_near, is_far = size < 0.5, size > 80
    near = xp.log1p(xp.where(is_near, x - y, 0.0) / y)
    middle = xp.log(xp.where(is_far, 1.0, x) / xp.where(is_far, 1.0, y))
    return patched(backend, middle, (is_near, near), (is_far, xp.log(x) - xp.log(y)))


def expm1_ratio(backend: Backend, x: Array) -> Array:
    """expm1(x) / x"""
    xp = backend.xp
    is_near, is_far = xp.abs(x) < _SERIES_REACH, x > 50
    middle, far = xp.where(is_near | is_far, 1.0, x), xp.clip(x, 50.0, 1000.0)
    root = xp.exp(far / 2)  # exp(x) would overflow before the result does
    near = horner(_EXPM1_SERIES, xp.where(is_near, x, 0.0))
    return patched(backend, xp.expm1(middle) / middle, (is_near, near), (is_far, root / far * root))


def log1p_ratio(backend: Backend, x: Array) -> Array:
    """log1p(x) / x"""
    xp = backend.xp
    is_near = xp.abs(x) < _SERIES_REACH
    near, far = xp.where(is_near, x, 0.0), xp.where(is_near, 1.0, x)
    return xp.where(is_near, horner(_LOG1P_SERIES, near), xp.log1p(far) / far)
