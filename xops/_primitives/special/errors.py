"""The error function, the normal distribution, and their inverses."""

import math
from typing import Any

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .coefficients import ERF, ERFC_ROOT, ERFCX, ERFINV
from .tools import INF, NAN, patched, plus_or_minus

_CENTRE = 0.5
_CENTRAL_ERF = 0.53
_ROOT_HALF, _LN2 = math.sqrt(0.5), math.log(2)
_PEAK = 2 / math.sqrt(math.pi)  # the slope of erf at 0


def _scaled_tail(x: Array) -> Array:
    """erfcx, for x >= 0.5."""
    return ERFCX.at(1 / (x + 3.5)) / (x + 0.5)


def _parts(backend: Backend, x: Array) -> tuple[Array, Array, Array]:
    """A mask of where x is near 0, erf(x) at those places, and abs(x) at the others."""
    xp = backend.xp
    is_central = xp.abs(x) < _CENTRE
    near = xp.where(is_central, x, 0.0)
    return is_central, near * ERF.at(near * near), xp.where(is_central, 1.0, xp.abs(x))


def _bell(backend: Backend, x: Array) -> Array:
    """exp(-x**2), whose slope is 0 at the infinities too."""
    x = backend.xp.clip(x, -30.0, 30.0)
    return backend.xp.exp(-(x * x))


def _tail(backend: Backend, size: Array) -> Array:
    size = backend.xp.clip(size, max=30.0)
    return backend.xp.exp(-size * size) * _scaled_tail(size)


@special
def erf(backend: Backend, z: Array, /) -> Array:
    """Compute the Gauss error function.

    It is ``2 / sqrt(pi)`` times the integral of ``exp(-t**2)`` from 0 to `z`. It is defined for
    every real `z`, and rises from -1 at -inf to 1 at inf.

    Parameters
    ----------
    z : array_like
        The upper limit of the integral. Unlike in SciPy, it cannot be complex.

    Returns
    -------
    array
        The values, from -1 to 1, in the shape of `z`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `z` is complex or not numeric.

    See Also
    --------
    xops.special.erfc : Gives ``1 - erf(x)``, accurately for a large `x`.
    xops.special.erfinv : The inverse.
    xops.special.ndtr : The same curve, scaled to be the CDF of the normal distribution.

    Examples
    --------
    >>> xops.special.erf([0, 1, -np.inf])
    array([ 0.        ,  0.84270079, -1.        ])
    """
    is_central, central, size = _parts(backend, z)
    far = plus_or_minus(backend, z > 0, z) * (1 - _tail(backend, size))
    return backend.xp.where(is_central, central, far)


@erf.slopes
def _(backend: Backend, _: None, z: Array) -> Any:
    return (_PEAK * _bell(backend, z),)


@special
def erfc(backend: Backend, x: Array, /) -> Array:
    """Compute the complementary error function, ``1 - erf(x)``.

    It stays accurate where `erf` rounds to 1. It is defined for every real `x`, and falls from 2 at
    -inf to 0 at inf. In float64 it underflows beyond about 27.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it. Unlike in SciPy, they cannot be complex.

    Returns
    -------
    array
        The values, from 0 to 2, in the shape of `x`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.erfcx : A scaled form, for where this underflows.
    xops.special.erfcinv : The inverse.

    Examples
    --------
    >>> xops.special.erfc([0, 10])
    array([1.00000000e+00, 2.08848758e-45])
    """
    is_central, central, size = _parts(backend, x)
    tail = _tail(backend, size)
    return patched(backend, tail, (x < 0, 2 - tail), (is_central, 1 - central))


@erfc.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (-_PEAK * _bell(backend, x),)


