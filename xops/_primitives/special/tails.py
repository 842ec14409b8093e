"""The tails of the gamma and beta distributions, and their quantiles.

Both are taken in a variable t, log(x) or logit(x), in which the density is log-concave. The tail
that leads away from the mode is then one smooth, falling integrand, whatever the parameters, and
one rule of quadrature serves them all. Near x = 0, where that tail is too long, a series is used
instead.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..._types import Array
from ..backend import Backend
from ..loops import while_loop
from .coefficients import NODES, WEIGHTS
from .gammas import LOG_ROOT_TAU, log_factorial, log_gamma, stirling_error
from .ratios import log_poch
from .tools import column, log1p_over, log1p_shortfall, log_ratio, plus_or_minus, softplus

_SERIES_REACH = 1.5
_GAMMA_TERMS, _BETA_TERMS = range(1, 23), range(1, 49)
_DEPTH = 36.0  # the integrand is followed until its logarithm has fallen by this
_MOST_STEPS = 7


class Tail(NamedTuple):
    log: Array
    """The logarithm of one tail's probability, from which the other's follows accurately."""
    is_upper: Array
    log_density: Array
    """The logarithm of the density of t."""
    slope: Array
    """The derivative of `log_density` in t."""

    def probability(self, backend: Backend, upper: Array | bool) -> Array:
        xp = backend.xp
        return xp.where(self.is_upper == upper, xp.exp(self.log), -xp.expm1(self.log))

    def log_probability(self, backend: Backend, upper: Array) -> Array:
        xp, is_given = backend.xp, self.is_upper == upper
        return xp.where(is_given, self.log, xp.log(-xp.expm1(xp.where(is_given, -1.0, self.log))))


def _log_density(backend: Backend, a: Array, x: Array, log_x: Array, excess: Array) -> Array:
    """log(x**a * exp(-x) / gamma(a)), whose terms cancel near the mode if a is large.

    `excess` is x - a, which the caller may know more accurately than the rounded x would give it.
    """
    xp, is_plain = backend.xp, (a < 1) | (x < 1)
    large, point = xp.where(is_plain, 1.0, a), xp.where(is_plain, 1.0, x)
    is_near, shortfall = log1p_shortfall(backend, excess / large)
    fall = xp.where(is_near, -large * shortfall, large * log_ratio(backend, point, large) - excess)
    peak = xp.log(large) / 2 - LOG_ROOT_TAU - stirling_error(large)
    return xp.where(is_plain, a * log_x - x - log_gamma(backend, a), peak + fall)


def gamma_log_density(backend: Backend, a: Array, x: Array, log_x: Array) -> Array:
    return _log_density(backend, a, x, log_x, x - a)


def beta_log_density(backend: Backend, a: Array, b: Array, p: Array, q: Array, logs: Any) -> Array:
    """The log density of the logit at `p`, where p = 1 - q <= q. `logs` holds log(p) and log(q).

    It is a ratio of three of the gamma distribution's densities.
    """
    xp, n = backend.xp, a + b
    log_n, excess = xp.log(n), n * p - a
    points = [
        (a, n * p, log_n + logs[0], excess),
        (b, n * q, log_n + logs[1], -excess),
        (n, n, log_n, xp.zeros_like(n)),
    ]
    densities = _log_density(backend, *[xp.stack(row) for row in zip(*points, strict=True)])
    return densities[0, :] + densities[1, :] - densities[2, :]


def _log_integral(
    backend: Backend, growth: Callable[[Array], Array], mean: Array, c: Array, p: Array | float
) -> Array:
    """The logarithm of the integral of exp(c u - growth(expm1(u))).

    It runs outwards from u = 0, in the direction in which the integrand falls. The derivative of
    `growth(w)` is mean / (1 + p w).
    """
    xp, direction = backend.xp, plus_or_minus(backend, mean >= c, c)
    slope, curvature = direction * (mean - c), mean * (1 - p)

    def decay(s: Array) -> Array:
        return growth(xp.expm1(direction * s)) - c * (direction * s)

    root = xp.hypot(slope / 2, math.sqrt(_DEPTH / 2) * xp.sqrt(curvature))
    gaussian = backend.detach(_DEPTH / (slope / 2 + root))
    # Treat a very narrow peak as Gaussian, since rounding would swamp `decay` there.
    is_narrow = gaussian < math.sqrt(backend.traits[c.dtype].eps)
    reach = gaussian
    for _ in range(3):  # Newton's steps on log(decay)
        w, fallen = xp.expm1(direction * reach), decay(reach)
        step = xp.log(_DEPTH / fallen) * fallen / (direction * (mean * (1 + w) / (1 + p * w) - c))
        reach = backend.detach(reach + step)
    reach = xp.where(is_narrow, gaussian, reach)
    s = reach * column(backend, NODES, c)
    heights = xp.exp(-xp.where(is_narrow, s * (slope + curvature / 2 * s), decay(s)))
    return xp.log(reach * xp.sum(column(backend, WEIGHTS, c) * heights, axis=0))


def gamma_tail(backend: Backend, a: Array, x: Array, log_x: Array) -> Tail:
    """A tail of the gamma distribution, for finite a > 0 and x >= 0.

    `log_x` is given too, since x itself may have underflowed.
    """
    xp, is_near = backend.xp, x <= _SERIES_REACH
    k, near = column(backend, _GAMMA_TERMS, x), xp.where(is_near, log_x, 0.0)
    terms = xp.cumulative_prod(-xp.exp(near) / k, axis=0) * (a / (a + k))
    series = a * near - log_factorial(backend, a) + xp.log1p(xp.sum(terms, axis=0))

    log_density, far = gamma_log_density(backend, a, x, log_x), xp.where(is_near, 2.0, x)
    integral = log_density + _log_integral(backend, lambda w: far * w, far, a, 0.0)
    return Tail(xp.where(is_near, series, integral), ~is_near & (x >= a), log_density, a - x)


def beta_tail(backend: Backend, a: Array, b: Array, logit: Array) -> Tail:
    """A tail of the beta distribution, for finite a > 0, b > 0 and logit."""
    xp, n, is_mirrored = backend.xp, a + b, logit > 0
    # From here on, p is the lesser of x and 1 - x, and `a` is its parameter.
    a, b = xp.where(is_mirrored, b, a), xp.where(is_mirrored, a, b)
    size = xp.where(is_mirrored, logit, -logit)
    log_q = -softplus(backend, -size)
    log_p, odds = log_q - size, xp.exp(-size)
    p = odds / (1 + odds)
    is_near = n * p <= _SERIES_REACH

    k = column(backend, _BETA_TERMS, p)
    powers = xp.cumulative_prod((k - b) * xp.where(is_near, p, 0.0) / k, axis=0)
    lead = a * log_p - log_factorial(backend, a) + log_poch(backend, b, a)
    series = lead + xp.log1p(xp.sum(powers * (a / (a + k)), axis=0))

    log_density = beta_log_density(backend, a, b, p, 1 / (1 + odds), (log_p, log_q))
    excess = n * p - a
    total, far, c = xp.where(is_near, 4.0, n), xp.where(is_near, 0.5, p), xp.where(is_near, 2.0, a)
    integral = _log_integral(backend, lambda w: total * xp.log1p(far * w), total * far, c, far)

    log = xp.where(is_near, series, log_density + integral)
    is_upper = (~is_near & (n * p >= a)) != is_mirrored
    return Tail(log, is_upper, log_density, xp.where(is_mirrored, excess, -excess))


def solve(
    backend: Backend,
    tail: Callable[..., Tail],
    parameters: Sequence[Array],
    chances: tuple[Array, Array],
    guess: Array,
    bounds: tuple[Array, Array],
) -> Array:
    """The t at which the tails of `tail(backend, *parameters, t)` have these two probabilities."""
    xp, is_upper = backend.xp, chances[1] < chances[0]
    target = xp.log(xp.where(is_upper, chances[1], chances[0]))
    tolerance = backend.traits[target.dtype].eps ** 0.4

    def newton(t: Array, target: Array, *parameters: Array) -> tuple[Array, Array]:
        """Newton's step on the logarithm of the tail, and that step times f'' / f'."""
        found = tail(backend, *parameters, t)
        log = found.log_probability(backend, is_upper)
        slope = plus_or_minus(backend, ~is_upper, t) * xp.exp(found.log_density - log)
        step = (target - log) / slope
        return step, step * backend.detach(found.slope - slope)

    guess, low, high, *fixed = [backend.detach(x) for x in (guess, *bounds, target, *parameters)]

    def improved(state: Sequence[Array]) -> Sequence[Array]:
        step, bend = newton(state[0], *fixed)
        # This is exact for a + b exp(c t), which is how the tails end.
        t = state[0] + step * log1p_over(backend, xp.clip(bend, min=-0.9), xp.ones_like(bend))
        return [xp.clip(t, low, high), xp.any(xp.abs(bend) > tolerance)]

    start = [xp.clip(guess, low, high), backend.scalar(True, xp.bool, backend.device(guess))]
    t = while_loop(backend, lambda state: state[1], improved, start, _MOST_STEPS)[0]
    # One more step, of the third order, gives the first two derivatives of the root.
    step, bend = newton(t, target, *parameters)
    return t + step * (1 - xp.clip(bend, -1.0, 1.0) / 2)
