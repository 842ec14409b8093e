"""Student's t, chi-squared and F distributions."""

import math

from ..._types import Array
from ..backend import Backend
from ..formulas import special
from .incomplete import beta_logit, gammainc, gammaincc, gammainccinv
from .ratios import log_poch
from .tails import beta_tail
from .tools import INF, NAN, inside, log_ratio, near_edge, patched, plus_or_minus

_NORMAL = 1e20  # with more degrees of freedom, t is normal to rounding


def _peak(backend: Backend, df: Array) -> Array:
    """The density of t at 0."""
    xp = backend.xp
    return xp.exp(log_poch(backend, df / 2, xp.full_like(df, 0.5))) / xp.sqrt(math.pi * df)


@special
def stdtr(backend: Backend, df: Array, t: Array, /) -> Array:
    """Compute the cumulative distribution function (CDF) of Student's t distribution.

    This is the probability of a value at or below `t`. It is NaN unless ``df > 0``. For the upper
    tail, as in the p-value of a t-test, ``stdtr(df, -t)`` is more accurate than subtracting from 1.

    Parameters
    ----------
    df : array_like
        The degrees of freedom, which need not be whole. Infinity gives the normal distribution.
    t : array_like
        The t statistic, which may be any real number.

    Returns
    -------
    array
        The probabilities, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `df` or `t` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.stdtrit : The inverse, for a critical value.
    xops.special.ndtr : The CDF of the normal distribution.

    Examples
    --------
    >>> xops.special.stdtr(1, [0, 1])
    array([0.5 , 0.75])
    """
    xp = backend.xp
    freedom = xp.where(df > 0, xp.clip(df, max=_NORMAL), 1.0)
    is_central = t * t * (1 + 1 / freedom) < math.sqrt(backend.traits[t.dtype].eps)
    size = xp.where(is_central | xp.isinf(t), 1.0, xp.abs(t))
    logit = xp.log(freedom) - 2 * xp.log(size)
    tail = beta_tail(backend, freedom / 2, xp.full_like(t, 0.5), logit)
    beyond = xp.where(xp.isinf(t), 0.0, tail.probability(backend, upper=False) / 2)
    near = xp.where(is_central, t, 0.0)
    central = 0.5 + near * (1 - (near * near + near * near / freedom) / 6) * _peak(backend, freedom)
    return patched(backend, beyond, (t > 0, 1 - beyond), (is_central, central), (~(df > 0), NAN))


@special
def stdtrit(backend: Backend, df: Array, p: Array, /) -> Array:
    """Compute the quantiles of Student's t distribution, the inverse of `stdtr` in `t`.

    The result is NaN unless ``df > 0`` and ``0 <= p <= 1``. It is inf at ``p == 1``, and -inf at
    ``p == 0``, where SciPy gives inf.

    Parameters
    ----------
    df : array_like
        The degrees of freedom, which need not be whole.
    p : array_like
        The probability of the lower tail.

    Returns
    -------
    array
        The `t` at which ``stdtr(df, t)`` is `p`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `df` or `p` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.stdtr : The probability, given `t`.
    xops.special.ndtri : The quantiles of the normal distribution.

    Examples
    --------
    >>> xops.special.stdtrit(10, [0, 0.5, 0.975])
    array([      -inf, 0.        , 2.22813885])
    """
    xp, sign = backend.xp, plus_or_minus(backend, p > 0.5, p)
    freedom = xp.where(df > 0, xp.clip(df, max=_NORMAL), 1.0)
    is_inside, chances = inside(backend, 2 * xp.where(p > 0.5, 1 - p, p), sign * (2 * p - 1))
    lower, upper = [xp.where(is_inside, x, 0.5) for x in chances]
    logit = beta_logit(backend, freedom / 2, xp.full_like(p, 0.5), lower, upper)
    return patched(
        backend,
        sign * xp.exp(xp.where(is_inside, xp.log(freedom) - logit, 0.0) / 2),
        (~is_inside, NAN),
        (p == 0.5, xp.where(p == 0.5, p - 0.5, 0.0) / _peak(backend, freedom)),
        ((p == 0) | (p == 1), sign * INF),
        (~(df > 0), NAN),
    )


@special
def chdtr(backend: Backend, v: Array, x: Array, /) -> Array:
    """Compute the cumulative distribution function (CDF) of the chi-squared distribution.

    This is the probability of a value at or below `x`, which is ``gammainc(v / 2, x / 2)``. It is
    NaN if either argument is negative, or if both are 0 or both infinite.

    Parameters
    ----------
    v : array_like
        The degrees of freedom, which need not be whole.
    x : array_like
        The chi-squared statistic.

    Returns
    -------
    array
        The probabilities, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `v` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.chdtrc : The upper tail, for a p-value.
    xops.special.gammaincinv : Inverts it, as ``2 * gammaincinv(v / 2, p)``.

    Examples
    --------
    >>> xops.special.chdtr(2, [0, 2])
    array([0.        , 0.63212056])
    """
    return gammainc(backend, v / 2, x / 2)


