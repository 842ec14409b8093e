"""The regularised incomplete gamma and beta functions, and their inverses."""

import math
from typing import Any

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .errors import ndtri
from .gammas import log_factorial
from .ratios import log_poch
from .tails import Tail, beta_log_density, beta_tail, gamma_log_density, gamma_tail, solve
from .tools import (
    INF,
    NAN,
    inside,
    log_ratio,
    near_edge,
    off_zero,
    patched,
    softplus,
    with_exact_values,
)


def _gamma_chance(backend: Backend, a: Array, x: Array, upper: bool) -> Array:
    xp, (is_inside, (shape, point)) = backend.xp, inside(backend, off_zero(backend, a), x)
    chance = gamma_tail(backend, shape, point, xp.log(point)).probability(backend, upper)
    return patched(
        backend,
        with_exact_values(backend, chance, a == 0, xp.full_like(x, not upper)),
        (~is_inside, NAN),
        (~is_inside & (x >= 0) & (x < a), float(upper)),
        (~is_inside & (a >= 0) & (a < x), float(not upper)),
    )


@special
def gamma_density(backend: Backend, a: Array, x: Array, /) -> Array:
    """The slope of `gammainc` in `x`."""
    xp, (is_inside, (shape, point)) = backend.xp, inside(backend, off_zero(backend, a), x)
    log_x = xp.log(point)
    density = xp.exp(gamma_log_density(backend, shape, point, log_x) - log_x)
    density = with_exact_values(backend, density, a == 0, xp.zeros_like(x))
    is_edge = (x == 0) & (a > 0)
    return xp.where(is_inside, density, near_edge(backend, is_edge, x, a - 1, 1.0, -1.0))


@special
def gammainc(backend: Backend, a: Array, x: Array, /) -> Array:
    """Compute the regularised lower incomplete gamma function, the gamma distribution's CDF.

    It is the integral of ``t**(a - 1) * exp(-t)`` from 0 to `x`, divided by ``gamma(a)``. The
    domain is ``a > 0`` and ``x >= 0``. At ``a == 0`` it gives the limit, 1. The result is NaN if
    either argument is negative, or if both are 0 or both infinite.

    Parameters
    ----------
    a : array_like
        The shape parameter.
    x : array_like
        The upper limit of the integral.

    Returns
    -------
    array
        The probabilities, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `a` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.gammaincc : The upper tail, for where this rounds to 1.
    xops.special.gammaincinv : The inverse, for quantiles.

    Examples
    --------
    >>> xops.special.gammainc(2, [0, 1, 10])
    array([0.        , 0.26424112, 0.9995006 ])
    """
    return _gamma_chance(backend, a, x, upper=False)


@gammainc.slopes
def _(backend: Backend, _: None, a: Array, x: Array) -> Any:
    return None, lambda: gamma_density(backend, a, x)


@special
def gammaincc(backend: Backend, a: Array, x: Array, /) -> Array:
    """Compute the regularised upper incomplete gamma function, ``1 - gammainc(a, x)``.

    This is the survival function of the gamma distribution, and it stays accurate far into the
    tail. The domain is ``a > 0`` and ``x >= 0``. At ``a == 0`` it gives the limit, 0. The result is
    NaN if either argument is negative, or if both are 0 or both infinite.

    Parameters
    ----------
    a : array_like
        The shape parameter.
    x : array_like
        The point at which the upper tail starts.

    Returns
    -------
    array
        The probabilities of exceeding `x`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `a` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.gammainc : The lower tail.
    xops.special.gammainccinv : The inverse.

    Examples
    --------
    >>> xops.special.gammaincc(2, [1, 100])
    array([7.35758882e-01, 3.75727674e-42])
    """
    return _gamma_chance(backend, a, x, upper=True)


@gammaincc.slopes
def _(backend: Backend, _: None, a: Array, x: Array) -> Any:
    return None, lambda: -gamma_density(backend, a, x)


def _normal_score(backend: Backend, lower: Array, upper: Array) -> Array:
    score = ndtri(backend, backend.xp.where(lower < upper, lower, upper))
    return backend.xp.where(lower < upper, score, -score)


def _is_normal(backend: Backend, shape: Array) -> Array:
    """Whether the shape is so large that the distribution is normal to within rounding.

    A little beyond this, its peak is too narrow for Newton's method to search.
    """
    return shape > backend.traits[shape.dtype].eps ** -1.25


