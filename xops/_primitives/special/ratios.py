"""Ratios of gamma functions, where a difference of their logarithms would cancel.

Below 1/2, gamma(x) is 1 / (wave * gamma(1 - x)), where the wave is sin(pi x) / pi. The waves hold
every pole and root, and come from the arguments as they were given, since a sum such as z + m may
round onto a pole. What is left is smooth, and is taken in logarithms.
"""

import math

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .coefficients import BERNOULLI
from .gammas import is_pole, log_gamma
from .tools import (
    INF,
    NAN,
    alternating,
    column,
    cot_pi,
    is_whole,
    log1p_shortfall,
    patched,
    plus_or_minus,
    sin_pi,
    sin_pi_of_sum,
    times_exp,
    with_exact_values,
)

_SHIFT = 10
# Two logarithms of gamma cancel if their arguments are both large, or close to each other.
_LARGE, _CLOSE = 4.0, 0.25
# With more factors than these, a rising factorial and a binomial coefficient are beyond 2**53.
_RISING_FACTORS, _BINOMIAL_FACTORS = 18, 28
_STIRLING_SERIES = [b / (2 * k * (2 * k - 1)) for k, b in enumerate(BERNOULLI, 1)]


def log_poch(backend: Backend, z: Array, m: Array) -> Array:
    """log(gamma(z + m) / gamma(z)), for z > 0 and m >= 0. It keeps its digits as m nears 0."""
    xp, far = backend.xp, z + _SHIFT
    is_steep = m * backend.traits[z.dtype].eps > z  # m / z may overflow, and adding 1 does nothing
    near, steep = xp.where(is_steep, 0.0, m), xp.where(is_steep, m, z)
    first = xp.where(is_steep, xp.log(steep) - xp.log(z), xp.log1p(near / z))
    steps = xp.log1p(m / (z + column(backend, range(1, _SHIFT), z)))
    growth = xp.log1p(m / far)
    is_slight, shortfall = log1p_shortfall(backend, m / far)  # m / far may even underflow
    leading = xp.where(is_slight, -far * shortfall, far * growth - m) - growth / 2
    leading = leading + m * xp.log(far + m)
    return leading + _rise_of_series(far, m) - xp.sum(steps, axis=0) - first


def _rise_of_series(z: Array, m: Array) -> Array:
    """The rise of Stirling's series from z to z + m, by Horner's rule for a divided difference."""
    u, v = 1 / z, 1 / (z + m)
    value: Array = _STIRLING_SERIES[-1]
    rate: Array = 0.0  # of the series in u**2, which is the whole series over u
    start, end = u * u, v * v
    for coefficient in reversed(_STIRLING_SERIES[:-1]):
        value, rate = value * start + coefficient, rate * end + value
    return -(m * v) * u * (value + v * (u + v) * rate)


def _folded(backend: Backend, x: Array) -> Array:
    """Encode the reflection in a sign: x from 1/2 up, and -(1 - x) below.

    The absolute value is the argument that gamma is given, and the sign says whether that gamma
    multiplies or divides.
    """
    return backend.xp.where(x < 0.5, x - 1, x)


def _log_smooth(backend: Backend, folded: Array) -> Array:
    """The logarithm of gamma without its wave."""
    return plus_or_minus(backend, folded > 0, folded) * log_gamma(backend, backend.xp.abs(folded))


def _log_quotient(backend: Backend, top: Array, bottom: Array, gap: Array) -> Array:
    """`_log_smooth(top) - _log_smooth(bottom)`. Before folding, the two differed by `gap`."""
    xp = backend.xp
    lesser = xp.abs(xp.where((gap >= 0) == (bottom > 0), bottom, top))
    cancels = ((top > 0) == (bottom > 0)) & ((lesser > _LARGE) | (xp.abs(gap) < _CLOSE))
    direction = plus_or_minus(backend, gap >= 0, gap)
    rising = direction * log_poch(backend, lesser, direction * gap)
    return xp.where(cancels, rising, _log_smooth(backend, top) - _log_smooth(backend, bottom))


def _log_smooth_beta(
    backend: Backend, arguments: tuple[Array, Array, Array], gaps: tuple[Array, Array, Array]
) -> Array:
    """The logarithm of gamma(a) gamma(b) / gamma(c) without its waves, where c is about a + b.

    The two greatest arguments are the ones that cancel. The gaps are b - c, a - c and a + b - 1.
    """
    xp = backend.xp
    a, b, c = [_folded(backend, x) for x in arguments]
    is_a_least = (xp.abs(a) <= xp.abs(b)) & (xp.abs(a) <= xp.abs(c))
    is_b_least = xp.abs(b) <= xp.abs(c)
    least, top, bottom, gap = [
        patched(backend, if_c, (is_b_least, if_b), (is_a_least, if_a))
        for if_a, if_b, if_c in [(a, b, -c), (b, a, a), (c, c, -b), gaps]
    ]
    return _log_smooth(backend, least) + _log_quotient(backend, top, bottom, gap)