@special
def chdtrc(backend: Backend, v: Array, x: Array, /) -> Array:
    """Compute the survival function of the chi-squared distribution, ``1 - chdtr(v, x)``.

    This is the p-value of a chi-squared test, and it stays accurate far into the tail. It is NaN if
    either argument is negative, or if both are 0 or both infinite.

    Parameters
    ----------
    v : array_like
        The degrees of freedom, which need not be whole.
    x : array_like
        The chi-squared statistic.

    Returns
    -------
    array
        The probabilities of exceeding `x`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `v` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.chdtr : The lower tail.
    xops.special.chdtri : The inverse, for a critical value.

    Examples
    --------
    >>> xops.special.chdtrc(2, [2, 200])
    array([3.67879441e-01, 3.72007598e-44])
    """
    return gammaincc(backend, v / 2, x / 2)


@special
def chdtri(backend: Backend, v: Array, p: Array, /) -> Array:
    """Compute the critical values of the chi-squared distribution, the inverse of `chdtrc` in `x`.

    The domain is a finite ``v > 0`` and ``0 <= p <= 1``. The result is inf at ``p == 0``, and 0 at
    ``p == 1``. A negative `v`, or a `p` outside that range, gives NaN.

    Parameters
    ----------
    v : array_like
        The degrees of freedom, which need not be whole.
    p : array_like
        The probability of the upper tail, such as a significance level.

    Returns
    -------
    array
        The `x` at which ``chdtrc(v, x)`` is `p`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `v` or `p` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.chdtrc : The probability, given `x`.
    xops.special.gammaincinv : Takes the lower tail, as ``2 * gammaincinv(v / 2, p)``.

    Examples
    --------
    >>> xops.special.chdtri(1, [0.05, 1])
    array([3.84145882, 0.        ])
    """
    return 2 * gammainccinv(backend, v / 2, p)


def _f_chance(backend: Backend, dfn: Array, dfd: Array, x: Array, upper: bool) -> Array:
    xp = backend.xp
    is_inside, (top, bottom, ratio) = inside(backend, dfn, dfd, x)
    tail = beta_tail(backend, top / 2, bottom / 2, log_ratio(backend, top, bottom) + xp.log(ratio))
    is_valid, (is_finite, (n, d)) = (dfn > 0) & (dfd > 0), inside(backend, dfn, dfd)
    is_start = is_finite & (x == 0)
    # The series at x = 0 gives the one-sided derivatives. Its scale matters only if dfn is 2 or 4.
    start = near_edge(backend, is_start, x, n / 2, xp.where(n == 2, 1.0, 2 + 4 / d), -0.5 - 1 / d)
    return patched(
        backend,
        tail.probability(backend, upper),
        (~is_inside, NAN),
        (is_start, 1 - start if upper else start),
        (is_valid & (x == INF), float(not upper)),
    )


@special
def fdtr(backend: Backend, dfn: Array, dfd: Array, x: Array, /) -> Array:
    """Compute the cumulative distribution function (CDF) of the F distribution.

    This is the probability of a value at or below `x`. The domain is ``x >= 0`` with positive,
    finite degrees of freedom. A negative `x` gives NaN, as do degrees of freedom that are 0 or
    negative.

    Parameters
    ----------
    dfn, dfd : array_like
        The degrees of freedom of the numerator and of the denominator.
    x : array_like
        The F statistic, which is a ratio of variances.

    Returns
    -------
    array
        The probabilities, in the broadcast shape of the arguments and their promoted dtype.
        Integers alone give float64.

    Raises
    ------
    TypeError
        If `dfn`, `dfd` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.fdtrc : The upper tail, for a p-value.

    Examples
    --------
    >>> xops.special.fdtr(2, 2, [1, 3])
    array([0.5 , 0.75])
    """
    return _f_chance(backend, dfn, dfd, x, upper=False)


@special
def fdtrc(backend: Backend, dfn: Array, dfd: Array, x: Array, /) -> Array:
    """Compute the survival function of the F distribution, ``1 - fdtr(dfn, dfd, x)``.

    This is the p-value of an F-test, as in ANOVA, and it stays accurate far into the tail. The
    domain is ``x >= 0`` with positive, finite degrees of freedom. A negative `x` gives NaN, as do
    degrees of freedom that are 0 or negative.

    Parameters
    ----------
    dfn, dfd : array_like
        The degrees of freedom of the numerator and of the denominator.
    x : array_like
        The F statistic, which is a ratio of variances.

    Returns
    -------
    array
        The probabilities of exceeding `x`, in the broadcast shape of the arguments and their
        promoted dtype. Integers alone give float64.

    Raises
    ------
    TypeError
        If `dfn`, `dfd` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.fdtr : The lower tail.

    Examples
    --------
    >>> xops.special.fdtrc(2, 2, [3, 1e30])
    array([2.5e-01, 1.0e-30])
    """
    return _f_chance(backend, dfn, dfd, x, upper=True)
