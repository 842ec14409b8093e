"""Roots, exponentials and special functions.

Where a formula has branches, each gets harmless input at the elements for which it is not chosen,
because a NaN in a discarded branch would still reach the gradient.
"""

import math

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.formulas import apply_formula
from ..._primitives.series import horner
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, operands

# The Taylor series of sinc in x**2. Near 0, differentiating sin(x) / x would lose digits.
_SINC_SERIES = [(-(math.pi**2)) ** k / math.factorial(2 * k + 1) for k in range(4)]
_SINC_SERIES_REACH = 2.0**-7


@op
def cbrt(call: Call, x: ArrayLike, /) -> Array:
    """Take the real cube root.

    Parameters
    ----------
    x : array_like
        Real values, which may be negative.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.numpy.sqrt : Takes the square root.

    Examples
    --------
    >>> xops.cbrt([-8, 27])
    array([-2.,  3.])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.cbrt(backend, x)


@op
def exp2(call: Call, x: ArrayLike, /) -> Array:
    """Raise two to the power `x`.

    Parameters
    ----------
    x : array_like
        Real or complex exponents.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.numpy.log2 : Is the inverse.
    xops.ldexp : Scales values by whole powers of two.

    Examples
    --------
    >>> xops.exp2([-1, 0, 10])
    array([5.000e-01, 1.000e+00, 1.024e+03])
    """
    backend, (x,) = operands(call, ANY, x=x)
    return prims.exp2(backend, x)


@op
def logaddexp2(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``log2(2**x1 + 2**x2)`` without overflow.

    Parameters
    ----------
    x1, x2 : array_like
        Real base-2 logarithms, which broadcast together.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Bools and integers give float64.

    Raises
    ------
    TypeError
        If an input is complex or not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.numpy.logaddexp : Uses natural logarithms.
    xops.logsumexp : Sums along an axis, in natural logarithms.

    Examples
    --------
    >>> xops.logaddexp2([1, 5000], [1, 5000])
    array([2.000e+00, 5.001e+03])
    """
    backend, (x1, x2) = operands(call, REAL, x1=x1, x2=x2)
    return prims.logaddexp2(backend, x1, x2)


@op
def sinc(call: Call, x: ArrayLike) -> Array:
    """Compute the normalised sinc function, ``sin(pi * x) / (pi * x)``.

    It is 1 at 0. Unlike NumPy's, it is exactly 0 at other whole numbers, and stays accurate for
    large input.

    Parameters
    ----------
    x : array_like
        Real or complex values.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.numpy.sin : Takes the plain sine, of radians.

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
    # Subtracting the nearest whole number is exact, and keeps the error of pi from growing with x.
    whole = xp.round(backend.detach(xp.real(far)))
    sign = 1 - 2 * (whole - 2 * xp.floor(whole / 2))
    wave = sign * xp.sin(math.pi * (far - whole)) / math.pi
    # Adding 0 clears the sign of a zero.
    return xp.where(is_near, horner(_SINC_SERIES, near * near), wave / far + 0.0)


@op
def i0(call: Call, x: ArrayLike) -> Array:
    """Compute the modified Bessel function of the first kind and order 0.

    In float64 it is finite up to 713.9, where NumPy's overflows from 709.8. An infinity gives inf,
    where NumPy gives NaN.

    Parameters
    ----------
    x : array_like
        Real values.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.i0e : Is scaled by ``exp(-abs(x))``, and so never overflows.
    xops.kaiser : Makes the window that is built on this function.

    Examples
    --------
    >>> xops.i0([0, 1, -2])
    array([1.        , 1.26606588, 2.2795853 ])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.i0(backend, x)


@op
def sigmoid(call: Call, x: ArrayLike, /) -> Array:
    """Compute the logistic function (expit), ``1 / (1 + exp(-x))``, without overflow.

    Parameters
    ----------
    x : array_like
        Real values, such as log-odds.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.logit : Is the inverse.
    xops.softmax : Gives probabilities over more than two classes.

    Examples
    --------
    >>> xops.sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.sigmoid(backend, x)


@op
def logit(call: Call, x: ArrayLike, /) -> Array:
    """Compute the log-odds, ``log(x / (1 - x))``.

    Parameters
    ----------
    x : array_like
        Probabilities. 0 and 1 give infinities, and values beyond them give NaN.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.sigmoid : Is the inverse.

    Examples
    --------
    >>> xops.logit([0, 0.5, 0.75, 1])
    array([      -inf, 0.        , 1.09861229,        inf])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return apply_formula(backend, _logit, x)


def _logit(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    rest = 1 - x
    odds = x / rest
    # Near x = 1/2 the logarithm is so small that the rounding error of the odds would swamp it.
    # That error is computed here and added back.
    lost = xp.clip((x + x - 1) / rest, max=1.0) - xp.clip(odds - 1, max=1.0)
    return xp.log(odds) + backend.detach(lost)


@op
def xlogy(call: Call, x: ArrayLike, y: ArrayLike, /) -> Array:
    """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN.

    Parameters
    ----------
    x, y : array_like
        Real or complex values, which broadcast together.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Bools and integers give float64.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.special.xlog1py : Computes ``x * log(1 + y)``, accurately for small `y`.
    xops.special.entr : Computes ``-x * log(x)``, the terms of an entropy.

    Examples
    --------
    >>> xops.xlogy([0, 2], [0, np.e])
    array([0., 2.])
    """
    backend, (x, y) = operands(call, ANY, x=x, y=y)
    return apply_formula(backend, _xlogy, x, y)


def _xlogy(backend: Backend, x: Array, y: Array) -> Array:
    xp = backend.xp
    is_zero = x == 0
    has_no_log = xp.isinf(y) | (y == 0 if backend.traits[y.dtype].kind == "c" else y <= 0)
    product = x * xp.log(xp.where(is_zero & has_no_log, 1.0, y))
    return xp.where(is_zero, product + 0.0, product)  # adding 0 clears the sign of a zero
