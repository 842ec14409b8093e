"""Zeta functions, by the Euler-Maclaurin formula."""

import math

from ..._backends import Backend
from ..._types import Array
from .coefficients import BERNOULLI
from .gammas import digamma, factorial, is_pole, log_gamma
from .tools import INF, NAN, alternating, column, is_whole, patched, sin_pi

_TERMS = 10
_CORRECTIONS = [b / math.factorial(2 * k) for k, b in enumerate(BERNOULLI, 1)]
_NO_TAIL = 400.0  # from this power on, all beyond the first terms underflows


def _sum_of_powers(backend: Backend, s: Array, q: Array) -> Array:
    """For q > 0, and s > -1 but not 1."""
    xp, end = backend.xp, q + _TERMS
    head = xp.sum(xp.pow(q + column(backend, range(_TERMS), q), -s), axis=0)
    s, step = xp.clip(s, max=_NO_TAIL), 1 / end
    correction: Array = _CORRECTIONS[-1]
    for k in range(len(_CORRECTIONS) - 1, 0, -1):
        correction = _CORRECTIONS[k - 1] + correction * ((s + 2 * k - 1) * (s + 2 * k) * step**2)
    return head + xp.pow(end, 1 - s) * (1 / (s - 1) + step * (0.5 + s * step * correction))


def hurwitz_zeta(backend: Backend, s: Array, q: Array, /) -> Array:
    xp, at_pole = backend.xp, is_pole(backend, q)
    power, start = xp.where(s > 1, s, 2.0), xp.where(at_pole, 1.0, q)
    is_negative = start < 0
    # The terms below 0 are the difference of two more such sums.
    fraction = xp.where(is_negative, start - xp.floor(backend.detach(start)), start)
    ends = [xp.where(is_negative, end, 1.0) for end in (xp.ceil(start) - start, 1 - start)]
    sums = _sum_of_powers(backend, xp.concat([power] * 3), xp.concat([fraction, *ends]))
    above, nearest, beyond = xp.unstack(xp.reshape(sums, (3, q.shape[0])))
    below = xp.where(is_negative, alternating(backend, power), 0.0) * (nearest - beyond)
    return patched(
        backend,
        above + below,
        (is_negative & ~is_whole(backend, s), NAN),
        (at_pole | (s == 1), INF),
        (~(s >= 1), NAN),
    )


def riemann_zeta(backend: Backend, x: Array, /) -> Array:
    xp, is_reflected = backend.xp, x < -0.25
    s = patched(backend, x, (is_reflected, 1 - x), (x == 1, 2.0))
    total = _sum_of_powers(backend, s, xp.ones_like(s))
    mirrored = xp.where(is_reflected, s, 2.0)
    wave = sin_pi(backend, xp.where(is_reflected, x, -1.0) / 2)
    log = log_gamma(backend, mirrored) - mirrored * math.log(math.tau)
    root = xp.exp(xp.where((wave == 0) & (log > 80), 0.0, log) / 2)
    return patched(backend, total, (is_reflected, 2 * total * wave * root * root), (x == 1, INF))


def polygamma(backend: Backend, n: Array, x: Array, /) -> Array:
    xp, n = backend.xp, backend.detach(n)
    order = xp.where(n == 0, 1.0, n)
    scale = -alternating(backend, order) * factorial(backend, order)
    result = scale * hurwitz_zeta(backend, order + 1, x)
    is_order = (n >= 0) & is_whole(backend, n)
    return patched(backend, result, (n == 0, digamma(backend, x)), (~is_order, NAN))