def _wave(backend: Backend, x: Array, shift: int = 0) -> Array:
    """The wave of gamma(x + shift), which is 1 where there is no reflection."""
    return backend.xp.where(x + shift < 0.5, sin_pi(backend, x) * ((-1) ** shift / math.pi), 1.0)


def _waves(backend: Backend, z: Array, m: Array, shift: int = 0) -> tuple[Array, Array]:
    """Two numbers in the ratio of the waves of gamma(z + m + shift) and gamma(z + shift)."""
    xp, is_reflected = backend.xp, z + m + shift < 0.5
    top = xp.where(is_reflected, sin_pi_of_sum(backend, z, m) * ((-1) ** shift / math.pi), 1.0)
    # Where m is whole, the poles of the two gammas cancel. Expanding the sine of the sum keeps the
    # derivatives there.
    cancels = is_reflected & (z + shift < 0.5) & is_whole(backend, m)
    angle = math.pi * (m - backend.detach(m))
    cotangent = cot_pi(backend, xp.where(cancels & ~is_whole(backend, z), z, 0.5))
    # Beside a subnormal z, the cotangent overflows.
    bend = xp.sin(angle) * xp.where(xp.isinf(cotangent), 0.0, cotangent)
    ratio = alternating(backend, m) * (xp.cos(angle) + bend)
    return xp.where(cancels, ratio, top), xp.where(cancels, 1.0, _wave(backend, z, shift))


@special
def poch(backend: Backend, z: Array, m: Array, /) -> Array:
    """Compute the Pochhammer symbol, or rising factorial, ``gamma(z + m) / gamma(z)``.

    For a whole ``m >= 0`` it is ``z * (z + 1) * ... * (z + m - 1)``, which at a whole `z` is exact
    below ``2**53`` in float64. Both arguments may be any real numbers. The result is inf where only
    the numerator has a pole, 0 where only the denominator has one, and the limit where both do.

    Parameters
    ----------
    z : array_like
        The first factor.
    m : array_like
        The number of factors, which need not be whole or positive.

    Returns
    -------
    array
        The ratios, in the broadcast shape of the arguments and their promoted dtype. Integers alone
        give float64.

    Raises
    ------
    TypeError
        If `z` or `m` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.binom : The binomial coefficient.
    xops.special.gammaln : Gives the logarithm as a difference, for where this overflows.

    Examples
    --------
    >>> xops.special.poch([3, -3, 1e10], [2, 2, 0.5])
    array([1.2e+01, 6.0e+00, 1.0e+05])
    """
    xp = backend.xp
    log = _log_quotient(backend, _folded(backend, z + m), _folded(backend, z), m)
    divisor, factor = _waves(backend, z, m)
    result = times_exp(backend, factor / xp.where(divisor == 0, 1.0, divisor), log)
    steps = column(backend, range(_RISING_FACTORS), z)
    product = xp.prod(xp.where(steps < m, backend.detach(z) + steps, 1.0), axis=0)
    is_product = is_whole(backend, m) & (m >= 0) & (m <= _RISING_FACTORS)
    result = with_exact_values(backend, result, is_product, product)
    return patched(
        backend,
        result,
        (divisor == 0, INF),
        ((m == INF) & xp.isfinite(z), xp.where(factor == 0, 0.0, INF * backend.detach(factor))),
        ((z == INF) & xp.isfinite(m), xp.pow(INF, backend.detach(m))),
        ((m == 0) & ~xp.isfinite(z), 1.0),
    )


def _beta_parts(backend: Backend, a: Array, b: Array) -> tuple[Array, list[Array], Array]:
    """The parts of beta(a, b), which is `exp(log) * factor / (first * second)`.

    They are `log`, the list of the other three, and a mask of where beta is infinite.
    """
    xp = backend.xp
    low, high = xp.where(a < b, a, b), xp.where(a < b, b, a)
    waves = [*_waves(backend, low, high), _wave(backend, high)]
    is_infinite = ((waves[1] == 0) | (waves[2] == 0) | (low == -INF)) & (a == a) & (b == b)
    log = _log_smooth_beta(backend, (a, b, a + b), (-a, -b, a + b - 1))
    # Where even the logarithms of gamma overflow, the leading terms of Stirling's formula suffice.
    least, most = backend.detach(low), backend.detach(high)
    leading = -least * xp.log1p(most / least) - most * xp.log1p(least / most)
    log = patched(
        backend,
        log,
        (~xp.isfinite(log) & (low > 1), leading),
        ((high == INF) & xp.isfinite(low), -least * most),
    )
    return log, [xp.where(is_infinite, 1.0, wave) for wave in waves], is_infinite


