"""Compositions of logarithms and exponentials, with their limits filled in."""

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .tools import (
    INF,
    NAN,
    expm1_over,
    from_zero,
    inside,
    log1p_over,
    log1p_shortfall,
    log_ratio,
    patched,
    softplus,
)


@special
def log_expit(backend: Backend, x: Array, /) -> Array:
    """Compute the logarithm of `expit`, even where that underflows or rounds to 1.

    Examples
    --------
    >>> xops.special.log_expit([-1000, 0])
    array([-1.00000000e+03, -6.93147181e-01])
    """
    return -softplus(backend, -x)


@special
def exprel(backend: Backend, x: Array, /) -> Array:
    """Compute ``(exp(x) - 1) / x``, which is 1 at 0.

    Examples
    --------
    >>> xops.special.exprel([0, 1])
    array([1.        , 1.71828183])
    """
    return expm1_over(backend, x, backend.xp.ones_like(x))


@special
def xlog1py(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute ``x * log1p(y)``, which is 0 wherever `x` is 0 and `y` is not NaN.

    Examples
    --------
    >>> xops.special.xlog1py([0, 2], [-1, 1])
    array([0.        , 1.38629436])
    """
    xp = backend.xp
    product = x * xp.log1p(xp.where((x == 0) & ((y <= -1) | (y == INF)), 0.0, y))
    return xp.where(x == 0, product + 0.0, product)  # adding 0 clears the sign of a zero


@special
def entr(backend: Backend, x: Array, /) -> Array:
    """Compute ``-x * log(x)``, which is 0 at 0 and -inf below it.

    Examples
    --------
    >>> xops.special.entr([0, 0.5, -1])
    array([0.        , 0.34657359,       -inf])
    """
    safe = backend.xp.where(x <= 0, 1.0, x)
    start = _vertical(backend, x == 0, x)
    return patched(backend, -safe * backend.xp.log(safe), (x == 0, start), (x < 0, -INF))


def _vertical(backend: Backend, is_zero: Array, x: Array) -> Array:
    """0, with the infinite slope that -x * log(x) has there."""
    return from_zero(backend, is_zero, x, 0.5)


@special
def rel_entr(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute ``x * log(x / y)``: 0 for ``x == 0 <= y``, and inf outside the domain.

    Examples
    --------
    >>> xops.special.rel_entr([0, 0.5, 1], [0, 0.25, 0])
    array([0.        , 0.34657359,        inf])
    """
    is_inside, (p, q) = inside(backend, x, y)
    return patched(
        backend,
        p * log_ratio(backend, p, q),
        (~is_inside, INF),
        ((x > 0) & (y == INF), backend.detach(x - y)),
        ((x == 0) & (y >= 0), 0.0 - _vertical(backend, (x == 0) & (y >= 0), x)),
        ((x != x) | (y != y), NAN),
    )


@special
def kl_div(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute ``rel_entr(x, y) - x + y``, which is never negative.

    Examples
    --------
    >>> xops.special.kl_div([0, 1, 2], 1)
    array([1.        , 0.        , 0.38629436])
    """
    xp = backend.xp
    is_inside, (p, q) = inside(backend, x, y)
    is_near, shortfall = log1p_shortfall(backend, xp.where(q < 2 * p, q - p, p) / p)
    log = log_ratio(backend, p, q)
    return patched(
        backend,
        p * log + (q - p),
        (log > 1, p * (log - 1) + q),  # there, p * log may overflow
        (is_near, p * shortfall),
        (~is_inside, NAN),
        (((x < 0) | (y <= 0)) & (x == x) & (y == y), INF),
        ((x == 0) & (y >= 0), y + 0.0 - _vertical(backend, (x == 0) & (y >= 0), x)),
    )


def _boxcox(backend: Backend, log: Array, power: Array, base: Array) -> Array:
    xp, is_zero = backend.xp, base == 0
    is_end = is_zero | (log == INF)
    safe = xp.where(is_end, 0.0, log)
    has_limit = is_end & xp.where(is_zero, power > 0, power < 0)
    vanished = from_zero(backend, is_zero & has_limit, base, power)
    return patched(
        backend,
        expm1_over(backend, power, safe),
        (is_end & (power == power), xp.where(is_zero, -INF, backend.detach(log))),
        (has_limit, (vanished - 1) / xp.where(has_limit, power, 1.0)),
    )


@special
def boxcox(backend: Backend, x: Array, lmbda: Array, /) -> Array:
    """Compute the Box-Cox transform, ``(x**lmbda - 1) / lmbda``, which is ``log(x)`` at 0.

    Examples
    --------
    >>> xops.special.boxcox(4, [0, 0.5])
    array([1.38629436, 2.        ])
    """
    return _boxcox(backend, backend.xp.log(backend.xp.where(x == 0, 1.0, x)), lmbda, x)


@special
def boxcox1p(backend: Backend, x: Array, lmbda: Array, /) -> Array:
    """Compute ``boxcox(1 + x, lmbda)``, which keeps its digits for a small `x`.

    Examples
    --------
    >>> xops.special.boxcox1p([1e-20, 3], 0.5)
    array([1.e-20, 2.e+00])
    """
    return _boxcox(backend, backend.xp.log1p(backend.xp.where(x == -1, 0.0, x)), lmbda, 1 + x)


@special
def inv_boxcox(backend: Backend, y: Array, lmbda: Array, /) -> Array:
    """Invert `boxcox`.

    Examples
    --------
    >>> xops.special.inv_boxcox(2, [0, 0.5])
    array([7.3890561, 4.       ])
    """
    xp, is_end = backend.xp, backend.xp.isinf(y) | (lmbda * y == -1)
    safe, power = xp.where(is_end, 0.0, y), backend.detach(lmbda)
    limit = xp.where(power == 0, y, xp.log1p(power * backend.detach(y)) / power)
    log = log1p_over(backend, lmbda, safe)
    is_zero = (lmbda * y == -1) & (lmbda > 0)
    base = 1 + xp.where(is_zero, lmbda, 0.0) * xp.where(is_zero, y, 0.0)
    result = xp.exp(xp.where(is_end, backend.detach(limit), log))
    return xp.where(is_zero, from_zero(backend, is_zero, base, 1 / power), result)
