"""Ops on the make-up of floats: their parts, their neighbours and their special values."""

from typing import Any

from ... import _primitives as prims
from ..._args import (
    as_array,
    as_arrays,
    as_flag,
    broadcast_shape,
    broadcastable,
    check_kind,
    check_known_sizes,
    required,
)
from ..._backends import Backend
from ..._call import Call, body_of, op
from ..._primitives.formulas import apply_formula, unit_sign
from ..._primitives.precision import as_floating
from ..._standard import rounding
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, operands

# A shift this large overflows or underflows any non-zero float64, so larger ones can be clipped.
_FARTHEST_SHIFT = 4096


@op
def around(call: Call, a: ArrayLike, decimals: int = 0) -> Array:
    """Round to a number of decimal places, with ties going to the even digit.

    Unlike in NumPy, integers are rounded exactly, and huge floats stay finite.

    Parameters
    ----------
    a : array_like
        Real or complex values.
    decimals : int, default 0
        The number of places after the point. -1 rounds to tens, -2 to hundreds, and so on.

    Returns
    -------
    array
        The shape and dtype of `a`.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `decimals` is not an integer.

    See Also
    --------
    xops.numpy.round : Is the same function, under the standard's name.
    xops.rint : Rounds to whole numbers, and always gives floats.

    Examples
    --------
    >>> xops.around([0.125, 2.5, 1234.567], 2)
    array([1.20000e-01, 2.50000e+00, 1.23457e+03])
    """
    return body_of(rounding.round)(call, as_array(call, "a", a)[1], decimals)


@op
def rint(call: Call, x: ArrayLike, /) -> Array:
    """Round to the nearest whole number, with ties going to the even one.

    Parameters
    ----------
    x : array_like
        Real or complex values.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.around : Rounds to any decimal place, and keeps an integer dtype.
    xops.numpy.trunc : Rounds towards zero.

    Examples
    --------
    >>> xops.rint([0.5, 1.5, -2.7])
    array([ 0.,  2., -3.])
    """
    backend, (x,) = operands(call, ANY, x=x)
    return backend.xp.round(x)


@op
def modf(call: Call, x: ArrayLike, /) -> tuple[Array, Array]:
    """Split each value into its fractional part and its whole part, both with its sign.

    Parameters
    ----------
    x : array_like
        Real values. The fractional part of an infinity is zero.

    Returns
    -------
    tuple of array
        The fractional and the whole parts, each in the shape and dtype of `x`. Bools and integers
        give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.numpy.trunc : Gives only the whole part.
    xops.divmod : Splits by any divisor, and rounds down.

    Examples
    --------
    >>> xops.modf([2.75, -0.5])
    (array([ 0.75, -0.5 ]), array([ 2., -0.]))
    """
    backend, (x,) = operands(call, REAL, x=x)
    return apply_formula(backend, _fraction, x), backend.xp.trunc(x)


