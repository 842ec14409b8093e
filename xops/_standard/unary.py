"""Elementwise functions of one array."""

from .._args import as_array
from .._call import Call, op
from .._primitives.precision import as_floating
from .._types import Array, ArrayLike


def _apply(call: Call, x: ArrayLike) -> Array:
    if (backend := call.backend) is None or not backend.is_clean(x):
        backend, x = as_array(call, "x", x)
    return getattr(backend.xp, call.name)(x)


def _apply_to_floats(call: Call, x: ArrayLike) -> Array:
    backend = call.backend
    if backend is None or not (backend.is_clean(x) and backend.traits[x.dtype].is_inexact):
        backend, x = as_array(call, "x", x)
        x = as_floating(backend, x)
    return getattr(backend.xp, call.name)(x)


@op
def abs(call: Call, x: ArrayLike, /) -> Array:
    """Compute the absolute value of each element of `x`.

    For complex numbers it is the magnitude, in a real dtype.

    Notes
    -----
    On PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits. On JAX, it makes the
    gradient 0 at 0, as it is on PyTorch.

    Examples
    --------
    >>> xops.numpy.abs([-1, 2])
    array([1, 2])
    """
    return _apply(call, x)


@op
def acos(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse cosine of each element of `x`, in radians.

    Notes
    -----
    For complex input, xops gives the standard's results at signed zeros on PyTorch and JAX, and at
    infinities and NaN on JAX.

    Examples
    --------
    >>> xops.numpy.acos([1.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def acosh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse hyperbolic cosine of each element of `x`.

    Notes
    -----
    On PyTorch and JAX, xops keeps the gradient accurate for very large `x`. On JAX, it gives
    complex input the standard's results at infinities and NaN, and repairs the sign of its
    gradient.

    Examples
    --------
    >>> xops.numpy.acosh([1.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def asin(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse sine of each element of `x`, in radians.

    Examples
    --------
    >>> xops.numpy.asin([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def asinh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse hyperbolic sine of each element of `x`.

    Notes
    -----
    On PyTorch and JAX, xops keeps the gradient accurate for very large `x`. On JAX, it gives
    complex input the standard's results at infinities and NaN.

    Examples
    --------
    >>> xops.numpy.asinh([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def atan(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse tangent of each element of `x`, in radians.

    Examples
    --------
    >>> xops.numpy.atan([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def atanh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse hyperbolic tangent of each element of `x`.

    Notes
    -----
    On PyTorch, xops keeps the gradient accurate near -1 and 1. On JAX, it gives complex input the
    standard's results at infinities and NaN.

    Examples
    --------
    >>> xops.numpy.atanh([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def bitwise_invert(call: Call, x: ArrayLike, /) -> Array:
    """Flip every bit of each integer in `x`, or negate each bool.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.

    Examples
    --------
    >>> xops.numpy.bitwise_invert([0, 5])
    array([-1, -6])
    """
    return _apply(call, x)


@op
def ceil(call: Call, x: ArrayLike, /) -> Array:
    """Round each element of `x` up to a whole number, keeping the dtype.

    Notes
    -----
    On PyTorch, xops adds bools.
    """
    return _apply(call, x)


@op
def conj(call: Call, x: ArrayLike, /) -> Array:
    """Compute the complex conjugate of each element of `x`.

    Notes
    -----
    On PyTorch, the result is never a lazily conjugated view, and xops makes it work under `vmap`.

    Examples
    --------
    >>> xops.numpy.conj([1 + 2j])
    array([1.-2.j])
    """
    return _apply(call, x)


@op
def cos(call: Call, x: ArrayLike, /) -> Array:
    """Compute the cosine of each element of `x`, an angle in radians.

    Notes
    -----
    On JAX, xops keeps complex input from overflowing before the result does.
    """
    return _apply_to_floats(call, x)


@op
def cosh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the hyperbolic cosine of each element of `x`.

    Notes
    -----
    On PyTorch, xops avoids an overflow where ``exp(x)`` does not fit the dtype but the result does.
    On JAX, it gives complex input the standard's results at infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def exp(call: Call, x: ArrayLike, /) -> Array:
    """Compute the exponential ``e**x`` of each element of `x`.

    Notes
    -----
    On JAX, xops gives complex input the standard's results at infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def expm1(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``exp(x) - 1`` for each element of `x`, with no loss of accuracy near zero.

    Notes
    -----
    xops gives complex input the standard's results at zeros, infinities and NaN. On PyTorch and
    JAX, it keeps the gradient accurate for very negative `x`, where it would round to 0.
    """
    return _apply_to_floats(call, x)


@op
def floor(call: Call, x: ArrayLike, /) -> Array:
    """Round each element of `x` down to a whole number, keeping the dtype.

    Notes
    -----
    On PyTorch, xops adds bools.
    """
    return _apply(call, x)


@op
def imag(call: Call, x: ArrayLike, /) -> Array:
    """Get the imaginary part of each element of `x`, which is 0 for real input.

    Notes
    -----
    On PyTorch, xops adds real input.
    """
    return _apply(call, x)


@op
def isfinite(call: Call, x: ArrayLike, /) -> Array:
    """Test whether each element of `x` is neither infinite nor NaN."""
    return _apply(call, x)


@op
def isinf(call: Call, x: ArrayLike, /) -> Array:
    """Test whether each element of `x` is an infinity of either sign."""
    return _apply(call, x)


@op
def isnan(call: Call, x: ArrayLike, /) -> Array:
    """Test whether each element of `x` is NaN."""
    return _apply(call, x)


@op
def log(call: Call, x: ArrayLike, /) -> Array:
    """Compute the natural logarithm of each element of `x`.

    Notes
    -----
    On JAX, xops gives complex input the standard's results at infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def log1p(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``log(1 + x)`` for each element of `x`, with no loss of accuracy near zero.

    Notes
    -----
    On NumPy and Dask, xops keeps complex input accurate near zero too. On PyTorch and JAX, it gives
    complex input the standard's results at infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def log2(call: Call, x: ArrayLike, /) -> Array:
    """Compute the base-2 logarithm of each element of `x`.

    Notes
    -----
    On JAX, xops makes the result exact at powers of 2.
    """
    return _apply_to_floats(call, x)


@op
def log10(call: Call, x: ArrayLike, /) -> Array:
    """Compute the base-10 logarithm of each element of `x`.

    Notes
    -----
    On JAX, xops makes the result exact at powers of 10.
    """
    return _apply_to_floats(call, x)


@op
def logical_not(call: Call, x: ArrayLike, /) -> Array:
    """Test whether each element of `x` is false, or zero.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _apply(call, x)


@op
def negative(call: Call, x: ArrayLike, /) -> Array:
    """Negate each element of `x`.

    Unsigned integers wrap round.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _apply(call, x)


@op
def positive(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``+x``, which has the same values as `x`."""
    return _apply(call, x)


@op
def real(call: Call, x: ArrayLike, /) -> Array:
    """Get the real part of each element of `x`."""
    return _apply(call, x)


@op
def reciprocal(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``1 / x`` for each element of `x`, giving a floating dtype."""
    return _apply_to_floats(call, x)


@op
def sign(call: Call, x: ArrayLike, /) -> Array:
    """Get the sign of each element of `x`, as -1, 0 or 1, or NaN for NaN.

    For a nonzero complex number it is ``x / abs(x)``.

    Notes
    -----
    xops gives the standard's results at zeros and NaN on every backend. On PyTorch, it adds the
    unsigned dtypes wider than 8 bits. On JAX, it adds the gradient for complex input.
    """
    return _apply(call, x)


@op
def signbit(call: Call, x: ArrayLike, /) -> Array:
    """Test whether the sign bit of each element of `x` is set, as it also is for -0.0."""
    return _apply(call, x)


@op
def sin(call: Call, x: ArrayLike, /) -> Array:
    """Compute the sine of each element of `x`, an angle in radians.

    Notes
    -----
    On JAX, xops keeps complex input from overflowing before the result does.
    """
    return _apply_to_floats(call, x)


@op
def sinh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the hyperbolic sine of each element of `x`.

    Notes
    -----
    On PyTorch, xops avoids an overflow where ``exp(x)`` does not fit the dtype but the result does.
    On JAX, it keeps complex input accurate near zero, and gives it the standard's results at
    infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def sqrt(call: Call, x: ArrayLike, /) -> Array:
    """Compute the principal square root of each element of `x`.

    Notes
    -----
    On JAX, xops gives complex input the standard's results at infinities and NaN.
    """
    return _apply_to_floats(call, x)


@op
def square(call: Call, x: ArrayLike, /) -> Array:
    """Compute ``x * x`` for each element of `x`.

    Notes
    -----
    On every backend, bools give int8, as they do in NumPy. On PyTorch, xops adds the unsigned
    dtypes wider than 8 bits.
    """
    return _apply(call, x)


@op
def tan(call: Call, x: ArrayLike, /) -> Array:
    """Compute the tangent of each element of `x`, an angle in radians."""
    return _apply_to_floats(call, x)


@op
def tanh(call: Call, x: ArrayLike, /) -> Array:
    """Compute the hyperbolic tangent of each element of `x`.

    Notes
    -----
    xops gives complex input the standard's results at infinities and NaN. On PyTorch and JAX, it
    keeps the gradient accurate far from zero, where it would round to 0.
    """
    return _apply_to_floats(call, x)


@op
def trunc(call: Call, x: ArrayLike, /) -> Array:
    """Round each element of `x` towards zero to a whole number, keeping the dtype.

    Notes
    -----
    On PyTorch, xops adds bools.
    """
    return _apply(call, x)
