"""Zeta functions, by the Euler-Maclaurin formula."""

import math

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .coefficients import BERNOULLI
from .gammas import digamma, is_pole, log_factorial, log_gamma
from .tools import (
    INF,
    NAN,
    alternating,
    column,
    is_whole,
    magnitude,
    patched,
    sin_pi,
    times_exp,
    with_exact_values,
)

_TERMS = 10
_CORRECTIONS = [b / math.factorial(2 * k) for k, b in enumerate(BERNOULLI, 1)]
_NO_TAIL = 100.0  # the tail is negligible once s exceeds this times its first base


def _tail(backend: Backend, s: Array, q: Array, unit: Array | float) -> Array:
    """The Euler-Maclaurin estimate of the terms of `_sum_of_powers` after the first `_TERMS`."""
    xp, end = backend.xp, q + _TERMS
    s, step = xp.where(s > _NO_TAIL * end, _NO_TAIL * end, s), 1 / end
    rate = s * step
    correction: Array = _CORRECTIONS[-1]
    for k in range(len(_CORRECTIONS) - 1, 0, -1):
        growth = (rate + (2 * k - 1) * step) * (rate + 2 * k * step)
        correction = _CORRECTIONS[k - 1] + correction * growth
    return xp.pow(end / unit, 1 - s) * (unit * (1 / (s - 1) + step * (0.5 + rate * correction)))


def _sum_of_powers(backend: Backend, s: Array, q: Array, unit: Array | float = 1.0) -> Array:
    """The sum of ((q + k) / unit)**-s over k = 0, 1, ..., for q > 0, and s > -1 but not 1."""
    xp, bases = backend.xp, q + column(backend, range(_TERMS), q)
    total = xp.sum(xp.pow(bases / unit, -s), axis=0) + _tail(backend, s, q, unit)
    return xp.where(xp.isinf(xp.pow(q / unit, -s)), INF, total)


def _sum_both_ways(backend: Backend, s: Array, q: Array, unit: Array | float) -> Array:
    """Like `_sum_of_powers`, but over every integer k, for whole s > 1 and fractional q.

    For an odd s, the terms on the two sides of 0 cancel as q nears a half, so they go in pairs.
    """
    xp, parity = backend.xp, alternating(backend, s)
    turn = q - xp.round(backend.detach(q))
    nearest = magnitude(backend, turn)
    bases, gap = nearest + column(backend, range(_TERMS), q), 1 - 2 * nearest
    terms = xp.pow(bases / unit, -s)
    pairs = terms * ((1 + parity) + parity * xp.expm1(-s * xp.log1p(gap / bases)))
    tails = _tail(backend, s, nearest, unit) + parity * _tail(backend, s, 1 - nearest, unit)
    total, cancels = xp.sum(pairs, axis=0) + tails, (gap == 0) & (parity < 0)
    total = xp.where(xp.isinf(terms[0, :]), xp.where(cancels, xp.zeros_like(q), INF), total)
    # The sum is exactly 0 where it cancels, but a fused multiply-add would leave a rounding error.
    total = with_exact_values(backend, total, cancels, xp.zeros_like(q))
    return xp.where(turn < 0, parity, 1.0) * total


@special
def hurwitz_zeta(backend: Backend, s: Array, q: Array, /) -> Array:
    return _scaled_zeta(backend, s, q, 1.0)


def _scaled_zeta(backend: Backend, s: Array, q: Array, unit: Array | float) -> Array:
    """Hurwitz's zeta times unit**s. That factor may be out of range where the product is not."""
    xp, at_pole = backend.xp, is_pole(backend, q)
    power, start = xp.where(s > 1, s, 2.0), xp.where(at_pole, 1.0, q)
    is_negative = start < 0
    # From a negative q, the terms are those of every k, less the ones that come before q.
    one_way = _sum_of_powers(backend, power, xp.where(is_negative, 1 - start, start), unit)
    whole = xp.where(is_negative, power, 2.0)
    both_ways = _sum_both_ways(backend, whole, xp.where(is_negative, start, 0.5), unit)
    before = xp.where(xp.isinf(both_ways), 0.0, alternating(backend, whole) * one_way)
    return patched(
        backend,
        xp.where(is_negative, both_ways - before, one_way),
        (q == INF, 0.0),
        (is_negative & ~is_whole(backend, s), NAN),
        (at_pole | (s == 1), INF),
        (~(s >= 1), NAN),
    )


@special
def riemann_zeta(backend: Backend, x: Array, /) -> Array:
    xp, is_reflected = backend.xp, x < -0.25
    s = patched(backend, x, (is_reflected, 1 - x), (x == 1, 2.0))
    total = _sum_of_powers(backend, s, xp.ones_like(s))
    mirrored = xp.clip(xp.where(is_reflected, s, 2.0), max=1000.0)  # by then, gamma has overflowed
    wave = sin_pi(backend, xp.where(is_reflected, x, -1.0) / 2)
    log = log_gamma(backend, mirrored) - mirrored * math.log(math.tau)
    reflected = times_exp(backend, 2 * total * wave, log)
    return patched(backend, total, (is_reflected, reflected), (x == 1, INF))


@special
def polygamma(backend: Backend, n: Array, x: Array, /) -> Array:
    xp, n = backend.xp, backend.detach(n)
    is_order = (n >= 0) & is_whole(backend, n)
    order = xp.where(is_order & (n > 0), n, 1.0)
    unit = xp.exp(log_factorial(backend, order) / (order + 1))  # the factor n!, as a power
    result = -alternating(backend, order) * _scaled_zeta(backend, order + 1, x, unit)
    return patched(backend, result, (n == 0, digamma(backend, x)), (~is_order, NAN))
