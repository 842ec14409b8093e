"""Evaluation, arithmetic and calculus of polynomials."""

from ... import _primitives as prims
from ..._args import (
    as_count,
    broadcast_shape,
    check_countable,
    check_kind,
    check_ndim,
    promoted,
    required,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import without_half
from ..._shapes import extent
from ..._types import Array, ArrayLike
from ..signal.convolution import convolved
from .coefficients import as_coefficients, leading_count, needs_values, padded

_NEGLIGIBLE = 1e-8
# So many integrations divide a coefficient by at least 320!, which takes any finite float to 0.
_VANISHING_PASSES = 320


@op
def polyval(call: Call, p: ArrayLike, x: ArrayLike) -> Array:
    """Evaluate a polynomial at `x`, by Horner's rule.

    At an infinite `x` the result is the polynomial's limit, where NumPy gives NaN.

    Parameters
    ----------
    p : array_like
        The coefficients along the first axis, highest power first. Any other axes hold several
        polynomials, and broadcast with `x`.
    x : array_like
        The points to evaluate at.

    Returns
    -------
    array
        The values, in the broadcast shape of ``p[0]`` and `x`, and in the dtype that the inputs
        promote to. Integers stay integers, and may wrap round.

    Raises
    ------
    TypeError
        If `p` or `x` is not numeric.
    ValueError
        If `p` is 0-d, or ``p[0]`` does not broadcast with `x`.

    See Also
    --------
    xops.polyfit : Finds the coefficients from points.
    xops.vander : Gives the powers of `x` themselves.

    Examples
    --------
    >>> xops.polyval([3, 0, 1], [0, 1, 5])
    array([ 1,  4, 76])
    """
    backend, (p, x) = promoted(call, **required(call, p=p, x=x))
    check_ndim(call, "p", p, 1)
    if p.shape[0] == 0:
        return backend.xp.zeros_like(x)
    broadcast_shape(call, **{"p[0]": p[0, ...], "x": x})
    return prims.polynomial(backend, p, x)


@op
def polyadd(call: Call, a1: ArrayLike, a2: ArrayLike) -> Array:
    """Add two polynomials.

    Parameters
    ----------
    a1, a2 : array_like
        The polynomials, as 1-d coefficients, highest power first. A scalar is a constant
        polynomial.

    Returns
    -------
    array
        The coefficients of the sum, as many as the longer input has, in the dtype that the inputs
        promote to.

    Raises
    ------
    TypeError
        If `a1` or `a2` is not numeric.
    ValueError
        If `a1` or `a2` has more than one dimension.

    See Also
    --------
    xops.polysub : Subtracts polynomials.
    xops.polymul : Multiplies polynomials.

    Examples
    --------
    >>> xops.polyadd([1, 2], [9, 5, 4])
    array([9, 6, 6])
    """
    backend, a1, a2 = _aligned(call, a1, a2)
    is_bool = backend.traits[a1.dtype].kind == "b"
    return backend.xp.logical_or(a1, a2) if is_bool else backend.xp.add(a1, a2)


@op
def polysub(call: Call, a1: ArrayLike, a2: ArrayLike) -> Array:
    """Subtract the polynomial `a2` from `a1`.

    Parameters
    ----------
    a1, a2 : array_like
        The polynomials, as 1-d coefficients, highest power first. A scalar is a constant
        polynomial.

    Returns
    -------
    array
        The coefficients of the difference, as many as the longer input has, in the dtype that the
        inputs promote to. Leading zeros are kept.

    Raises
    ------
    TypeError
        If `a1` or `a2` is not numeric, or both are bool.
    ValueError
        If `a1` or `a2` has more than one dimension.

    See Also
    --------
    xops.polyadd : Adds polynomials.

    Examples
    --------
    >>> xops.polysub([2, 10, -2], [3, -4])
    array([2, 7, 2])
    """
    backend, a1, a2 = _aligned(call, a1, a2)
    check_kind(call, "a1 with a2", backend, a1, "iufc")
    return backend.xp.subtract(a1, a2)


def _aligned(call: Call, a1: ArrayLike, a2: ArrayLike) -> tuple[Backend, Array, Array]:
    backend, (first, second) = as_coefficients(call, a1=a1, a2=a2)
    excess = first.shape[0] - second.shape[0]
    return backend, padded(backend, first, -excess), padded(backend, second, excess)


@op
def polymul(call: Call, a1: ArrayLike, a2: ArrayLike) -> Array:
    """Multiply two polynomials.

    The leading zeros of both are dropped first, so this reads values and cannot be traced.

    Parameters
    ----------
    a1, a2 : array_like
        The polynomials, as 1-d coefficients, highest power first. A scalar is a constant
        polynomial.

    Returns
    -------
    array
        The 1-d coefficients of the product, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `a1` or `a2` is not numeric, or is traced.
    ValueError
        If `a1` or `a2` has more than one dimension.

    See Also
    --------
    xops.convolve : Gives the same product but keeps leading zeros, so it can be traced.
    xops.polydiv : Divides polynomials.

    Examples
    --------
    >>> xops.polymul([1, 2, 3], [0, 1, -1])
    array([ 1,  1,  1, -3])
    """
    backend, arrays = as_coefficients(call, a1=a1, a2=a2)
    factors = []
    for p in arrays:
        is_zero = backend.xp.equal(p, backend.xp.zeros_like(p))
        factors.append(_trimmed(call, backend, p, is_zero, "; convolve keeps leading zeros"))
    if any(extent(p, 0) is None for p in factors):
        return prims.convolution(backend, factors[0], factors[1], "full")
    return convolved(backend, factors[0], factors[1], "full")


@op
def polydiv(call: Call, u: ArrayLike, v: ArrayLike) -> tuple[Array, Array]:
    """Divide the polynomial `u` by `v`, giving a quotient and a remainder.

    The remainder's leading coefficients are dropped while their magnitude is at most 1e-8, so this
    reads values and cannot be traced. Unlike in NumPy, that threshold is scaled by the largest
    magnitude in `u`, if that is below 1.

    Parameters
    ----------
    u, v : array_like
        The dividend and the divisor, as 1-d coefficients with the highest power first. ``v[0]``
        must not be zero.

    Returns
    -------
    quotient : array
        Its 1-d coefficients. The dtype is the one that the inputs promote to, or float64 for
        integers and bools.
    remainder : array
        Its coefficients, in the same dtype. There is always at least one.

    Raises
    ------
    TypeError
        If `u` or `v` is not numeric, or is traced.
    ValueError
        If `u` or `v` is empty or has more than one dimension, or ``v[0]`` is zero.

    See Also
    --------
    xops.polymul : Multiplies polynomials.

    Examples
    --------
    >>> xops.polydiv([3, 5, 2], [2, 1])
    (array([1.5 , 1.75]), array([0.25]))
    """
    backend, (u, v) = as_coefficients(call, floating=True, u=u, v=v)
    xp, dtype = backend.xp, u.dtype
    for name, p in (("u", u), ("v", v)):
        if p.shape[0] == 0:
            raise call.value_error(f"{name} must not be empty")
    u, v = without_half(backend, u), without_half(backend, v)
    v = backend.require(
        v, v[0] != 0, lambda: call.value_error("the first coefficient of v must not be zero")
    )
    degree = v.shape[0] - 1
    terms, remainder = [], u[: min(degree, u.shape[0])]
    for position in range(degree, u.shape[0]):
        dividend = xp.concat([remainder, u[position : position + 1]])
        terms.append(dividend[:1] / v[0])
        remainder = xp.subtract(dividend, terms[-1] * v)[1:]
    quotient = xp.concat(terms) if terms else xp.zeros_like(u[:1])
    scale = xp.clip(xp.max(xp.abs(u)), max=1.0)
    remainder = _trimmed(call, backend, remainder, xp.abs(remainder) <= _NEGLIGIBLE * scale)
    return backend.cast(quotient, dtype), backend.cast(remainder, dtype)


def _trimmed(call: Call, backend: Backend, p: Array, is_zero: Array, advice: str = "") -> Array:
    """`p` without the leading coefficients that `is_zero` marks, but with at least one left."""
    if p.shape[0] == 0:
        return padded(backend, p, 1)
    leading = leading_count(backend, is_zero[:-1])
    count = backend.size_from(leading, lambda: needs_values(call, advice))
    if count is None:
        return prims.compact(backend, p, backend.xp.arange(p.shape[0]) >= leading)
    return p[count:]


@op
def polyder(call: Call, p: ArrayLike, m: int = 1) -> Array:
    """Differentiate a polynomial `m` times.

    Parameters
    ----------
    p : array_like
        The polynomial, as 1-d coefficients, highest power first. A scalar is a constant polynomial.
    m : int, default 1
        The order of the derivative. With 0, the coefficients and their dtype are unchanged.

    Returns
    -------
    array
        The derivative's coefficients: `m` fewer than in `p`, or none. Unlike in NumPy, floats keep
        their precision. Integers and bools give the widest signed integer, but uint64 gives
        float64.

    Raises
    ------
    TypeError
        If `p` is not numeric, or `m` is not an integer.
    ValueError
        If `p` has more than one dimension, or `m` is negative.

    See Also
    --------
    xops.polyint : Integrates a polynomial.
    xops.gradient : Differentiates sampled values.

    Examples
    --------
    >>> xops.polyder([1, 1, 1, 1], m=2)
    array([6, 2])
    """
    backend, (p,) = as_coefficients(call, p=p)
    m = as_count(call, "m", m)
    traits = backend.traits[p.dtype]
    if m and not traits.is_inexact:
        name = "float64" if traits.name == "uint64" else "int64"
        p = backend.cast(p, backend.dtype(name, backend.device(p)))
    dtype, p = p.dtype, without_half(backend, p)
    for _ in range(min(m, p.shape[0])):
        p = p[:-1] * _countdown(backend, p[:-1])
    return backend.cast(p, dtype)


@op
def polyint(call: Call, p: ArrayLike, m: int = 1, k: ArrayLike | None = None) -> Array:
    """Integrate a polynomial `m` times, giving its antiderivative.

    Parameters
    ----------
    p : array_like
        The polynomial, as 1-d coefficients, highest power first. A scalar is a constant polynomial.
    m : int, default 1
        How many times to integrate. With 0, the coefficients and their dtype are unchanged.
    k : array_like, optional
        The constants of integration: one for all the integrations, or one for each in turn. By
        default they are 0.

    Returns
    -------
    array
        The antiderivative's coefficients, `m` more than in `p`. Unlike in NumPy, floats keep their
        precision. Integers and bools give float64.

    Raises
    ------
    TypeError
        If `p` or `k` is not numeric, or `m` is not an integer.
    ValueError
        If `p` or `k` has more than one dimension, `m` is negative, or `k` holds neither one
        constant nor at least `m`.

    See Also
    --------
    xops.polyder : Differentiates a polynomial.
    xops.trapezoid : Integrates sampled values.

    Examples
    --------
    >>> xops.polyint([6, 2], m=2, k=[1, 5])
    array([1., 1., 1., 5.])
    """
    m = as_count(call, "m", m)
    if m == 0:
        return as_coefficients(call, p=p)[1][0]
    backend, (p, k) = as_coefficients(call, floating=True, p=p, k=0 if k is None else k)
    check_countable(call, "m", m)
    if k.shape[0] != 1 and k.shape[0] < m:
        raise call.value_error(f"k must hold one constant, or at least {m}; got {k.shape[0]}")
    dtype, p, k = p.dtype, without_half(backend, p), without_half(backend, k)
    # Every finite coefficient underflows to 0 in the last `_VANISHING_PASSES` passes, so the
    # passes before those need only append their constants.
    skipped = max(m - _VANISHING_PASSES, 0)
    if skipped:
        p = backend.xp.concat([p, backend.xp.broadcast_to(k[:skipped], (skipped,))])
    for step in range(skipped, m):
        constant = k if k.shape[0] == 1 else k[step : step + 1]
        p = backend.xp.concat([backend.xp.divide(p, _countdown(backend, p)), constant])
    return backend.cast(p, dtype)


def _countdown(backend: Backend, p: Array) -> Array:
    """The numbers from `len(p)` down to 1, in the real dtype of `p`."""
    dtype = backend.dtypes[backend.traits[p.dtype].component.name]
    return backend.xp.arange(p.shape[0], 0, -1, dtype=dtype, device=backend.device(p))
