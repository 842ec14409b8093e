"""The gamma function, its logarithm and its logarithmic derivative."""

import math
from typing import Any

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from ..precision import index_dtype
from .coefficients import DIGAMMA, DIGAMMA_NEAR, DIGAMMA_ROOT, LOG_FACTORIAL, STIRLING
from .tools import INF, NAN, alternating, cot_pi, is_whole, patched, sin_pi, with_exact_values

LOG_ROOT_TAU = math.log(math.tau) / 2
# By float width, an x at which x! has overflowed but its square root has not.
_OVERFLOWED = {32: 44.0, 64: 200.0}
_FACTORIALS = {  # every finite factorial, by float width
    bits: [float(math.factorial(n)) for n in range(count)] for bits, count in [(32, 35), (64, 171)]
}


def stirling_error(z: Array) -> Array:
    """log(z!) minus Stirling's approximation of it, for z >= 1."""
    return STIRLING.at(1 / z) / z


def log_gamma(backend: Backend, x: Array) -> Array:
    """log(gamma(x)), for x > 0."""
    xp, is_small = backend.xp, x < 1
    shifted = log_factorial(backend, xp.where(is_small, x, x - 1))
    return shifted - xp.log(xp.where(is_small, x, 1.0))


def log_factorial(backend: Backend, x: Array) -> Array:
    """log(x!), for x >= 0. It stays accurate near 0, where 1 + x would round."""
    xp, is_near = backend.xp, x < 2
    near, far = xp.where(is_near, x, 0.0), xp.where(is_near, 2.0, x)
    stirling = (far + 0.5) * (xp.log(far) - 1) + (LOG_ROOT_TAU + 0.5) + stirling_error(far)
    return xp.where(is_near, near * (near - 1) * LOG_FACTORIAL.at(near) + 0.0, stirling)


def is_pole(backend: Backend, x: Array) -> Array:
    return (x <= 0) & is_whole(backend, x)


def _factorial_parts(backend: Backend, x: Array) -> tuple[Array, Array]:
    """The `factor` and `root` for which x! is `factor * root**2`, for x >= 0.

    Taking the exponential of log(x!) would lose digits. The factor is of moderate size and carries
    the whole derivative, so that no step of the backward pass overflows.
    """
    xp, is_near = backend.xp, x < 2
    near = xp.where(is_near, x, 0.0)
    far = xp.clip(xp.where(is_near, 2.0, x), max=_OVERFLOWED[backend.traits[x.dtype].bits])
    fixed, log = backend.detach(far), far * (xp.log(far) - 1)
    root = xp.pow(fixed, fixed / 2) * xp.exp(-fixed / 2)
    factor = xp.sqrt(math.tau * far) * xp.exp(stirling_error(far) + (log - backend.detach(log)))
    small = xp.exp(near * (near - 1) * LOG_FACTORIAL.at(near))
    return xp.where(is_near, small, factor), xp.where(is_near, 1.0, root)


def _with_exact_factorials(backend: Backend, result: Array, n: Array) -> Array:
    """Replace `result`, which is roughly n!, with the nearest float to n! wherever n is whole."""
    xp, table = backend.xp, _FACTORIALS[backend.traits[n.dtype].bits]
    is_listed = is_whole(backend, n) & (n >= 0) & (n < len(table))
    rows = backend.cast(xp.where(is_listed, backend.detach(n), 0.0), index_dtype(backend, n))
    exact = xp.take(backend.from_python(table, n.dtype, backend.device(n)), rows)
    return with_exact_values(backend, result, is_listed, exact)


@special
def gamma(backend: Backend, z: Array, /) -> Array:
    """Compute the gamma function, which extends ``(z - 1)!`` to the real numbers.

    For ``z > 0`` it is the integral of ``t**(z - 1) * exp(-t)`` over ``t > 0``, and
    ``gamma(z) = gamma(z + 1) / z`` extends it below 0. The result is NaN at the negative integers
    and at -inf. It is inf at 0.0, and -inf at -0.0.

    At a positive integer it is the float nearest to the factorial. In float64 it overflows to inf
    beyond about 171.6.

    Parameters
    ----------
    z : array_like
        The points at which to evaluate it. Unlike in SciPy, they cannot be complex.

    Returns
    -------
    array
        The values, in the shape of `z`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `z` is complex or not numeric.

    See Also
    --------
    xops.special.gammaln : The logarithm, for where this overflows.
    xops.special.factorial : Gives ``gamma(n + 1)``, and can give exact integers.
    xops.special.poch : A ratio of two gamma functions, which may fit where they overflow.

    Examples
    --------
    >>> xops.special.gamma([0.5, 5, -0.5])
    array([ 1.77245385, 24.        , -3.5449077 ])
    """
    xp, at_pole = backend.xp, is_pole(backend, z)
    x = xp.where(at_pole, 1.0, z)
    is_negative, size = x < 0, xp.abs(x)
    factor, root = _factorial_parts(backend, size)
    direct = factor / xp.where(is_negative, 1.0, xp.clip(x, max=1000.0)) * root * root
    # XLA turns two divisions in a row into one by a product, which may overflow.
    wave = sin_pi(backend, xp.where(is_negative, x, 0.5))
    reflected = math.pi / (wave * factor) * (1 / root) * (1 / root)
    result = xp.where(is_negative, reflected, direct)
    result = _with_exact_factorials(backend, result, xp.where(x < 1, -1.0, x - 1))
    return patched(backend, result, (at_pole, NAN), (z == 0, 1 / backend.detach(z)))


