"""Functions whose textbook formulas overflow or cancel."""

import math
from typing import Any

from .. import _primitives as prims
from .._args import as_axes, as_flag
from .._backends import Backend
from .._call import Call, op
from .._primitives.differences import difference, loses_digits
from .._primitives.exponentials import peak_of, signed_logsumexp
from .._primitives.formulas import apply_formula
from .._primitives.precision import floating_dtype, without_half, working_dtype
from .._types import Array, ArrayLike, Axes
from ._ufuncs import ANY, REAL, operands

__all__ = ["lerp", "log_softmax", "logit", "logsumexp", "sigmoid", "softmax", "xlogy"]


@op
def logsumexp(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: bool = False,
) -> Any:
    """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero.

    Parameters
    ----------
    a : array_like
    axis : int or sequence of ints, optional
        The axes to sum over; by default, all. An empty sum gives -inf.
    b : array_like, optional
        Weights, which broadcast with `a`. A weight of 0 removes its term, even NaN or infinity.
    keepdims : bool
    return_sign : bool
        Return the logarithm of the sum's size, and its sign. Otherwise a negative sum gives NaN.

    Examples
    --------
    >>> xops.logsumexp([[1000, 1000], [0, -40]], axis=1)
    array([1.00069315e+03, 4.24835426e-18])
    """
    backend, arrays = operands(call, ANY, a=a) if b is None else operands(call, ANY, a=a, b=b)
    keepdims = as_flag(call, "keepdims", keepdims)
    return_sign = as_flag(call, "return_sign", return_sign)
    xp, traits = backend.xp, backend.traits[arrays[0].dtype]
    arrays = arrays if b is None else xp.broadcast_arrays(*arrays)
    arrays = [without_half(backend, x if x.ndim else x[None]) for x in arrays]
    axes = as_axes(call, axis, arrays[0].ndim)
    if b is None and traits.kind == "f" and not return_sign:
        log = prims.logsumexp(backend, arrays[0], axes, keepdims)
        return backend.cast(log, backend.dtypes[traits.name])

    def finished(x: Array, dtype_name: str) -> Array:
        x = backend.cast(x, backend.dtypes[dtype_name])
        return x if keepdims else xp.squeeze(x, axis=axes)

    with backend.quiet():
        log, sign = signed_logsumexp(backend, axes, *arrays)
        if return_sign:
            return finished(log, traits.component.name), finished(sign, traits.name)
        if traits.kind == "c":
            return finished(log + 1j * xp.atan2(xp.imag(sign), xp.real(sign)), traits.name)
        return finished(xp.where(sign < 0, math.nan, log), traits.name)


@op
def softmax(call: Call, x: ArrayLike, /, axis: Axes | None = -1) -> Array:
    """Compute ``exp(x) / sum(exp(x))`` along one or more axes, without overflow.

    -inf gets weight 0. A slice with NaN or +inf in it, or with nothing but -inf, is all NaN.

    Examples
    --------
    >>> xops.softmax([1000, 1000, -np.inf])
    array([0.5, 0.5, 0. ])
    """
    return _normalized(call, x, axis, prims.softmax)


@op
def log_softmax(call: Call, x: ArrayLike, /, axis: Axes | None = -1) -> Array:
    """Compute the logarithm of `softmax`, even where that underflows.

    A result near 0 keeps its digits.

    Examples
    --------
    >>> xops.log_softmax([0, 0, -1000])
    array([-6.93147181e-01, -6.93147181e-01, -1.00069315e+03])
    """
    return _normalized(call, x, axis, prims.log_softmax)


def _normalized(call: Call, x: ArrayLike, axis: Axes | None, normalize: Any) -> Array:
    backend, (x,) = operands(call, REAL, floating=False, x=x)
    axes, dtype = as_axes(call, axis, x.ndim), floating_dtype(backend, x)
    working = working_dtype(backend, dtype)
    if loses_digits(backend, x, working) and 0 not in x.shape:
        x = difference(backend, x, peak_of(backend, x, axes), working)
    return backend.cast(normalize(backend, backend.cast(x, working), axes), dtype)


@op
def sigmoid(call: Call, x: ArrayLike, /) -> Array:
    """Compute the logistic function, ``1 / (1 + exp(-x))``, without overflow.

    Examples
    --------
    >>> xops.sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.sigmoid(backend, x)


@op
def logit(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``log(x / (1 - x))``, the inverse of `sigmoid`. Outside 0 to 1 it is NaN.

    Examples
    --------
    >>> xops.logit([0, 0.5, 0.75, 1])
    array([      -inf, 0.        , 1.09861229,        inf])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return apply_formula(backend, _logit, x)


def _logit(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    rest = 1 - x
    odds = x / rest
    # Near 1/2 the logarithm is as small as the rounding of the odds, so that is added back.
    lost = xp.clip((x + x - 1) / rest, max=1.0) - xp.clip(odds - 1, max=1.0)
    return xp.log(odds) + backend.detach(lost)


@op
def xlogy(call: Call, x: ArrayLike, y: ArrayLike, /) -> Array:
    """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN.

    Examples
    --------
    >>> xops.xlogy([0, 2], [0, np.e])
    array([0., 2.])
    """
    backend, (x, y) = operands(call, ANY, x=x, y=y)
    return apply_formula(backend, _xlogy, x, y)


def _xlogy(backend: Backend, x: Array, y: Array) -> Array:
    xp = backend.xp
    is_zero = x == 0
    has_no_log = xp.isinf(y) | (y == 0 if backend.traits[y.dtype].kind == "c" else y <= 0)
    product = x * xp.log(xp.where(is_zero & has_no_log, 1.0, y))
    return xp.where(is_zero, product + 0.0, product)  # adding 0 clears the sign of a zero


@op
def lerp(call: Call, start: ArrayLike, end: ArrayLike, weight: ArrayLike, /) -> Array:
    """Interpolate linearly: ``start + weight * (end - start)``.

    For finite ends, weights 0 and 1 give exactly those ends, and none between them overflows.

    Examples
    --------
    >>> xops.lerp(10, 20, [0, 0.25, 1, 2])
    array([10. , 12.5, 20. , 30. ])
    """
    backend, arrays = operands(call, ANY, start=start, end=end, weight=weight)
    return prims.lerp(backend, *arrays)
