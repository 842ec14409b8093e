"""Special functions beside poles and roots, at whole numbers, and at the ends of the floats."""

import math

import mpmath as mp
import numpy as np
import pytest

import xops

from .checking import case

INF = math.inf


# A function, its exact form, and the rows of arguments at which to compare them.
DIGITS = {
    "poch": (
        lambda z, m: mp.gammaprod([z + m], [z]),
        [
            (1e-20, -1),
            (-1e-20, -3),
            (-3 + 1e-12, -2),
            (1e-20, -1.5),
            (-2, 1e-20),
            (1e-300, 200),
            (1e300, 1e-8),
        ],
    ),
    "binom": (
        mp.binomial,
        [(1e-8, 2), (1e-20, 3), (2 + 1e-12, 5), (-3 + 1e-12, 2), (0.5, 1e10), (-0.5, 1e15)],
    ),
    "beta": (
        mp.beta,
        [(1e-20, -1.5), (-1e-200, -1e-200), (-3 + 1e-12, 1), (1e10 + 0.5, 0.25 - 1e10)],
    ),
    "betaln": (
        lambda a, b: mp.log(abs(mp.beta(a, b))),
        [(1, 1), (1e-300, -2e-300), (1e-20, 2 + 1e-9), (1e306, 1e306)],
    ),
    "polygamma": (
        lambda n, x: mp.psi(int(n), x),
        [
            (20, -3.5),
            (20, -100.5),
            (20, -3.5 + 1e-9),
            (2, -0.5),
            (3, -1e-20),
            (200, 100),
            (20, 1e16),
        ],
    ),
    "gamma": (mp.gamma, [(-171 + 1e-13,), (-3 + 1e-12,), (171.6,)]),
    "digamma": (mp.digamma, [(1.4616321449683622,), (1.46163214,), (-3 + 1e-12,)]),
    "gammaln": (mp.loggamma, [(1 - 1e-9,), (1 + 1e-9,), (1.999999999,), (2 + 1e-12,)]),
    "zeta": (
        lambda s, q: mp.zeta(s, q + 30) + mp.fsum((q + k) ** -s for k in range(30)),
        [(21, -3.5), (5, -2.5 + 1e-9), (1 + 1e-9, 1e300), (2, -1e-20)],
    ),
    "inv_boxcox": (
        lambda y, p: (1 + p * y) ** (1 / p),
        [(1e300, 1e10), (1e308, 2), (-1e308, -4), (1e200, 1e200)],
    ),
    "boxcox": (lambda x, p: mp.powm1(x, p) / p, [(1 + 1e-10, 7.2e12), (1e-300, 1e306)]),
    "kl_div": (lambda x, y: x * mp.log(x / y) - x + y, [(1, 1 + 1e-9), (1.7e308, 5e307)]),
    "erfc": (mp.erfc, [(25.5,), (26.5,)]),
}


@case(op="(special)")
@pytest.mark.parametrize("name", DIGITS)
def test_digits_beside_poles_roots_and_overflow(xp, array, name):
    exact, rows = DIGITS[name]
    with mp.workdps(360 if name in ("poch", "beta", "betaln") else 70):
        expected = [float(exact(*map(mp.mpf, row))) for row in rows]
    result = getattr(xp.special, name)(*[array(x, "float64") for x in zip(*rows, strict=True)])
    np.testing.assert_allclose(xops.to_numpy(result), expected, 1e-12)


def _rising(z, m):
    return math.prod(range(z, z + m))


WHOLE = {
    "binom": (
        math.comb,
        [(n, k) for n in (*range(0, 120, 2), 999, 10**5, 134217727) for k in range(60)],
    ),
    "poch": (_rising, [(z, m) for z in (*range(-20, 40), 9741, 10**7) for m in range(20)]),
    "factorial": (math.factorial, [(n,) for n in range(20)]),
    "gamma": (lambda z: math.factorial(z - 1), [(z,) for z in range(1, 20)]),
}


@case(op="(special)")
@pytest.mark.parametrize(("dtype", "digits"), [("float32", 24), ("float64", 53)])
@pytest.mark.parametrize("name", WHOLE)
def test_whole_results_that_fit_are_exact(xp, array, name, dtype, digits):
    exact, rows = WHOLE[name]
    rows = [row for row in rows if max(abs(exact(*row)), *row) <= 2**digits]
    result = getattr(xp.special, name)(*[array(x, dtype) for x in zip(*rows, strict=True)])
    assert xops.to_numpy(result).tolist() == [exact(*row) for row in rows]


# The last of a row is the result, from mpmath or from a limit. SciPy 1.17 misses several.
KNOWN = {
    "gammainc": [(1e6, 995000, 2.749580359270071e-07), (1e8, 99950000, 2.854642139958626e-07)],
    "stdtr": [(1, 7e-9, 0.5 + math.atan(7e-9) / math.pi)],
    "stdtrit": [(4, 0.500000005, (0.500000005 - 0.5) * 8 / 3)],
    "betaincinv": [
        (1000, 1e9, 0.025, 9.389721085563963e-07),
        (1e40, 3e40, 0.1, 0.25),
        *[(0.5, INF, 1, 1), (INF, 0.5, 0, 0)],
        # As b nears 0, betainc(2, b, x) tends to -b (x + log(1 - x)).
        *[(2, 1e-20, -1e-20 * (x + math.log1p(-x)), x) for x in (0.5, 0.9, 0.999)],
    ],
    "gammaincinv": [(1e40, 0.1, 1e40), (1e300, 1e-300, 1e300), (INF, 0, 0)],
    "gammainccinv": [(INF, 1, 0)],
    "chdtri": [(INF, 1, 0)],
    "polygamma": [(1e12, 1, -INF), (1e12, 1e13, 0), (1e12 + 1, -0.3, INF), (1000, -0.5, -INF)],
    "poch": [(-0.5, INF, -INF), (-1, 1e-300, 0), (-1, math.nan, math.nan)],
}


@case(op="(special)")
@pytest.mark.parametrize("name", KNOWN)
def test_huge_and_tiny_parameters(xp, array, name):
    *arguments, expected = zip(*KNOWN[name], strict=True)
    result = getattr(xp.special, name)(*[array(x, "float64") for x in arguments])
    np.testing.assert_allclose(xops.to_numpy(result), expected, 1e-11)
