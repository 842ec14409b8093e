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
    """Compute the log-sigmoid, ``log(1 / (1 + exp(-x)))``.

    It stays accurate where `expit` underflows to 0 or rounds to 1. It is defined for every real
    `x`, and is never positive.

    Parameters
    ----------
    x : array_like
        The logits, or log-odds.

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
    xops.special.expit : The probability itself.
    xops.special.log_softmax : Log-probabilities for more than two classes.

    Examples
    --------
    >>> xops.special.log_expit([-1000, 0])
    array([-1.00000000e+03, -6.93147181e-01])
    """
    return -softplus(backend, -x)


@special
def exprel(backend: Backend, x: Array, /) -> Array:
    """Compute the relative exponential, ``(exp(x) - 1) / x``.

    It is defined for every real `x` and stays accurate near 0, where it is 1. It is 0 at -inf and
    inf at inf.

    Parameters
    ----------
    x : array_like
        The exponents.

    Returns
    -------
    array
        The ratios, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.numpy.expm1 : The numerator alone.

    Examples
    --------
    >>> xops.special.exprel([0, 1])
    array([1.        , 1.71828183])
    """
    return expm1_over(backend, x, backend.xp.ones_like(x))


@special
def xlog1py(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute ``x * log1p(y)``, which is 0 wherever `x` is 0 and `y` is not NaN.

    For any other `x`, the result is infinite at ``y == -1`` and NaN for ``y < -1``.

    Parameters
    ----------
    x : array_like
        The factor, such as a count of failures.
    y : array_like
        The amount added to 1 inside the logarithm.

    Returns
    -------
    array
        The products, in the broadcast shape of the arguments and their promoted dtype. Integers
        alone give float64.

    Raises
    ------
    TypeError
        If `x` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.xlogy : The same with ``log(y)``, when `y` is not a small offset from 1.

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
    """Compute the elementwise entropy, ``-x * log(x)``.

    The result is 0 at 0, where its slope is infinite, and -inf for a negative `x`. Its sum over a
    probability distribution is the Shannon entropy in nats.

    Parameters
    ----------
    x : array_like
        The probabilities. They are not normalised.

    Returns
    -------
    array
        The terms of the entropy, in the shape of `x`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.rel_entr : The entropy of one distribution relative to another.

    Examples
    --------
    >>> xops.special.entr([0, 0.5, -1])
    array([0.        , 0.34657359,       -inf])
    """
    safe = backend.xp.where(x <= 0, 1.0, x)
    start = _vertical(backend, x == 0, x)
    return patched(backend, -safe * backend.xp.log(safe), (x == 0, start), (x < 0, -INF))


def _vertical(backend: Backend, is_zero: Array, x: Array) -> Array:
    """Zeros that have an infinite slope where `is_zero`, as -x * log(x) has at 0."""
    return from_zero(backend, is_zero, x, 0.5)


@special
def rel_entr(backend: Backend, x: Array, y: Array, /) -> Array:
    """Compute the elementwise relative entropy, ``x * log(x / y)``.

    The formula holds for positive `x` and `y`. The result is 0 where ``x == 0`` and ``y >= 0``, and
    inf for any other zero or negative argument. Its sum over two probability distributions is their
    Kullback-Leibler (KL) divergence in nats.

    Parameters
    ----------
    x : array_like
        The probabilities of the distribution that is measured.
    y : array_like
        The probabilities of the reference distribution.

    Returns
    -------
    array
        The terms of the divergence, in the broadcast shape of the arguments and their promoted
        dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `x` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.kl_div : Adds ``y - x``, for weights that do not sum to 1.
    xops.special.entr : The entropy of one distribution.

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
    """Compute the generalised Kullback-Leibler (KL) divergence, ``x * log(x / y) - x + y``.

    The formula holds for positive `x` and `y`, and is never negative. The result is `y` where
    ``x == 0`` and ``y >= 0``, and inf for any other zero or negative argument.

    Unlike PyTorch's `kl_div` loss, it takes no log-probabilities and does not reduce.

    Parameters
    ----------
    x : array_like
        The weights that are measured. They need not sum to 1.
    y : array_like
        The reference weights.

    Returns
    -------
    array
        The terms of the divergence, in the broadcast shape of the arguments and their promoted
        dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `x` or `y` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.rel_entr : The usual terms for probability distributions, without ``y - x``.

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
    """Compute the Box-Cox power transform, ``(x**lmbda - 1) / lmbda``.

    Where `lmbda` is 0, it is the limit, ``log(x)``. The domain is ``x >= 0``, and a negative `x`
    gives NaN. At ``x == 0``, the result is ``-1 / lmbda`` for a positive `lmbda`, and otherwise
    -inf.

    Parameters
    ----------
    x : array_like
        The data to transform.
    lmbda : array_like
        The power, which may be any real number.

    Returns
    -------
    array
        The transformed data, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `x` or `lmbda` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.inv_boxcox : Undoes the transform.
    xops.special.boxcox1p : Transforms ``1 + x``, for data that is near or at 0.

    Examples
    --------
    >>> xops.special.boxcox(4, [0, 0.5])
    array([1.38629436, 2.        ])
    """
    return _boxcox(backend, backend.xp.log(backend.xp.where(x == 0, 1.0, x)), lmbda, x)


@special
def boxcox1p(backend: Backend, x: Array, lmbda: Array, /) -> Array:
    """Compute the Box-Cox transform of ``1 + x``, accurately even for a small `x`.

    It is ``((1 + x)**lmbda - 1) / lmbda``, or ``log1p(x)`` where `lmbda` is 0. The domain is
    ``x >= -1``, and a lower `x` gives NaN. At ``x == -1``, the result is ``-1 / lmbda`` for a
    positive `lmbda`, and otherwise -inf.

    Parameters
    ----------
    x : array_like
        The data to shift by 1 and transform.
    lmbda : array_like
        The power, which may be any real number.

    Returns
    -------
    array
        The transformed data, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `x` or `lmbda` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.boxcox : The transform without the shift.

    Examples
    --------
    >>> xops.special.boxcox1p([1e-20, 3], 0.5)
    array([1.e-20, 2.e+00])
    """
    return _boxcox(backend, backend.xp.log1p(backend.xp.where(x == -1, 0.0, x)), lmbda, 1 + x)


@special
def inv_boxcox(backend: Backend, y: Array, lmbda: Array, /) -> Array:
    """Invert the Box-Cox transform, giving ``(1 + lmbda * y)**(1 / lmbda)``.

    Where `lmbda` is 0, it is the limit, ``exp(y)``. The domain is ``lmbda * y >= -1``, and the
    result is NaN outside it.

    Parameters
    ----------
    y : array_like
        The transformed data.
    lmbda : array_like
        The power that the transform used.

    Returns
    -------
    array
        The original data, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `y` or `lmbda` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.boxcox : The forward transform.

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