@special
def gammaln(backend: Backend, x: Array, /) -> Array:
    """Compute the log-gamma function, ``log(abs(gamma(x)))``, even where `gamma` overflows.

    C and PyTorch call it `lgamma`. The result is inf at the poles, which are 0 and the negative
    integers. It is inf at inf, and -inf at -inf.

    Parameters
    ----------
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The natural logarithms, in the shape of `x`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.gammasgn : The sign that the absolute value drops.
    xops.special.digamma : The derivative.

    Examples
    --------
    >>> xops.special.gammaln([1, 1000, -1])
    array([   0.        , 5905.22042321,           inf])
    """
    xp, is_edge = backend.xp, is_pole(backend, x) | backend.xp.isinf(x)
    safe = xp.where(is_edge, 1.0, x)
    size, wave = xp.abs(safe), sin_pi(backend, xp.where(safe < 0, safe, 0.5))
    direct = log_gamma(backend, size)
    reflected = math.log(math.pi) - xp.log(xp.abs(wave)) - xp.log(size) - direct
    return patched(backend, direct, (safe < 0, reflected), (is_edge, INF), (x == -INF, -INF))


@gammaln.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (digamma(backend, x),)


@special
def gammasgn(backend: Backend, x: Array, /) -> Array:
    """Give the sign of the gamma function.

    Wherever `gamma` is finite, it equals ``gammasgn(x) * exp(gammaln(x))``. The sign is 1 for a
    positive `x`, and alternates between the negative integers. The result is NaN at those integers
    and at -inf. It is 1 at 0.0, and -1 at -0.0.

    Parameters
    ----------
    x : array_like
        The arguments of the gamma function.

    Returns
    -------
    array
        The signs, which are 1, -1 or NaN, in the shape of `x`. A floating dtype is kept, and
        integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.gammaln : The logarithm of the absolute value.

    Examples
    --------
    >>> xops.special.gammasgn([-1.5, -0.5, 3])
    array([ 1., -1.,  1.])
    """
    xp, x = backend.xp, backend.detach(x)
    sign = xp.where(x < 0, alternating(backend, xp.floor(x)), xp.copysign(xp.ones_like(x), x))
    return xp.where(xp.isnan(x) | (is_pole(backend, x) & (x != 0)), NAN, sign)


@special
def digamma(backend: Backend, z: Array, /) -> Array:
    """Compute the digamma function, psi, which is the derivative of `gammaln`.

    It is defined for every real `z` but the poles. The result is NaN at the negative integers and
    at -inf. It is -inf at 0.0, and inf at -0.0.

    Parameters
    ----------
    z : array_like
        The points at which to evaluate it. Unlike in SciPy, they cannot be complex.

    Returns
    -------
    array
        The values, in the shape of `z`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `z` is complex or not numeric.

    See Also
    --------
    xops.special.polygamma : Its derivatives, such as the trigamma function.
    xops.special.gammaln : The function whose derivative this is.

    Examples
    --------
    >>> xops.special.digamma([1, 0.5])
    array([-0.57721566, -1.96351003])
    """
    xp, at_pole = backend.xp, is_pole(backend, z)
    x = xp.where(at_pole, 1.0, z)
    is_negative, is_small = x < 0, (x > 0) & (x < 1)
    shifted = xp.where(x < 1, 1 + xp.abs(x), x)
    is_near = shifted < 2
    u, near = 1 / shifted, xp.where(is_near, shifted, 1.0)
    slope, (root, rest_of_root) = DIGAMMA_NEAR.at(near), DIGAMMA_ROOT
    # XLA would fold two constants in a row into one, and so lose the rest of the root.
    beside_root = (near - root) * slope - rest_of_root * slope
    result = xp.where(is_near, beside_root, xp.log(shifted) - u * (0.5 + u * DIGAMMA.at(u)))
    result = patched(
        backend,
        result,
        (is_small, result - 1 / xp.where(is_small, x, 1.0)),
        (is_negative, result - math.pi * cot_pi(backend, xp.where(is_negative, x, 0.25))),
    )
    return patched(backend, result, (at_pole, NAN), (z == 0, -1 / backend.detach(z)))


@special
def factorial(backend: Backend, n: Array, /) -> Array:
    xp = backend.xp
    factor, root = _factorial_parts(backend, xp.where(n < 0, 0.0, n))
    return xp.where(n < 0, 0.0, _with_exact_factorials(backend, factor * root * root, n))