@special
def beta(backend: Backend, a: Array, b: Array, /) -> Array:
    """Compute Euler's beta function, ``gamma(a) * gamma(b) / gamma(a + b)``.

    It stays accurate where the three gamma functions overflow. Where `a` or `b` is 0 or a negative
    integer, the result is inf, unless a pole of the denominator cancels that pole. It is never -inf
    there, as SciPy's can be. Where only the denominator has a pole, it is 0.

    Parameters
    ----------
    a, b : array_like
        The arguments, which may be negative. Their order does not matter.

    Returns
    -------
    array
        The values, in the broadcast shape of the arguments and their promoted dtype. Integers alone
        give float64.

    Raises
    ------
    TypeError
        If `a` or `b` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.betaln : The logarithm, for where this underflows.
    xops.special.betainc : The incomplete function, which is the beta distribution's CDF.

    Examples
    --------
    >>> xops.special.beta([2, 0.5], [3, 0.5])
    array([0.08333333, 3.14159265])
    """
    log, (factor, first, second), is_infinite = _beta_parts(backend, a, b)
    # XLA turns two divisions in a row into one by a product, which may underflow.
    result = times_exp(backend, factor / first * (1 / second), log)
    return backend.xp.where(is_infinite, INF, result)


@special
def betaln(backend: Backend, a: Array, b: Array, /) -> Array:
    """Compute ``log(abs(beta(a, b)))``, even where the beta function underflows.

    It is more accurate than a sum of three `gammaln`, whose terms cancel for large arguments. The
    result is inf at the poles of `beta`, and -inf at its zeros.

    Parameters
    ----------
    a, b : array_like
        The arguments, which may be negative. Their order does not matter.

    Returns
    -------
    array
        The natural logarithms, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `a` or `b` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.beta : The function itself, with its sign.

    Examples
    --------
    >>> xops.special.betaln([2, 1e4], [3, 1e4])
    array([-2.48490665e+00, -1.38662833e+04])
    """
    xp = backend.xp
    log, waves, is_infinite = _beta_parts(backend, a, b)
    factor, first, second = [xp.log(xp.abs(wave)) for wave in waves]
    return xp.where(is_infinite, INF, log + (factor - first - second))


def _ways_to_choose(backend: Backend, n: Array, k: Array) -> Array:
    """n choose k, for whole k up to n / 2 and `_BINOMIAL_FACTORS`. It is exact if that fits."""
    xp, ways = backend.xp, backend.xp.ones_like(n)
    for count in range(1, _BINOMIAL_FACTORS + 1):
        factor = xp.where(count <= k, n - (count - 1), count)
        # Dividing first, with a remainder, keeps every step within the size of the result.
        quotient = xp.floor(ways / count)
        ways = quotient * factor + xp.round((ways - quotient * count) * factor / count)
    return ways


@special
def binom(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute the binomial coefficient, "`x` choose `y`", of two real numbers.

    It is ``gamma(x + 1) / (gamma(y + 1) * gamma(x - y + 1))``. At whole arguments it counts
    combinations: it is 0 for ``y < 0`` or ``y > x``, and exact below ``2**53`` in float64. The
    result is NaN where `x` is a negative integer.

    Parameters
    ----------
    x : array_like
        The number of items to choose from, which need not be whole.
    y : array_like
        The number of items chosen, which need not be whole.

    Returns
    -------
    array
        The coefficients, in the broadcast shape of the arguments and their promoted dtype. Integers
        alone give float64.

    Raises
    ------
    TypeError
        If `x` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.factorial : Counts permutations.
    xops.special.betaln : Gives the logarithm, as ``-log1p(x) - betaln(x - y + 1, y + 1)``.

    Examples
    --------
    >>> xops.special.binom([5, 0.5, 3], [2, 2, 5])
    array([10.   , -0.125,  0.   ])
    """
    xp, rest = backend.xp, x - y
    log = _log_smooth_beta(backend, (y + 1, rest + 1, x + 1), (-y, -rest, x + 1))
    factor, divisor = _waves(backend, x, -y, shift=1)
    result = times_exp(backend, factor / divisor * _wave(backend, y, shift=1), -log)
    fewer = backend.detach(xp.minimum(y, rest))
    is_count = is_whole(backend, x) & is_whole(backend, y) & (fewer >= 0)
    ways = _ways_to_choose(backend, backend.detach(x), fewer)
    result = with_exact_values(backend, result, is_count & (fewer <= _BINOMIAL_FACTORS), ways)
    return patched(
        backend,
        result,
        ((x == INF) & xp.isfinite(y), xp.pow(INF, backend.detach(y))),
        ((y == -INF) & (x == x), 0.0),
        (is_pole(backend, x + 1), NAN),
    )