@special
def erfcx(backend: Backend, x: Array, /) -> Array:
    """Compute the scaled complementary error function, ``exp(x**2) * erfc(x)``.

    It is defined for every real `x`. For a large positive `x`, where one factor would overflow and
    the other underflow, it is close to ``1 / (x * sqrt(pi))``. In float64 it overflows to inf below
    about -26.6.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it. Unlike in SciPy, they cannot be complex.

    Returns
    -------
    array
        The scaled values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.erfc : The function without the scaling.
    xops.special.log_ndtr : The logarithm of a normal tail.

    Examples
    --------
    >>> xops.special.erfcx([0, 100])
    array([1.        , 0.00564161])
    """
    is_central, central, size = _parts(backend, x)
    tail, growth = _scaled_tail(size), backend.xp.exp(backend.xp.where(x < _CENTRE, x, 0.0) ** 2)
    return patched(backend, tail, (x < 0, 2 * growth - tail), (is_central, growth * (1 - central)))


@special
def ndtr(backend: Backend, x: Array, /) -> Array:
    """Compute the cumulative distribution function (CDF) of the standard normal distribution.

    This is the probability of a value at or below `x`, which is ``erfc(-x / sqrt(2)) / 2``. It is
    defined for every real `x`. For the upper tail, ``ndtr(-x)`` is more accurate than subtracting
    from 1.

    Parameters
    ----------
    x : array_like
        The z-scores, in standard deviations from the mean.

    Returns
    -------
    array
        The probabilities, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.ndtri : The inverse, for quantiles.
    xops.special.log_ndtr : The logarithm, for where this underflows.

    Examples
    --------
    >>> xops.special.ndtr([0, 1.96])
    array([0.5      , 0.9750021])
    """
    return erfc(backend, x * -_ROOT_HALF) / 2


@ndtr.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (_PEAK * _ROOT_HALF / 2 * _bell(backend, x * _ROOT_HALF),)


@special
def log_ndtr(backend: Backend, x: Array, /) -> Array:
    """Compute the logarithm of the standard normal CDF, ``log(ndtr(x))``.

    It stays accurate where `ndtr` underflows to 0 or rounds to 1. It is defined for every real `x`,
    and rises from -inf to 0.

    Parameters
    ----------
    x : array_like
        The z-scores, in standard deviations from the mean.

    Returns
    -------
    array
        The log-probabilities, in the shape of `x`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.ndtr : The probability itself.
    xops.special.ndtri_exp : The inverse.

    Examples
    --------
    >>> xops.special.log_ndtr([-100, 10])
    array([-5.00552421e+03, -7.61985302e-24])
    """
    xp, is_low = backend.xp, x < -1
    low, high = xp.where(is_low, x, -1.0), xp.where(is_low, 0.0, x)
    far = xp.log(_scaled_tail(low * -_ROOT_HALF) / 2) - low / 2 * low
    return xp.where(is_low, far, xp.log1p(-ndtr(backend, -high)))


def _inverse(backend: Backend, y: Array, log_tail: Array) -> Array:
    """The x whose erf is y. `log_tail` is log(1 - abs(y)), which stays accurate in the tails."""
    xp = backend.xp
    is_central, is_end = xp.abs(y) < _CENTRAL_ERF, log_tail == -INF
    near, depth = xp.where(is_central, y, 0.0), xp.where(is_central | is_end, 1.0, -log_tail)
    root = xp.sqrt(depth)
    x = root * ERFC_ROOT.at(1 / xp.sqrt(root))
    scaled = _scaled_tail(x)  # for one of Newton's steps
    x = x - ((x - root) * (x + root) - xp.log(scaled)) * scaled * (math.sqrt(math.pi) / 2)
    far = plus_or_minus(backend, y > 0, y) * xp.where(is_end, INF, x)
    return xp.where(is_central, near * ERFINV.at(near * near), far)


@special
def erfinv(backend: Backend, y: Array, /) -> Array:
    """Compute the inverse error function.

    The domain is ``-1 <= y <= 1``. The result is -inf at -1, inf at 1, and NaN outside the domain.

    Parameters
    ----------
    y : array_like
        Values of the error function.

    Returns
    -------
    array
        The `x` at which ``erf(x)`` is `y`, in the shape of `y`. A floating dtype is kept, and
        integers give float64.

    Raises
    ------
    TypeError
        If `y` is complex or not numeric.

    See Also
    --------
    xops.special.erf : The function that this inverts.
    xops.special.erfcinv : Takes ``1 - y``, for a `y` that would round to 1.

    Examples
    --------
    >>> xops.special.erfinv([0, 0.5, 1])
    array([0.        , 0.47693628,        inf])
    """
    return _inverse(backend, y, backend.xp.log1p(-backend.xp.abs(y)))