def _log_lower(backend: Backend, lower: Array, upper: Array) -> Array:
    return backend.xp.where(lower < upper, backend.xp.log(lower), backend.xp.log1p(-upper))


def _tail_at_log(backend: Backend, a: Array, log_x: Array) -> Tail:
    return gamma_tail(backend, a, backend.xp.exp(log_x), log_x)


def _gamma_bounds(
    backend: Backend, a: Array, log_lower: Array, log_upper: Array
) -> tuple[Array, Array]:
    """Bounds on the logarithm of a quantile: below from the series, and above from Chernoff's."""
    xp = backend.xp
    high = xp.log(a - log_upper + xp.sqrt(-2 * log_upper) * xp.sqrt(a))
    return (log_lower + log_factorial(backend, a)) / a, high


def _edge_power(backend: Backend, shape: Array) -> Array:
    """The power with which a quantile leaves 0. That of an infinite shape would give 0**0."""
    shape = backend.detach(shape)
    return 1 / backend.xp.where(shape == INF, 1.0, shape)


def _gamma_quantile(backend: Backend, a: Array, lower: Array, upper: Array) -> Array:
    xp = backend.xp
    is_inside, (shape, p, q) = inside(backend, a, lower, upper)
    p, q = xp.where(is_inside, p, 0.5), xp.where(is_inside, q, 0.5)
    is_normal, score = _is_normal(backend, shape), _normal_score(backend, p, q)
    shape, large = xp.where(is_normal, 1.0, shape), xp.where(is_normal, shape, 1.0)
    low, high = _gamma_bounds(backend, shape, _log_lower(backend, p, q), xp.log(q))
    # The first guess is Wilson and Hilferty's: the cube root of a gamma variable is nearly normal.
    root = 1 - 1 / (9 * shape) + score / (3 * xp.sqrt(shape))
    guess = xp.log(shape) + 3 * xp.log(xp.clip(root, min=0.0))
    is_start, power = (a >= 0) & (lower == 0), _edge_power(backend, a)
    scale = xp.where(a == 1, xp.ones_like(a), math.pi / 4)  # gamma(a + 1)**(1 / a), if a = 1 or 1/2
    return patched(
        backend,
        xp.exp(solve(backend, _tail_at_log, [shape], (p, q), guess, (low, high))),
        (is_normal, large + score * xp.sqrt(large)),
        (~is_inside, NAN),
        (is_start, near_edge(backend, is_start, lower, power, scale, 0.5)),
        ((a >= 0) & (upper == 0), INF),
    )


@special
def gammaincinv(backend: Backend, a: Array, y: Array, /) -> Array:
    """Compute the quantiles of the gamma distribution, the inverse of `gammainc` in `x`.

    The domain is a finite ``a > 0`` and ``0 <= y <= 1``. The result is 0 at ``y == 0``, and inf at
    ``y == 1``. A negative `a`, or a `y` outside that range, gives NaN.

    Parameters
    ----------
    a : array_like
        The shape parameter.
    y : array_like
        The probability of the lower tail.

    Returns
    -------
    array
        The `x` at which ``gammainc(a, x)`` is `y`, in the broadcast shape of the arguments and
        their promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `a` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.gammainc : The probability, given `x`.
    xops.special.gammainccinv : Takes the upper tail, for a `y` that would round to 1.

    Examples
    --------
    >>> xops.special.gammaincinv(1, [0, 0.5])
    array([0.        , 0.69314718])
    """
    return _gamma_quantile(backend, a, y, 1 - y)


@special
def gammainccinv(backend: Backend, a: Array, y: Array, /) -> Array:
    """Invert the upper incomplete gamma function, `gammaincc`, in `x`.

    This is the inverse survival function of the gamma distribution. The domain is a finite
    ``a > 0`` and ``0 <= y <= 1``. The result is inf at ``y == 0``, and 0 at ``y == 1``. A negative
    `a`, or a `y` outside that range, gives NaN.

    Parameters
    ----------
    a : array_like
        The shape parameter.
    y : array_like
        The probability of the upper tail.

    Returns
    -------
    array
        The `x` at which ``gammaincc(a, x)`` is `y`, in the broadcast shape of the arguments and
        their promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `a` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.gammaincc : The probability, given `x`.
    xops.special.gammaincinv : Takes the lower tail.

    Examples
    --------
    >>> xops.special.gammainccinv(1, [1e-100, 0.5])
    array([230.2585093 ,   0.69314718])
    """
    return _gamma_quantile(backend, a, 1 - y, y)


