"""The relatives of the gamma function that take an option, or choose among formulas."""

import math

from ..._args import as_array, as_count, as_flag, check_holdable, check_kind
from ..._call import Call, op
from ..._primitives.precision import index_dtype, widest
from ..._primitives.special import gammas, zetas
from ..._types import Array, ArrayLike
from .._ufuncs import REAL, operands
from .elementwise import evaluate

_GREATEST_FACTORIAL = {32: 12, 64: 20}  # the greatest n whose factorial fits, by integer width


@op
def factorial(call: Call, n: ArrayLike, exact: bool = False) -> Array:
    """Compute the factorial, ``n!``, which for any real ``n >= 0`` is ``gamma(n + 1)``.

    A negative `n` gives 0. At a whole `n`, the floating result is the float nearest to the
    factorial, and in float64 it overflows to inf beyond 170.

    Parameters
    ----------
    n : array_like
        The numbers whose factorials are wanted. With `exact`, they must have an integer dtype.
    exact : bool, default False
        Whether to give integers. They must fit the backend's index dtype, so `n` can be at most 20,
        or 12 on a device without int64. SciPy goes on to Python's integers instead.

    Returns
    -------
    array
        The factorials, in the shape of `n`. A floating dtype is kept, and integers give float64.
        With `exact`, the dtype is the backend's index dtype.

    Raises
    ------
    TypeError
        If `n` is not real, if `exact` is not a bool, or if `exact` is true and the dtype of `n` is
        not an integer one.
    ValueError
        If `exact` is true and a result would not fit. This reads the values, so it is skipped under
        tracing.

    See Also
    --------
    xops.special.gammaln : Gives the logarithm, as ``gammaln(n + 1)``, for where this overflows.
    xops.special.binom : Counts combinations.

    Examples
    --------
    >>> xops.special.factorial([-1, 0, 5])
    array([  0.,   1., 120.])
    """
    if not as_flag(call, "exact", exact):
        return evaluate(call, gammas.factorial, n=n)
    backend, n = as_array(call, "n", n)
    check_kind(call, "n", backend, n, "iu")
    xp, dtype = backend.xp, index_dtype(backend, n)
    most = _GREATEST_FACTORIAL[backend.traits[dtype].bits]
    problem = f"with exact=True, n must be at most {most}, for the result to fit an integer"
    n = backend.require(n, xp.less_equal(n, most), lambda: call.value_error(problem))
    table = backend.from_python(
        [0, *map(math.factorial, range(most + 1))], dtype, backend.device(n)
    )
    rows = xp.reshape(xp.clip(backend.cast(n, dtype), -1, most) + 1, (-1,))
    return xp.reshape(xp.take(table, rows), n.shape)


@op
def polygamma(call: Call, n: ArrayLike, x: ArrayLike) -> Array:
    """Compute the polygamma function, the derivative of order `n` of `digamma`.

    Order 0 is `digamma` itself, and order 1 is the trigamma function. The result is NaN unless `n`
    is whole and not negative. For ``n >= 1``, it is infinite at the poles, where `x` is 0 or a
    negative integer: inf for an odd order, and -inf for an even one.

    Parameters
    ----------
    n : array_like
        The order of the derivative. No gradient flows to it.
    x : array_like
        The points at which to evaluate it.

    Returns
    -------
    array
        The derivatives, in the broadcast shape of the arguments and their promoted dtype. Integers
        alone give float64.

    Raises
    ------
    TypeError
        If `n` or `x` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.digamma : Order 0 alone, which is faster.
    xops.special.zeta : Hurwitz's zeta function, of which each higher order is a multiple.

    Examples
    --------
    >>> xops.special.polygamma([0, 1, 2], 1)
    array([-0.57721566,  1.64493407, -2.40411381])
    """
    return evaluate(call, zetas.polygamma, n=n, x=x)


@op
def zeta(call: Call, x: ArrayLike, q: ArrayLike | None = None) -> Array:
    """Compute the Riemann zeta function or, with `q`, the Hurwitz zeta function.

    Both are the sum of ``(k + q)**-x`` over ``k = 0, 1, 2, ...``, and Riemann's has ``q = 1``. Both
    are inf at ``x == 1``. Riemann's is continued analytically to every other real `x`.

    Hurwitz's is NaN for ``x < 1``. For ``x > 1``, it is inf where `q` is 0 or a negative integer,
    and for any other negative `q` it is NaN unless `x` is whole.

    Parameters
    ----------
    x : array_like
        The exponent. Unlike in SciPy, it cannot be complex.
    q : array_like, optional
        The offset of Hurwitz's function. By default, Riemann's is computed.

    Returns
    -------
    array
        The values, in the broadcast shape of the arguments and their promoted dtype. Integers alone
        give float64.

    Raises
    ------
    TypeError
        If `x` or `q` is complex or not numeric.
    ValueError
        If the shapes do not broadcast together.

    See Also
    --------
    xops.special.polygamma : The derivatives of `digamma`, which are multiples of Hurwitz's
        function.

    Examples
    --------
    >>> xops.special.zeta([2, -1])
    array([ 1.64493407, -0.08333333])
    """
    if q is None:
        return evaluate(call, zetas.riemann_zeta, x=x)
    return evaluate(call, zetas.hurwitz_zeta, x=x, q=q)


@op
def multigammaln(call: Call, a: ArrayLike, d: int) -> Array:
    """Compute the logarithm of the multivariate gamma function in `d` dimensions.

    It is ``d * (d - 1) / 4 * log(pi)`` plus the sum of ``gammaln(a - j / 2)`` over
    ``j = 0, ..., d - 1``, and it appears in the density of the Wishart distribution. The domain is
    ``a > (d - 1) / 2``, and a value outside it raises an error.

    Parameters
    ----------
    a : array_like
        The points at which to evaluate it.
    d : int
        The dimension. A whole float is accepted too.

    Returns
    -------
    array
        The natural logarithms, in the shape of `a`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `a` is not real, or `d` is not a whole number.
    ValueError
        If `d` is negative, or any of `a` is at most ``(d - 1) / 2``. The second check reads the
        values, so it is skipped under tracing.
    MemoryError
        If `d` is too large for its terms to fit in memory.

    See Also
    --------
    xops.special.gammaln : The case of one dimension.

    Examples
    --------
    >>> xops.special.multigammaln([2, 5], 2)
    array([0.45158271, 6.20415534])
    """
    backend, (a,) = operands(call, REAL, a=a)
    d = as_count(call, "d", int(d) if isinstance(d, float) and d % 1 == 0 else d)
    check_holdable(call, "d", (d,))
    xp, least, wide = backend.xp, (d - 1) / 2, widest(backend, a)
    problem = f"a must be greater than (d - 1) / 2, which is {least}"
    wide = backend.require(wide, ~(wide <= least), lambda: call.value_error(problem))
    halves = xp.arange(d, dtype=wide.dtype, device=backend.device(a)) / 2
    logs = gammas.gammaln(backend, wide[..., None] - halves)
    return backend.cast(xp.sum(logs, axis=-1) + d * least / 2 * math.log(math.pi), a.dtype)
