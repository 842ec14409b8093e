"""For each function, its value in mpmath and the ranges over which it is held to that."""

from collections.abc import Callable
from typing import NamedTuple

import mpmath as mp
import numpy as np


class Range(NamedTuple):
    text: str
    draw: Callable
    """Given a generator, a count and the earlier arguments."""
    ends: tuple


def _decades(rng, count, low, high):
    return 10 ** rng.uniform(np.log10(low), np.log10(high), count)


def positive(low=1e-3, high=1e4):
    return Range(
        f"{low:g} to {high:g}", lambda rng, n, *_: _decades(rng, n, low, high), (low, high)
    )


def signed(low=1e-3, high=1e4):
    def draw(rng, n, *_):
        return _decades(rng, n, low, high) * rng.choice([-1, 1], n)

    return Range(f"±({low:g} to {high:g})", draw, (-high, -low, low, high))


def _chances(rng, n, *_):
    kinds = [rng.random(n), _decades(rng, n, 1e-12, 1), _decades(rng, n, 1e-300, 1)]
    return np.choose(rng.integers(0, 4, n), [*kinds, 1 - _decades(rng, n, 1e-15, 1)])


def _or_near(other, centre_and_width):
    """Half of the points are within a few widths of the mode, where the function changes."""

    def draw(rng, n, *parameters):
        centre, width = centre_and_width(*parameters)
        near, far = centre + width * 4 * rng.standard_normal(n), other.draw(rng, n)
        is_valid = (near > 0) & (near < (1 if other is CHANCE else np.inf))
        return np.where(is_valid & (rng.random(n) < 0.5), near, far)

    return other._replace(draw=draw)


PARAMETER, REAL = positive(), signed()
CHANCE = Range("1e-300 to 1 - 1e-15", _chances, (1e-300, 1 - 1e-15))
ORDER = Range("0 to 20", lambda rng, n: rng.integers(0, 21, n).astype(float), (0, 20))
ABOVE_ONE = Range("1.001 to 1000", lambda rng, n: 1 + _decades(rng, n, 1e-3, 999), (1.001, 1000))
WITHIN_ONE = Range(
    "-1 to 1",
    lambda rng, n: _chances(rng, n) * rng.choice([-1, 1], n),
    (-1 + 1e-15, -1e-300, 1e-300, 1 - 1e-15),
)
NEGATIVE = Range("-1e-20 to -1e+06", lambda rng, n: -_decades(rng, n, 1e-20, 1e6), (-1e-20, -1e6))
GAMMA_POINT = _or_near(PARAMETER, lambda a: (a, np.sqrt(a)))
CHI_POINT = _or_near(PARAMETER, lambda v: (v, np.sqrt(2 * v)))
BETA_POINT = _or_near(CHANCE, lambda a, b: (a / (a + b), np.sqrt(a * b / (a + b + 1)) / (a + b)))
F_POINT = _or_near(PARAMETER, lambda m, n: (1, np.sqrt(2 / m + 2 / n)))


def _sum_from_one(ratio):
    """A series of positive terms, each given as a multiple of the one before."""
    total = term = mp.mpf(1)
    k = 0
    while term > total * mp.eps:
        term *= ratio(k)
        total, k = total + term, k + 1
    return total


def _continued_fraction(numerator, denominator):
    """b0 + a1 / (b1 + a2 / ...), by its convergents."""
    value, upper, lower, k = denominator(0), denominator(0), mp.mpf(0), 0
    while True:
        k += 1
        upper = denominator(k) + numerator(k) / upper
        lower = 1 / (denominator(k) + numerator(k) * lower)
        value *= upper * lower
        if abs(upper * lower - 1) < 8 * mp.eps:
            return value


def gamma_tails(a, x):
    """mpmath's own functions give up on large parameters."""
    density = mp.exp(a * mp.log(x) - x - mp.loggamma(a))
    if x < a + 10:
        lower = density / a * _sum_from_one(lambda k: x / (a + k + 1))
        return lower, 1 - lower
    upper = density / _continued_fraction(lambda k: k * (a - k), lambda k: x + 2 * k + 1 - a)
    return 1 - upper, upper


def beta_tails(a, b, x, y):
    if x * (a + b + 2) > a + 1:
        return beta_tails(b, a, y, x)[::-1]

    def numerator(k):
        m = k // 2
        return x * (-(a + m) * (a + b + m) if k % 2 else m * (b - m)) / ((a + k - 1) * (a + k))

    lower = x**a * y**b / (a * mp.beta(a, b)) / _continued_fraction(numerator, lambda k: mp.mpf(1))
    return lower, 1 - lower


def _stdtr(df, t):
    if t == 0:
        return mp.mpf(0.5)
    beyond = beta_tails(df / 2, mp.mpf(0.5), df / (df + t * t), t * t / (df + t * t))[0] / 2
    return beyond if t < 0 else 1 - beyond


def _f_tails(m, n, x):
    return beta_tails(m / 2, n / 2, m * x / (m * x + n), n / (m * x + n))


def _log_ndtr(x):
    return mp.log(mp.ncdf(x)) if x < 0 else mp.log1p(-mp.ncdf(-x))


def _hurwitz(s, q):
    """mpmath's zeta is accurate in absolute terms only."""
    if q < 0:
        return (-1) ** int(s) * _polygamma(s - 1, q) / mp.factorial(s - 1)
    with mp.extradps(int(min(max(s * mp.log10(q), 0), 330))):
        return mp.zeta(s, q)


def _polygamma(n, x):
    """mpmath's takes a step for each unit that x lies below 0."""
    if n == 0 or x > 0:
        return mp.psi(int(n), x)
    with mp.extradps(int(n * mp.log10(2 - x))):
        above, below, beyond = [mp.psi(int(n), y) for y in (mp.frac(x), mp.frac(-x), 1 - x)]
        return above - (-1) ** int(n) * (below - beyond)


