"""The standard on NumPy: array-api-compat's functions, with the faulty ones replaced."""

# ruff: noqa: F401

# These conform since NumPy 2.1, so they need none of array-api-compat's wrappers.
from numpy import (
    arange,
    ceil,
    empty,
    empty_like,
    floor,
    full,
    full_like,
    linspace,
    matmul,
    ones,
    ones_like,
    tensordot,
    trunc,
    zeros,
    zeros_like,
)

from ...._compat import fill_from
from . import _fft as fft
from . import _linalg as linalg
from ._casting import clip, repeat, where
from ._reductions import cumulative_prod, cumulative_sum, mean, prod, sum, vecdot
from ._special_values import divide, expm1, floor_divide, log1p, pow, sign, tanh

fill_from(globals(), "numpy")