def _beta_chance(backend: Backend, a: Array, b: Array, x: Array, upper: bool) -> Array:
    xp = backend.xp
    is_inside, (first, second, p, q) = _inside_beta(backend, a, b, x)
    chance = beta_tail(backend, first, second, xp.log(p / q)).probability(backend, upper)
    is_valid = (a >= 0) & (b >= 0) & (x >= 0) & (x <= 1) & ((a != b) | ((a > 0) & (a < INF)))
    # With a parameter of 0 or infinity, all the mass is at one end.
    is_past = (x == 1) | ((x > 0) & (a < b))
    edge = xp.where(is_valid, backend.cast(is_past != upper, x.dtype), NAN)
    chance = with_exact_values(backend, chance, (a == 0) | (b == 0), edge)
    return xp.where(is_inside & is_valid, chance, edge)


def _inside_beta(backend: Backend, a: Array, b: Array, x: Array) -> tuple[Array, list[Array]]:
    return inside(backend, off_zero(backend, a), off_zero(backend, b), x, 1 - x)


def _from_nearer_end(backend: Backend, a: Array, b: Array, x: Array) -> list[Array]:
    """The parameters and the point of the mirrored distribution, where `x` is past a half."""
    return [backend.xp.where(x > 0.5, *pair) for pair in ((b, a), (a, b), (1 - x, x))]


@special
def beta_density(backend: Backend, a: Array, b: Array, x: Array, /) -> Array:
    """The slope of `betainc` in `x`."""
    xp, (a, b, x) = backend.xp, _from_nearer_end(backend, a, b, x)
    is_inside, (first, second, p, _) = _inside_beta(backend, a, b, x)
    p = xp.where(is_inside, p, 0.5)
    logs = xp.log(p), xp.log1p(-p)
    density = xp.exp(beta_log_density(backend, first, second, p, 1 - p, logs) - logs[0] - logs[1])
    density = with_exact_values(backend, density, (a == 0) | (b == 0), xp.zeros_like(x))
    is_edge, (_, b) = inside(backend, a, b)
    scale = xp.where(a == 1, b, b * (b + 1))  # 1 / beta(a, b), for a = 1 or 2
    edge = near_edge(backend, is_edge & (x == 0), x, a - 1, scale, 1 - b)
    return xp.where(is_inside, density, edge)


@special
def betainc(backend: Backend, a: Array, b: Array, x: Array, /) -> Array:
    """Compute the regularised incomplete beta function, the beta distribution's CDF.

    It is the integral of ``t**(a - 1) * (1 - t)**(b - 1)`` from 0 to `x`, divided by
    ``beta(a, b)``. The domain is ``a > 0``, ``b > 0`` and ``0 <= x <= 1``. A parameter of 0 or inf
    gives the limit, in which all the probability lies at one end. The result is NaN for a negative
    parameter, for an `x` outside that range, and if both parameters are 0 or both infinite.

    Parameters
    ----------
    a, b : array_like
        The shape parameters.
    x : array_like
        The upper limit of the integral.

    Returns
    -------
    array
        The probabilities, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `a`, `b` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.betaincc : The upper tail, for where this rounds to 1.
    xops.special.betaincinv : The inverse, for quantiles.

    Examples
    --------
    >>> xops.special.betainc(2, 2, [0, 0.3, 1])
    array([0.   , 0.216, 1.   ])
    """
    return _beta_chance(backend, a, b, x, upper=False)


@betainc.slopes
def _(backend: Backend, _: None, a: Array, b: Array, x: Array) -> Any:
    return None, None, lambda: beta_density(backend, a, b, x)


@special
def betaincc(backend: Backend, a: Array, b: Array, x: Array, /) -> Array:
    """Compute the complement of the regularised incomplete beta function, ``1 - betainc(a, b, x)``.

    This is the survival function of the beta distribution, and it stays accurate far into the tail.
    The domain is ``a > 0``, ``b > 0`` and ``0 <= x <= 1``. A parameter of 0 or inf gives the limit,
    in which all the probability lies at one end. The result is NaN for a negative parameter, for an
    `x` outside that range, and if both parameters are 0 or both infinite.

    Parameters
    ----------
    a, b : array_like
        The shape parameters.
    x : array_like
        The point at which the upper tail starts.

    Returns
    -------
    array
        The probabilities of exceeding `x`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `a`, `b` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.betainc : The lower tail.

    Examples
    --------
    >>> xops.special.betaincc(1, 100, [0, 0.5])
    array([1.00000000e+00, 7.88860905e-31])
    """
    return _beta_chance(backend, a, b, x, upper=True)


