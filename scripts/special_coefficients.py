"""Fit the polynomials behind `xops.special` with mpmath, and print the module that holds them.

python scripts/special_coefficients.py > xops/_primitives/special/coefficients.py
"""

import textwrap
from functools import partial

import mpmath as mp
import numpy as np

mp.mp.dps = 60
POINTS = 48
NODES = 36
DIGAMMA_ROOT = mp.findroot(mp.digamma, 1.5)
FITS = {}


def fit(name, meaning, low, high, function, tolerance=2.0**-55):
    """Cut the function's Chebyshev series where its terms fall below the tolerance."""
    angles = [mp.pi * (k + 0.5) / POINTS for k in range(POINTS)]
    values = [function(low + (mp.mpf(high) - low) * (1 + mp.cos(angle)) / 2) for angle in angles]
    series = [
        mp.fdot(values, [mp.cos(k * angle) for angle in angles]) * (2 if k else 1) / POINTS
        for k in range(POINTS)
    ]
    floor = tolerance * abs(series[0])
    length = 1 + max(k for k, term in enumerate(series) if abs(term) > floor)
    assert length < POINTS - 8, f"{name} does not converge"
    FITS[name] = meaning, low, high, np.polynomial.chebyshev.cheb2poly(np.array(series[:length]))


def stirling_error(z):
    return mp.loggamma(z) - (z - 0.5) * mp.log(z) + z - mp.log(2 * mp.pi) / 2


def erfcx(x):
    return mp.exp(x * x) * mp.erfc(x)


def erfc_root(u):
    s = 1 / u**2
    return mp.findroot(lambda r: r * r - 1 - mp.log(erfcx(r * s)) / s**2, 0.9 if s < 9 else 1)


def hankel(order, part, u):
    """The slowly changing factors of the cosine and the sine in a Bessel function."""
    x = 1 / mp.sqrt(u)
    wave = mp.hankel1(order, x) * mp.expj((2 * order + 1) * mp.pi / 4 - x) * mp.sqrt(mp.pi * x / 2)
    return wave.real if part == "P" else wave.imag * x


def in_square(function):
    return lambda u: function(mp.sqrt(u))


def k_near(order, x):
    return x**order * (mp.besselk(order, x) + (-1) ** order * mp.log(x) * mp.besseli(order, x))


def k_far(order, u):
    return mp.besselk(order, 1 / u) * mp.exp(1 / u) / mp.sqrt(u)


def gauss_legendre():
    """Nodes and weights on [0, 1]."""
    legendre = partial(mp.legendre, NODES)
    guesses = np.polynomial.legendre.leggauss(NODES)[0]
    roots = [mp.findroot(legendre, (x, x + 1e-12), verify=False) for x in guesses]
    weights = [1 / ((1 - x * x) * mp.diff(legendre, x) ** 2) for x in roots]
    return [(x + 1) / 2 for x in roots], weights


def fit_all():
    fit("STIRLING", "z times the error of Stirling's formula, in 1 / z", 0, 1,
        lambda u: stirling_error(1 / u) / u)  # fmt: skip
    fit("LOG_FACTORIAL", "log(x!) / (x (x - 1)), in x", 0, 2,
        lambda x: mp.loggamma(1 + x) / (x * (x - 1)))  # fmt: skip
    fit("DIGAMMA", "z**2 (log(z) - 1 / (2 z) - digamma(z)), in 1 / z", 0, 0.5,
        lambda u: (-mp.log(u) - u / 2 - mp.digamma(1 / u)) / u**2)  # fmt: skip
    fit("DIGAMMA_NEAR", "digamma(z) / (z - its positive root), in z", 1, 2,
        lambda z: mp.digamma(z) / (z - DIGAMMA_ROOT))  # fmt: skip
    fit("ERF", "erf(x) / x, in x**2", 0, 0.25, in_square(lambda x: mp.erf(x) / x))
    fit("ERFCX", "(x + 0.5) erfcx(x), in 1 / (x + 3.5)", 0, 0.25,
        lambda u: (1 / u - 3) * erfcx(1 / u - 3.5))  # fmt: skip
    fit("ERFINV", "erfinv(y) / y, in y**2", 0, 0.3125, in_square(lambda y: mp.erfinv(y) / y))
    fit("ERFC_ROOT", "Roughly x / s, where erfc(x) is exp(-s**2), in 1 / sqrt(s)", 0, 1.125,
        erfc_root, tolerance=1e-8)  # fmt: skip
    fit("J0", "(j0(x) - 1) / x**2, in x**2", 0, 25, in_square(lambda x: (mp.j0(x) - 1) / x**2))
    fit("J1", "j1(x) / x, in x**2", 0, 25, in_square(lambda x: mp.j1(x) / x))
    for n in (0, 1):
        fit(f"HANKEL_P{n}", f"Hankel's P of order {n}, in 1 / x**2", 0, 0.04,
            partial(hankel, n, "P"))  # fmt: skip
        fit(f"HANKEL_Q{n}", f"x times Hankel's Q of order {n}, in 1 / x**2", 0, 0.04,
            partial(hankel, n, "Q"))  # fmt: skip
        fit(f"K{n}_NEAR", f"x**{n} k{n}(x) without its term in log(x), in x**2", 0, 4,
            in_square(partial(k_near, n)))  # fmt: skip
        fit(f"K{n}_FAR", f"sqrt(x) exp(x) k{n}(x), in 1 / x", 0, 0.5, partial(k_far, n))


def listed(numbers):
    text = ", ".join(repr(float(x)) for x in numbers) + ","
    return "(\n" + textwrap.indent(textwrap.fill(text, 96, break_on_hyphens=False), "    ") + "\n)"


def module_text():
    fit_all()
    nodes, weights = gauss_legendre()
    bernoulli = [mp.bernoulli(2 * k) for k in range(1, 9)]
    parts = [
        '"""Written by scripts/special_coefficients.py. Change that, not this."""\n',
        "from ..series import Fit\n\n# fmt: off",
        *(
            f"# {meaning}.\n{name} = Fit({low}, {high}, {listed(coefficients)})"
            for name, (meaning, low, high, coefficients) in FITS.items()
        ),
        "# The positive root of digamma, as the sum of two floats.",
        f"DIGAMMA_ROOT = {listed([DIGAMMA_ROOT, DIGAMMA_ROOT - float(DIGAMMA_ROOT)])}",
        f"# Gauss-Legendre quadrature from 0 to 1.\nNODES = {listed(nodes)}",
        f"WEIGHTS = {listed(weights)}",
        f"# B2, B4 and so on.\nBERNOULLI = {listed(bernoulli)}",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    print(module_text())