def _boxcox(x, power):
    return mp.powm1(x, power) / power if power else mp.log(x)


class Function(NamedTuple):
    exact: Callable
    ranges: tuple
    is_inverse: bool = False
    """If so, `exact` gives the last argument from the others and the result."""


def direct(exact, *ranges):
    return Function(exact, ranges)


def inverse(exact, *ranges):
    return Function(exact, ranges, True)


FUNCTIONS = {
    "gamma": direct(mp.gamma, signed(high=170.4)),
    "gammaln": direct(lambda x: mp.loggamma(x).real, REAL),
    "digamma": direct(mp.digamma, REAL),
    "polygamma": direct(_polygamma, ORDER, REAL),
    "factorial": direct(lambda n: mp.factorial(n) if n >= 0 else mp.mpf(0), positive(high=170)),
    "beta": direct(mp.beta, REAL, REAL),
    "betaln": direct(lambda a, b: mp.log(abs(mp.beta(a, b))), REAL, REAL),
    "poch": direct(mp.rf, REAL, signed(high=100)),
    "binom": direct(mp.binomial, REAL, signed(high=100)),
    "zeta": direct(mp.zeta, signed(high=200)),
    "zeta, with q": direct(_hurwitz, ABOVE_ONE, PARAMETER),
    "gammainc": direct(lambda a, x: gamma_tails(a, x)[0], PARAMETER, GAMMA_POINT),
    "gammaincc": direct(lambda a, x: gamma_tails(a, x)[1], PARAMETER, GAMMA_POINT),
    "gammaincinv": inverse(lambda a, x: gamma_tails(a, x)[0], PARAMETER, CHANCE),
    "gammainccinv": inverse(lambda a, x: gamma_tails(a, x)[1], PARAMETER, CHANCE),
    "betainc": direct(
        lambda a, b, x: beta_tails(a, b, x, 1 - x)[0], PARAMETER, PARAMETER, BETA_POINT
    ),
    "betaincc": direct(
        lambda a, b, x: beta_tails(a, b, x, 1 - x)[1], PARAMETER, PARAMETER, BETA_POINT
    ),
    "betaincinv": inverse(
        lambda a, b, x: beta_tails(a, b, x, 1 - x)[0], PARAMETER, PARAMETER, CHANCE
    ),
    "erf": direct(mp.erf, signed(1e-10, 30)),
    "erfc": direct(mp.erfc, signed(high=26.5)),
    "erfcx": direct(lambda x: mp.exp(x * x) * mp.erfc(x), REAL),
    "erfinv": inverse(mp.erf, WITHIN_ONE),
    "erfcinv": inverse(mp.erfc, CHANCE),
    "ndtr": direct(mp.ncdf, signed(high=37.5)),
    "ndtri": inverse(mp.ncdf, CHANCE),
    "log_ndtr": direct(_log_ndtr, REAL),
    "ndtri_exp": inverse(_log_ndtr, NEGATIVE),
    "stdtr": direct(_stdtr, PARAMETER, REAL),
    "stdtrit": inverse(_stdtr, PARAMETER, CHANCE),
    "chdtr": direct(lambda v, x: gamma_tails(v / 2, x / 2)[0], PARAMETER, CHI_POINT),
    "chdtrc": direct(lambda v, x: gamma_tails(v / 2, x / 2)[1], PARAMETER, CHI_POINT),
    "chdtri": inverse(lambda v, x: gamma_tails(v / 2, x / 2)[1], PARAMETER, CHANCE),
    "fdtr": direct(lambda *args: _f_tails(*args)[0], PARAMETER, PARAMETER, F_POINT),
    "fdtrc": direct(lambda *args: _f_tails(*args)[1], PARAMETER, PARAMETER, F_POINT),
    "i0": direct(lambda x: mp.besseli(0, x), signed(high=700)),
    "i0e": direct(lambda x: mp.besseli(0, x) * mp.exp(-abs(x)), REAL),
    "i1": direct(lambda x: mp.besseli(1, x), signed(high=700)),
    "i1e": direct(lambda x: mp.besseli(1, x) * mp.exp(-abs(x)), REAL),
    "k0": direct(lambda x: mp.besselk(0, x), positive(high=700)),
    "k1": direct(lambda x: mp.besselk(1, x), positive(high=700)),
    "j0": direct(mp.j0, REAL),
    "j1": direct(mp.j1, REAL),
    "expit": direct(mp.sigmoid, REAL),
    "log_expit": direct(lambda x: -mp.log1p(mp.exp(-x)), REAL),
    "logit": direct(lambda p: mp.log(p / (1 - p)), CHANCE),
    "xlogy": direct(lambda x, y: x * mp.log(y), REAL, PARAMETER),
    "xlog1py": direct(lambda x, y: x * mp.log1p(y), REAL, PARAMETER),
    "entr": direct(lambda x: -x * mp.log(x), PARAMETER),
    "rel_entr": direct(lambda x, y: x * mp.log(x / y), PARAMETER, GAMMA_POINT),
    "kl_div": direct(lambda x, y: x * mp.log(x / y) - x + y, PARAMETER, GAMMA_POINT),
    "boxcox": direct(_boxcox, PARAMETER, signed(1e-10, 50)),
    "boxcox1p": direct(lambda x, p: _boxcox(1 + x, p), PARAMETER, signed(1e-10, 50)),
    "inv_boxcox": direct(
        lambda y, p: mp.exp(mp.log1p(p * y) / p if p else y), PARAMETER, positive(1e-10, 50)
    ),
    "exprel": direct(lambda x: mp.expm1(x) / x if x else mp.mpf(1), signed(1e-10, 715)),
}
