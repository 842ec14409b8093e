"""Ratios of gamma functions, where a difference of their logarithms would cancel."""

import math

from ..._backends import Backend
from ..._types import Array
from .coefficients import BERNOULLI
from .gammas import is_pole, log_gamma
from .tools import INF, NAN, alternating, column, is_whole, patched, plus_or_minus, sin_pi, snapped

_SHIFT = 10
_POWERS = [1.0 - 2 * k for k in range(1, len(BERNOULLI) + 1)]
_STIRLING_SERIES = [b / (p * (p - 1)) for b, p in zip(BERNOULLI, _POWERS, strict=True)]


def log_poch(backend: Backend, z: Array, m: Array) -> Array:
    """log(gamma(z + m) / gamma(z)), for z > 0 and m >= 0. It keeps its digits as m nears 0."""
    xp, far = backend.xp, z + _SHIFT
    steps = xp.log1p(m / (z + column(backend, range(_SHIFT), z)))
    growth, powers = xp.log1p(m / far), column(backend, _POWERS, z)
    terms = column(backend, _STIRLING_SERIES, z) * xp.pow(far, powers) * xp.expm1(powers * growth)
    leading = (far - 0.5) * growth + m * (xp.log(far + m) - 1)
    return leading + xp.sum(terms, axis=0) - xp.sum(steps, axis=0)


def log_beta(backend: Backend, a: Array, b: Array) -> Array:
    """For a > 0 and b > 0."""
    small, large = backend.xp.where(a < b, a, b), backend.xp.where(a < b, b, a)
    return log_gamma(backend, small) - log_poch(backend, large, small)


def _reflected(backend: Backend, x: Array) -> tuple[Array, Array]:
    """A positive y, and f such that gamma(x) is gamma(y) if x > 0, or else 1 / (f gamma(y))."""
    xp = backend.xp
    return xp.where(x > 0, x, 1 - x), xp.where(x > 0, 1.0, sin_pi(backend, x) / math.pi)


def _reciprocal_gamma(backend: Backend, x: Array) -> tuple[Array, Array]:
    """As a logarithm and a factor, which is 0 at a pole."""
    positive, factor = _reflected(backend, x)
    return plus_or_minus(backend, x <= 0, x) * log_gamma(backend, positive), factor


def _poch_parts(backend: Backend, z: Array, m: Array, top: Array) -> tuple[Array, Array, Array]:
    """gamma(top) / gamma(z), where top is z + m, as a logarithm, a factor and a divisor."""
    xp = backend.xp
    (low, factor), (high, divisor) = _reflected(backend, z), _reflected(backend, top)
    sign = plus_or_minus(backend, m >= 0, m)
    alike = sign * log_poch(backend, xp.where((m >= 0) == (z > 0), low, high), sign * m)
    apart = sign * (log_gamma(backend, low) + log_gamma(backend, high))
    log = xp.where((z > 0) == (top > 0), alike, apart)
    # Two poles cancel.
    cancels = is_pole(backend, z) & is_pole(backend, top)
    return log, xp.where(cancels, alternating(backend, m), factor), xp.where(cancels, 1.0, divisor)


def _times_exp(backend: Backend, factor: Array, log: Array) -> Array:
    root = backend.xp.exp(backend.xp.where((factor == 0) & (log > 80), 0.0, log) / 2)
    return root * factor * root + 0.0


def poch(backend: Backend, z: Array, m: Array, /) -> Array:
    """Compute the rising factorial, ``gamma(z + m) / gamma(z)``.

    Examples
    --------
    >>> xops.special.poch([3, -3, 1e10], [2, 2, 0.5])
    array([1.2e+01, 6.0e+00, 1.0e+05])
    """
    xp = backend.xp
    log, factor, divisor = _poch_parts(backend, z, m, z + m)
    result = _times_exp(backend, factor / xp.where(divisor == 0, 1.0, divisor), log)
    result = snapped(backend, result, is_whole(backend, z) & is_whole(backend, m) & (m >= 0))
    return patched(
        backend,
        result,
        (divisor == 0, INF),
        ((m == INF) & xp.isfinite(z), xp.where(factor == 0, 0.0, INF * xp.ones_like(z))),
        ((z == INF) & xp.isfinite(m), xp.pow(INF, backend.detach(m))),
        ((m == 0) & ~xp.isfinite(z), 1.0),
    )


def _beta_parts(backend: Backend, a: Array, b: Array) -> tuple[Array, Array, Array]:
    """A logarithm, a factor, and where the function is infinite."""
    xp = backend.xp
    is_second = (xp.abs(a) < xp.abs(b)) | ((a == -b) & (b < 0))
    small, large = xp.where(is_second, a, b), xp.where(is_second, b, a)
    rising, factor, divisor = _poch_parts(backend, large, small, a + b)
    log, own_factor = _reciprocal_gamma(backend, small)
    is_infinite = (factor * own_factor == 0) | (large == -INF)
    factor = divisor / xp.where(is_infinite, 1.0, factor * own_factor)
    vanishes = (large == INF) & (small > 0) & (small < INF)
    log = patched(backend, -log - rising, (vanishes, -INF), ((large == INF) & (small < 0), INF))
    return log, xp.where(large == INF, 1.0, factor), is_infinite & ~xp.isnan(a) & ~xp.isnan(b)


def beta(backend: Backend, a: Array, b: Array, /) -> Array:
    """Compute ``gamma(a) * gamma(b) / gamma(a + b)``.

    Examples
    --------
    >>> xops.special.beta([2, 0.5], [3, 0.5])
    array([0.08333333, 3.14159265])
    """
    log, factor, is_infinite = _beta_parts(backend, a, b)
    return backend.xp.where(is_infinite, INF, _times_exp(backend, factor, log))


def betaln(backend: Backend, a: Array, b: Array, /) -> Array:
    """Compute the logarithm of the size of `beta`, even where that underflows.

    Examples
    --------
    >>> xops.special.betaln([2, 1e4], [3, 1e4])
    array([-2.48490665e+00, -1.38662833e+04])
    """
    log, factor, is_infinite = _beta_parts(backend, a, b)
    return backend.xp.where(is_infinite, INF, log + backend.xp.log(backend.xp.abs(factor)))


def binom(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute the binomial coefficient of two real numbers. It is NaN for a negative whole `x`.

    Examples
    --------
    >>> xops.special.binom([5, 0.5, 3], [2, 2, 5])
    array([10.   , -0.125,  0.   ])
    """
    xp, rest = backend.xp, x - y
    is_first = xp.abs(y) <= xp.abs(rest)
    small, large = xp.where(is_first, y, rest), xp.where(is_first, rest, y)
    rising, factor, divisor = _poch_parts(backend, large + 1, small, x + 1)
    log, own_factor = _reciprocal_gamma(backend, small + 1)
    result = _times_exp(backend, factor * own_factor / divisor, rising + log)
    result = snapped(backend, result, is_whole(backend, x) & is_whole(backend, y))
    return patched(
        backend,
        result,
        ((x == INF) & xp.isfinite(y), xp.pow(INF, backend.detach(y))),
        ((y == -INF) & (x == x), 0.0),
        (is_pole(backend, x + 1), NAN),
    )
