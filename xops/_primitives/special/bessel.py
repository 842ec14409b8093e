"""Bessel functions of orders 0 and 1."""

import math
from typing import Any

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from ..modified_bessel import bessel_i, bessel_i_parts
from . import coefficients as fits
from .tools import INF, NAN, patched, plus_or_minus

_J_REACH, _K_REACH = 5.0, 2.0
_HANKEL = [(fits.HANKEL_P0, fits.HANKEL_Q0), (fits.HANKEL_P1, fits.HANKEL_Q1)]
_K = [(fits.K0_NEAR, fits.K0_FAR), (fits.K1_NEAR, fits.K1_FAR)]


def _scaled_i(backend: Backend, order: int, x: Array) -> Array:
    xp = backend.xp
    factor, exponent = bessel_i_parts(backend, order, x)
    # Near 0, the series lacks the scaling. Its `abs` puts a kink in i0e, and one in i1e's slope.
    return factor * xp.exp(xp.where(exponent == 0, -xp.abs(x), 0.0))


@special
def i0e(backend: Backend, x: Array, /) -> Array:
    """Compute the exponentially scaled modified Bessel function ``exp(-abs(x)) * i0(x)``.

    It is even and defined for every real `x`, and it never overflows. It is 1 at 0, and 0 at both
    infinities.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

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
    xops.special.i0 : The function without the scaling.
    xops.special.i1e : The same for order 1.

    Examples
    --------
    >>> xops.special.i0e([0, 1000])
    array([1.        , 0.01261724])
    """
    return _scaled_i(backend, 0, x)


@special
def i1(backend: Backend, x: Array, /) -> Array:
    """Compute the modified Bessel function of the first kind and order 1.

    It is the derivative of `i0`, and is odd and defined for every real `x`. In float64 it overflows
    beyond about 714. At -inf and inf it gives those limits, where SciPy gives NaN.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.i1e : A scaled form, for where this overflows.
    xops.special.i0 : The same for order 0.

    Examples
    --------
    >>> xops.special.i1([0, 1])
    array([0.       , 0.5651591])
    """
    return bessel_i(backend, 1, x)


@special
def i1e(backend: Backend, x: Array, /) -> Array:
    """Compute the exponentially scaled modified Bessel function ``exp(-abs(x)) * i1(x)``.

    It is odd and defined for every real `x`, and it never overflows. It is 0 at 0 and at both
    infinities.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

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
    xops.special.i1 : The function without the scaling.
    xops.special.i0e : The same for order 0.

    Examples
    --------
    >>> xops.special.i1e([0, 1000])
    array([0.        , 0.01261093])
    """
    return _scaled_i(backend, 1, x)


def _k(backend: Backend, order: int, x: Array) -> Array:
    xp, (near_fit, far_fit) = backend.xp, _K[order]
    is_near = x < _K_REACH
    near, far = xp.where(is_near & (x > 0), x, 1.0), xp.where(is_near, _K_REACH, x)
    smooth, singular = near_fit.at(near * near), xp.log(near) * bessel_i(backend, order, near)
    return patched(
        backend,
        xp.exp(-far) * far_fit.at(1 / far) / xp.sqrt(far),
        (is_near, smooth / near + singular if order else smooth - singular),
        (x == 0, INF),
        (x < 0, NAN),
    )


@special
def k0(backend: Backend, x: Array, /) -> Array:
    """Compute the modified Bessel function of the second kind and order 0.

    It is the integral of ``exp(-x * cosh(t))`` over ``t >= 0``, for ``x > 0``. The result is inf at
    0, 0 at inf, and NaN for a negative `x`.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.k1 : The same for order 1.
    xops.special.i0 : The first kind, which grows where this decays.

    Examples
    --------
    >>> xops.special.k0([0, 1])
    array([       inf, 0.42102444])
    """
    return _k(backend, 0, x)


@k0.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (-k1(backend, x),)


@special
def k1(backend: Backend, x: Array, /) -> Array:
    """Compute the modified Bessel function of the second kind and order 1.

    It is minus the derivative of `k0`, for ``x > 0``. The result is inf at 0, 0 at inf, and NaN for
    a negative `x`.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.k0 : The same for order 0.
    xops.special.i1 : The first kind, which grows where this decays.

    Examples
    --------
    >>> xops.special.k1([0, 1])
    array([       inf, 0.60190723])
    """
    return _k(backend, 1, x)


def _j(backend: Backend, order: int, x: Array) -> Array:
    xp, (p_fit, q_fit) = backend.xp, _HANKEL[order]
    is_near = xp.abs(x) < _J_REACH
    near, far = xp.where(is_near, x, 0.0), xp.where(is_near, _J_REACH, xp.abs(x))
    u, square = 1 / far, near * near
    p, q = p_fit.at(u * u), q_fit.at(u * u) * u
    # Shifting a large x by a multiple of pi / 4 would round it.
    both, gap = xp.sin(far) + xp.cos(far), xp.sin(far) - xp.cos(far)
    wave = plus_or_minus(backend, x > 0, x) * (p * gap + q * both) if order else p * both - q * gap
    central = near * fits.J1.at(square) if order else 1 + square * fits.J0.at(square)
    return xp.where(is_near, central, wave / xp.sqrt(far) / math.sqrt(math.pi))


@special
def j0(backend: Backend, x: Array, /) -> Array:
    """Compute the Bessel function of the first kind and order 0.

    It is the mean of ``cos(x * sin(t))`` over ``0 <= t <= pi``. It is even and defined for every
    finite real `x`. An infinite `x` gives NaN.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.j1 : The same for order 1.
    xops.special.i0 : The modified function, which grows where this oscillates.

    Examples
    --------
    >>> xops.special.j0([0, 10])
    array([ 1.        , -0.24593576])
    """
    return _j(backend, 0, x)


@j0.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (-j1(backend, x),)


@special
def j1(backend: Backend, x: Array, /) -> Array:
    """Compute the Bessel function of the first kind and order 1.

    It is minus the derivative of `j0`, and is odd and defined for every finite real `x`. An
    infinite `x` gives NaN.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The values, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.j0 : The same for order 0.
    xops.special.i1 : The modified function, which grows where this oscillates.

    Examples
    --------
    >>> xops.special.j1([0, 10])
    array([0.        , 0.04347275])
    """
    return _j(backend, 1, x)
