"""Modified Bessel functions of the first kind, of orders 0 and 1."""

import math

from .._types import Array
from .backend import Backend
from .series import horner

# By order: Taylor's series in (x / 2)**2, and the asymptotic one of i * sqrt(x) / exp(x) in 1 / x.
_TAYLOR = [[1 / (math.factorial(k) * math.factorial(k + n)) for k in range(36)] for n in (0, 1)]
_ASYMPTOTIC = [
    [
        math.prod(((2 * j - 1) ** 2 - 4 * n) / (8 * j) for j in range(1, k + 1))
        / math.sqrt(2 * math.pi)
        for k in range(24)
    ]
    for n in (0, 1)
]
# By float width: the x at which the asymptotic series takes over, and the terms that each needs.
_PLANS = {32: (9.0, 17, 10), 64: (20.0, 36, 24)}


def bessel_i_parts(backend: Backend, order: int, x: Array) -> tuple[Array, Array]:
    """The function as `factor * exp(exponent)`, in two parts that do not overflow."""
    xp = backend.xp
    reach, near_terms, far_terms = _PLANS[backend.traits[x.dtype].bits]
    is_near = xp.abs(x) < reach
    near, far = xp.where(is_near, x, 0.0) / 2, xp.where(is_near, reach, xp.abs(x))
    scaled = horner(_ASYMPTOTIC[order][:far_terms], 1 / far) / xp.sqrt(far)
    series = horner(_TAYLOR[order][:near_terms], near * near)
    if order:
        series, scaled = series * near, xp.where(x < 0, -scaled, scaled)
    return xp.where(is_near, series, scaled), xp.where(is_near, 0.0, far)


def bessel_i(backend: Backend, order: int, x: Array) -> Array:
    bounded = backend.xp.clip(x, -1000.0, 1000.0)  # by then, every dtype has overflowed
    factor, exponent = bessel_i_parts(backend, order, bounded)
    growth = backend.xp.exp(exponent / 2)  # exp(exponent) would overflow before the result does
    return growth * factor * growth
