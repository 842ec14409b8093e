"""The relatives of the gamma function that take an option, or choose among formulas."""

import math

from ..._args import as_array, as_count, as_flag, check_holdable, check_kind
from ..._call import Call, op
from ..._primitives.precision import index_dtype, widest
from ..._primitives.special import gammas, zetas
from ..._types import Array, ArrayLike
from .._ufuncs import REAL, operands
from .elementwise import evaluate

_GREATEST_FACTORIAL = {32: 12, 64: 20}  # by the bits of an integer


@op
def factorial(call: Call, n: ArrayLike, exact: bool = False) -> Array:
    """Compute ``gamma(n + 1)``, which is 0 for a negative `n`.

    With `exact`, integers give integers, which must fit int64.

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
    problem = f"with exact, n must be at most {most}, for the result to fit an integer"
    n = backend.require(n, xp.less_equal(n, most), lambda: call.value_error(problem))
    table = backend.from_python(
        [0, *map(math.factorial, range(most + 1))], dtype, backend.device(n)
    )
    rows = xp.reshape(xp.clip(backend.cast(n, dtype), -1, most) + 1, (-1,))
    return xp.reshape(xp.take(table, rows), n.shape)


@op
def polygamma(call: Call, n: ArrayLike, x: ArrayLike) -> Array:
    """Compute the derivative of order `n` of `digamma`.

    Examples
    --------
    >>> xops.special.polygamma([0, 1, 2], 1)
    array([-0.57721566,  1.64493407, -2.40411381])
    """
    return evaluate(call, zetas.polygamma, n=n, x=x)


@op
def zeta(call: Call, x: ArrayLike, q: ArrayLike | None = None) -> Array:
    """Compute Riemann's zeta function or, with `q`, Hurwitz's: the sum of ``(k + q)**-x``.

    Hurwitz's is NaN for `x` below 1.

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
    """Compute the logarithm of the gamma function in `d` dimensions, for ``a > (d - 1) / 2``.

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