def _fraction(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    sign = unit_sign(backend, x)
    size = xp.where(xp.isinf(x), 0.0, sign * x)
    return sign * (size - xp.trunc(size))


@op
def frexp(call: Call, x: ArrayLike, /) -> tuple[Array, Array]:
    """Split each value into a mantissa and an exponent: ``x = mantissa * 2**exponent``.

    Parameters
    ----------
    x : array_like
        Real values. Zeros, infinities and NaN are their own mantissas, with exponent 0.

    Returns
    -------
    mantissa : array
        At least 0.5 and below 1 in magnitude, in the shape and dtype of `x`. Bools and integers
        give float64.
    exponent : array
        The shape of `x`, in int32.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.ldexp : Puts the two parts together again.

    Examples
    --------
    >>> xops.frexp([8.0, -0.75])
    (array([ 0.5 , -0.75]), array([4, 0], dtype=int32))
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.frexp(backend, x)


@op
def ldexp(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``x1 * 2**x2``, even where the power alone would overflow.

    Parameters
    ----------
    x1 : array_like
        Real mantissas.
    x2 : array_like
        Exponents of any integer dtype, which broadcast with `x1`.

    Returns
    -------
    array
        The broadcast shape, in the dtype of `x1`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x1` is complex, or `x2` holds neither integers nor bools.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.frexp : Does the reverse.
    xops.exp2 : Takes fractional exponents.

    Examples
    --------
    >>> xops.ldexp([0.5, 2.0**-1000], [4, 1003])
    array([8., 8.])
    """
    backend, (x1, x2) = as_arrays(call, **required(call, x1=x1, x2=x2))
    check_kind(call, "x1", backend, x1, REAL)
    traits = check_kind(call, "x2", backend, x2, "biu")
    x1, x2 = broadcastable(call, backend, x1=x1, x2=x2)
    xp, x1 = backend.xp, as_floating(backend, x1)
    if traits.bits >= 32:
        x2 = xp.clip(x2, max(traits.bounds[0], -_FARTHEST_SHIFT), _FARTHEST_SHIFT)
    return prims.ldexp(backend, x1, backend.cast(x2, xp.int32))


@op
def spacing(call: Call, x: ArrayLike, /) -> Array:
    """Find the step from each value to the next float away from zero (one ULP).

    The step is negative for negative values, and NaN for infinities. It has no gradient.

    Parameters
    ----------
    x : array_like
        Real values.

    Returns
    -------
    array
        The shape and dtype of `x`. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.numpy.nextafter : Gives the next float itself, in either direction.

    Examples
    --------
    >>> xops.spacing(np.float32([1, -1024]))
    array([ 1.1920929e-07, -1.2207031e-04], dtype=float32)
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.spacing(backend, backend.detach(x))


@op
def nan_to_num(
    call: Call,
    x: ArrayLike,
    copy: bool = True,
    nan: ArrayLike = 0.0,
    posinf: ArrayLike | None = None,
    neginf: ArrayLike | None = None,
) -> Array:
    """Replace NaN and infinities with finite numbers.

    Parameters
    ----------
    x : array_like
        Real or complex values. Real and imaginary parts are replaced separately.
    copy : bool, default True
        Must be True: unlike in NumPy, `x` is never changed in place.
    nan : array_like, default 0.0
        The real replacement for NaN. It broadcasts to the shape of `x`.
    posinf, neginf : array_like, optional
        The same for positive and negative infinity. By default, the greatest and the most negative
        finite value of the dtype.

    Returns
    -------
    array
        A new array with the shape and dtype of `x`.

    Raises
    ------
    TypeError
        If a replacement is complex.
    ValueError
        If `copy` is False or None, or a replacement does not broadcast to the shape of `x`.

    See Also
    --------
    xops.ffill : Fills each NaN with the last value before it.
    xops.asarray_chkfinite : Raises an error for such values instead.

    Examples
    --------
    >>> xops.nan_to_num([np.nan, np.inf, 2.0], posinf=9)
    array([0., 9., 2.])
    """
    if copy is None or not as_flag(call, "copy", copy):
        raise call.value_error(f"copy={copy} would change x in place; use the result instead")
    given: dict[str, Any] = required(call, nan=nan) | {"posinf": posinf, "neginf": neginf}
    backend, (x, *fills) = as_arrays(call, x=x, **given)
    for name, fill in zip(given, fills, strict=True):
        if fill is not None:
            check_kind(call, name, backend, fill, REAL)
            check_known_sizes(call, *fill.shape, *(x.shape if fill.ndim else ()))
            if fill.ndim and broadcast_shape(call, x=x, **{name: fill}) != tuple(x.shape):
                shapes = f"{tuple(x.shape)}, got {tuple(fill.shape)}"
                raise call.value_error(f"{name} must broadcast to the shape of x, {shapes}")
    traits = backend.traits[x.dtype]
    if not traits.is_inexact:
        return backend.xp.asarray(x, copy=True)
    dtype = backend.dtypes[traits.component.name]
    largest = float(backend.xp.finfo(dtype).max)
    with backend.quiet():
        fills = [
            backend.scalar(default, dtype, backend.device(x))
            if fill is None
            else backend.cast(fill, dtype)
            for fill, default in zip(fills, (0.0, largest, -largest), strict=True)
        ]
    return prims.nan_to_num(backend, x, *fills)
