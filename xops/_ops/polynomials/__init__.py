"""Polynomials, as arrays of coefficients with the highest power first."""

from .algebra import polyadd, polyder, polydiv, polyint, polymul, polysub, polyval
from .fitting import polyfit
from .zeros import poly, roots

__all__ = [
    "poly",
    "polyadd",
    "polyder",
    "polydiv",
    "polyfit",
    "polyint",
    "polymul",
    "polysub",
    "polyval",
    "roots",
]