@betaincc.slopes
def _(backend: Backend, _: None, a: Array, b: Array, x: Array) -> Any:
    return None, None, lambda: -beta_density(backend, a, b, x)


def _logit_bound(backend: Backend, a: Array, b: Array, lower: Array, upper: Array) -> Array:
    """A lower bound on the logit of a quantile.

    It holds because the density of the logit lies under its exponential asymptote.
    """
    log_area = log_factorial(backend, a) - log_poch(backend, b, a)  # log(a * beta(a, b))
    return (_log_lower(backend, lower, upper) + log_area) / a


def _normal_logit(backend: Backend, a: Array, b: Array, score: Array) -> Array:
    return log_ratio(backend, a, b) + score * backend.xp.sqrt(1 / a + 1 / b)


def beta_logit(backend: Backend, a: Array, b: Array, lower: Array, upper: Array) -> Array:
    """The logit of the quantile with these two tails, for positive and finite arguments."""
    xp, score = backend.xp, _normal_score(backend, lower, upper)
    is_normal = _is_normal(backend, a) & _is_normal(backend, b)
    normal = _normal_logit(backend, xp.where(is_normal, a, 1.0), xp.where(is_normal, b, 1.0), score)
    a, b = xp.where(is_normal, 1.0, a), xp.where(is_normal, 1.0, b)
    low, high = (
        _logit_bound(backend, a, b, lower, upper),
        -_logit_bound(backend, b, a, upper, lower),
    )
    # The logit is the logarithm of a ratio of two gamma variables, and is extreme only if one of
    # them is. So their bounds tighten these.
    halves = xp.log(xp.minimum(lower, upper)) - math.log(2)
    (low_a, high_a), (low_b, high_b) = [_gamma_bounds(backend, c, halves, halves) for c in (a, b)]
    low, high = xp.maximum(low, low_a - high_b), xp.minimum(high, high_a - low_b)
    guess = _normal_logit(backend, a, b, score)
    found = solve(backend, beta_tail, [a, b], (lower, upper), guess, (low, high))
    return xp.where(is_normal, normal, found)


@special
def betaincinv(backend: Backend, a: Array, b: Array, y: Array, /) -> Array:
    """Compute the quantiles of the beta distribution, the inverse of `betainc` in `x`.

    The domain is ``0 <= y <= 1`` with positive, finite parameters. A `y` outside that range gives
    NaN, as does a parameter that is 0 or negative.

    Parameters
    ----------
    a, b : array_like
        The shape parameters.
    y : array_like
        The probability of the lower tail.

    Returns
    -------
    array
        The `x` at which ``betainc(a, b, x)`` is `y`, in the broadcast shape of the arguments and
        their promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `a`, `b` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.betainc : The probability, given `x`.

    Examples
    --------
    >>> xops.special.betaincinv(2, 2, [0, 0.216, 1])
    array([0. , 0.3, 1. ])
    """
    xp = backend.xp
    is_inside, (first, second, p, q) = inside(backend, a, b, y, 1 - y)
    logit = beta_logit(backend, first, second, *[xp.where(is_inside, x, 0.5) for x in (p, q)])
    is_end = (a > 0) & (b > 0) & ((y == 0) | (y == 1))
    result = xp.exp(-softplus(backend, -logit))

    own, other, distance = _from_nearer_end(backend, a, b, y)
    _, (other,) = inside(backend, other)
    # The scale is (a * beta(a, b))**(1 / a), which matters only for a = 1 or 1/2.
    at_half = math.pi / 4 * xp.exp(-2 * log_poch(backend, other, xp.full_like(other, 0.5)))
    scale, bend = xp.where(own == 1, 1 / other, at_half), (1 - 1 / other) / 2
    step = near_edge(backend, is_end, distance, _edge_power(backend, own), scale, bend)
    return patched(backend, result, (~is_inside, NAN), (is_end, xp.where(y == 0, step, 1 - step)))
