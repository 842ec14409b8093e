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
    """The absolute value; for complex numbers, the real magnitude.

    Examples
    --------
    >>> xops.numpy.abs([-1, 2])
    array([1, 2])
    """
    return _apply(call, x)


@op
def acos(call: Call, x: ArrayLike, /) -> Array:
    """The inverse cosine, in radians.

    Examples
    --------
    >>> xops.numpy.acos([1.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def acosh(call: Call, x: ArrayLike, /) -> Array:
    """The inverse hyperbolic cosine.

    Examples
    --------
    >>> xops.numpy.acosh([1.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def asin(call: Call, x: ArrayLike, /) -> Array:
    """The inverse sine, in radians.

    Examples
    --------
    >>> xops.numpy.asin([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def asinh(call: Call, x: ArrayLike, /) -> Array:
    """The inverse hyperbolic sine.

    Examples
    --------
    >>> xops.numpy.asinh([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def atan(call: Call, x: ArrayLike, /) -> Array:
    """The inverse tangent, in radians.

    Examples
    --------
    >>> xops.numpy.atan([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def atanh(call: Call, x: ArrayLike, /) -> Array:
    """The inverse hyperbolic tangent.

    Examples
    --------
    >>> xops.numpy.atanh([0.0])
    array([0.])
    """
    return _apply_to_floats(call, x)


@op
def bitwise_invert(call: Call, x: ArrayLike, /) -> Array:
    """Flip every bit of integers, or negate bools.

    Examples
    --------
    >>> xops.numpy.bitwise_invert([0, 5])
    array([-1, -6])
    """
    return _apply(call, x)


@op
def ceil(call: Call, x: ArrayLike, /) -> Array:
    """Round up, keeping the dtype."""
    return _apply(call, x)


@op
def conj(call: Call, x: ArrayLike, /) -> Array:
    """The complex conjugate.

    Examples
    --------
    >>> xops.numpy.conj([1 + 2j])
    array([1.-2.j])
    """
    return _apply(call, x)


@op
def cos(call: Call, x: ArrayLike, /) -> Array:
    """The cosine of an angle in radians."""
    return _apply_to_floats(call, x)


@op
def cosh(call: Call, x: ArrayLike, /) -> Array:
    """The hyperbolic cosine."""
    return _apply_to_floats(call, x)


@op
def exp(call: Call, x: ArrayLike, /) -> Array:
    """``e**x``."""
    return _apply_to_floats(call, x)


@op
def expm1(call: Call, x: ArrayLike, /) -> Array:
    """``exp(x) - 1``, accurate near zero."""
    return _apply_to_floats(call, x)


@op
def floor(call: Call, x: ArrayLike, /) -> Array:
    """Round down, keeping the dtype."""
    return _apply(call, x)


@op
def imag(call: Call, x: ArrayLike, /) -> Array:
    """The imaginary part."""
    return _apply(call, x)


@op
def isfinite(call: Call, x: ArrayLike, /) -> Array:
    """Test for being neither infinite nor NaN."""
    return _apply(call, x)


@op
def isinf(call: Call, x: ArrayLike, /) -> Array:
    """Test for infinity of either sign."""
    return _apply(call, x)


@op
def isnan(call: Call, x: ArrayLike, /) -> Array:
    """Test for NaN."""
    return _apply(call, x)


@op
def log(call: Call, x: ArrayLike, /) -> Array:
    """The natural logarithm."""
    return _apply_to_floats(call, x)


@op
def log1p(call: Call, x: ArrayLike, /) -> Array:
    """``log(1 + x)``, accurate near zero."""
    return _apply_to_floats(call, x)


@op
def log2(call: Call, x: ArrayLike, /) -> Array:
    """The logarithm to base 2."""
    return _apply_to_floats(call, x)


@op
def log10(call: Call, x: ArrayLike, /) -> Array:
    """The logarithm to base 10."""
    return _apply_to_floats(call, x)


@op
def logical_not(call: Call, x: ArrayLike, /) -> Array:
    """Test for being false, or zero."""
    return _apply(call, x)


@op
def negative(call: Call, x: ArrayLike, /) -> Array:
    """``-x``; unsigned integers wrap."""
    return _apply(call, x)


@op
def positive(call: Call, x: ArrayLike, /) -> Array:
    """``+x``."""
    return _apply(call, x)


@op
def real(call: Call, x: ArrayLike, /) -> Array:
    """The real part."""
    return _apply(call, x)


@op
def reciprocal(call: Call, x: ArrayLike, /) -> Array:
    """``1 / x``, in a floating dtype."""
    return _apply_to_floats(call, x)


@op
def sign(call: Call, x: ArrayLike, /) -> Array:
    """-1, 0, 1 or NaN; for complex numbers, ``x / abs(x)``."""
    return _apply(call, x)


@op
def signbit(call: Call, x: ArrayLike, /) -> Array:
    """Test the sign bit, which -0.0 has too."""
    return _apply(call, x)


@op
def sin(call: Call, x: ArrayLike, /) -> Array:
    """The sine of an angle in radians."""
    return _apply_to_floats(call, x)


@op
def sinh(call: Call, x: ArrayLike, /) -> Array:
    """The hyperbolic sine."""
    return _apply_to_floats(call, x)


@op
def sqrt(call: Call, x: ArrayLike, /) -> Array:
    """The principal square root."""
    return _apply_to_floats(call, x)


@op
def square(call: Call, x: ArrayLike, /) -> Array:
    """``x * x``."""
    return _apply(call, x)


@op
def tan(call: Call, x: ArrayLike, /) -> Array:
    """The tangent of an angle in radians."""
    return _apply_to_floats(call, x)


@op
def tanh(call: Call, x: ArrayLike, /) -> Array:
    """The hyperbolic tangent."""
    return _apply_to_floats(call, x)


@op
def trunc(call: Call, x: ArrayLike, /) -> Array:
    """Round towards zero, keeping the dtype."""
    return _apply(call, x)