@erfinv.slopes
def _(backend: Backend, x: Array, y: Array) -> Any:
    return (backend.xp.exp(x * x) / _PEAK,)


@special
def erfcinv(backend: Backend, y: Array, /) -> Array:
    """Compute the inverse of the complementary error function.

    The domain is ``0 <= y <= 2``. The result is inf at 0, -inf at 2, and NaN outside the domain. It
    stays accurate for a tiny `y`.

    Parameters
    ----------
    y : array_like
        Values of the complementary error function.

    Returns
    -------
    array
        The `x` at which ``erfc(x)`` is `y`, in the shape of `y`. A floating dtype is kept, and
        integers give float64.

    Raises
    ------
    TypeError
        If `y` is complex or not numeric.

    See Also
    --------
    xops.special.erfc : The function that this inverts.
    xops.special.erfinv : Takes ``1 - y``, for a `y` that would round to 1.

    Examples
    --------
    >>> xops.special.erfcinv([1, 1e-100])
    array([ 0.       , 15.0655747])
    """
    return _inverse(backend, 1 - y, backend.xp.log(backend.xp.where(y < 1, y, 2 - y)))


@erfcinv.slopes
def _(backend: Backend, x: Array, y: Array) -> Any:
    return (backend.xp.exp(x * x) / -_PEAK,)


@special
def ndtri(backend: Backend, p: Array, /) -> Array:
    """Compute the quantiles of the standard normal distribution, the inverse of `ndtr`.

    This is also called the probit, or the inverse normal CDF. The domain is ``0 <= p <= 1``. The
    result is -inf at 0, inf at 1, and NaN outside the domain.

    Parameters
    ----------
    p : array_like
        The probability of the lower tail.

    Returns
    -------
    array
        The z-scores, in the shape of `p`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `p` is complex or not numeric.

    See Also
    --------
    xops.special.ndtr : The probability, given a z-score.
    xops.special.ndtri_exp : Takes ``log(p)``, for a `p` that would underflow or round to 1.

    Examples
    --------
    >>> xops.special.ndtri([0.5, 0.975])
    array([0.        , 1.95996398])
    """
    return 0.0 - erfcinv(backend, 2 * p) / _ROOT_HALF


@ndtri.slopes
def _(backend: Backend, x: Array, p: Array) -> Any:
    return (math.sqrt(math.tau) * backend.xp.exp(x * x / 2),)


@special
def ndtri_exp(backend: Backend, y: Array, /) -> Array:
    """Compute the standard normal quantiles of log-probabilities, the inverse of `log_ndtr`.

    It is ``ndtri(exp(y))``, but stays accurate where ``exp(y)`` underflows to 0 or rounds to 1. The
    domain is ``y <= 0``. The result is -inf at -inf, inf at 0, and NaN for a positive `y`.

    Parameters
    ----------
    y : array_like
        The natural logarithm of the probability of the lower tail.

    Returns
    -------
    array
        The z-scores, in the shape of `y`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `y` is complex or not numeric.

    See Also
    --------
    xops.special.ndtri : Takes the probability itself.
    xops.special.log_ndtr : The function that this inverts.

    Examples
    --------
    >>> xops.special.ndtri_exp([-5000, -1e-20])
    array([-99.94474817,   9.26234009])
    """
    xp, is_low = backend.xp, y < -_LN2
    log_tail = _LN2 + xp.where(is_low, y, xp.log(-xp.expm1(xp.where(is_low, -1.0, y))))
    return xp.where(y > 0, NAN, _inverse(backend, xp.expm1(y + _LN2), log_tail) / _ROOT_HALF)
