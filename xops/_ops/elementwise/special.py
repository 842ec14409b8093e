"""Roots, exponentials and special functions.

Where a formula has branches, each is given harmless input at the places that it does not serve,
for a NaN in a discarded branch would still reach the gradient.
"""

import math

from ..._backends import Backend
from ..._call import Call, op
from ..._numerics.modified_bessel import bessel_i
from ..._numerics.series import horner
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, apply_formula, complex_from, operands, unit_sign

_LN2 = math.log(2)

# Taylor's series of sinc in x**2. Near 0, the derivatives of sin(x) / x cancel.
_SINC_SERIES = [(-(math.pi**2)) ** k / math.factorial(2 * k + 1) for k in range(4)]
_SINC_SERIES_REACH = 2.0**-7


@op
def cbrt(call: Call, x: ArrayLike, /) -> Array:
    """Take the real cube root.

    Examples
    --------
    >>> xops.cbrt([-8, 27])
    array([-2.,  3.])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return apply_formula(backend, _cbrt, x)


def _cbrt(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    sign = unit_sign(backend, x)
    root = xp.pow(x * sign, 1 / 3)
    with backend.quiet():
        step = (x * sign / root / root - root) / 3  # Newton's makes up for the rounded 1 / 3
    return (root + backend.detach(xp.where(xp.isfinite(step), step, 0.0))) * sign


@op
def exp2(call: Call, x: ArrayLike, /) -> Array:
    """Raise two to the power `x`.

    Examples
    --------
    >>> xops.exp2([-1, 0, 10])
    array([5.000e-01, 1.000e+00, 1.024e+03])
    """
    backend, (x,) = operands(call, ANY, x=x)
    return apply_formula(backend, _exp2, x)


def _exp2(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    if backend.traits[x.dtype].kind != "c":
        return xp.pow(2.0, x)
    size, turn = xp.pow(2.0, xp.real(x)), xp.imag(x) * _LN2
    imag = xp.where((turn == 0) & ~xp.isfinite(size), turn, size * xp.sin(turn))
    return complex_from(backend, size * xp.cos(turn), imag)


@op
def logaddexp2(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``log2(2**x1 + 2**x2)`` without overflow.

    Examples
    --------
    >>> xops.logaddexp2([1, 5000], [1, 5000])
    array([2.000e+00, 5.001e+03])
    """
    backend, (x1, x2) = operands(call, REAL, x1=x1, x2=x2)
    return apply_formula(backend, _logaddexp2, x1, x2)


def _logaddexp2(backend: Backend, x1: Array, x2: Array) -> Array:
    xp = backend.xp
    first_leads = x1 > x2
    high, low = xp.where(first_leads, x1, x2), xp.where(first_leads, x2, x1)
    gap = xp.where(xp.isinf(high) & (high == low), 0.0, low - high)
    total = high + xp.log1p(xp.pow(2.0, gap)) / _LN2
    return xp.where(xp.isinf(high) & (high == low), (x1 + x2) / 2, total)


@op
def sinc(call: Call, x: ArrayLike) -> Array:
    """Compute ``sin(pi * x) / (pi * x)``, which is 1 at 0 and exactly 0 at other whole numbers.

    Examples
    --------
    >>> xops.sinc([0, 0.5, 2])
    array([1.        , 0.63661977, 0.        ])
    """
    backend, (x,) = operands(call, ANY, x=x)
    return apply_formula(backend, _sinc, x)


def _sinc(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    is_near = xp.abs(x) < _SINC_SERIES_REACH
    near, far = xp.where(is_near, x, 0.0), xp.where(is_near, 1.0, x)
    # Half turns come off exactly before pi, which is rounded, comes in.
    whole = xp.round(backend.detach(xp.real(far)))
    sign = 1 - 2 * (whole - 2 * xp.floor(whole / 2))
    wave = sign * xp.sin(math.pi * (far - whole)) / math.pi
    # Adding 0 clears the sign of a zero.
    return xp.where(is_near, horner(_SINC_SERIES, near * near), wave / far + 0.0)


@op
def i0(call: Call, x: ArrayLike) -> Array:
    """Compute the modified Bessel function of the first kind and order 0.

    Examples
    --------
    >>> xops.i0([0, 1, -2])
    array([1.        , 1.26606588, 2.2795853 ])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return apply_formula(backend, _i0, x)


def _i0(backend: Backend, x: Array) -> Array:
    return bessel_i(backend, 0, x)
