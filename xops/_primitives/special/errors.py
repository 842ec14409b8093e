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
    """Where x is central; erf there; and the size of x elsewhere."""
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
    """Compute the error function.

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
    """Compute ``1 - erf(x)``, which keeps its digits in the tail.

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
    """Compute ``exp(x**2) * erfc(x)``, without overflow for a positive `x`.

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
    """Compute the distribution function of the standard normal distribution.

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
    """Compute the logarithm of `ndtr`, even where that underflows or rounds to 1.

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
    """The x whose erf is y, given also log(1 - abs(y)), which has the digits in the tails."""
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
    """Invert `erf`.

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
    """Invert `erfc`.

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
    """Invert `ndtr`: the quantiles of the standard normal distribution.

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
    """Invert `log_ndtr`.

    Examples
    --------
    >>> xops.special.ndtri_exp([-5000, -1e-20])
    array([-99.94474817,   9.26234009])
    """
    xp, is_low = backend.xp, y < -_LN2
    log_tail = _LN2 + xp.where(is_low, y, xp.log(-xp.expm1(xp.where(is_low, -1.0, y))))
    return xp.where(y > 0, NAN, _inverse(backend, xp.expm1(y + _LN2), log_tail) / _ROOT_HALF)
