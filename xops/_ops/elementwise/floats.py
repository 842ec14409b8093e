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

_FARTHEST_SHIFT = 4096  # takes any non-zero float64 out of range


@op
def around(call: Call, a: ArrayLike, decimals: int = 0) -> Array:
    """Round to a number of decimal places, which may be negative. Ties go to the even digit.

    The dtype is kept. Integers are rounded exactly, and huge floats stay finite.

    Examples
    --------
    >>> xops.around([0.125, 2.5, 1234.567], 2)
    array([1.20000e-01, 2.50000e+00, 1.23457e+03])
    """
    return body_of(rounding.round)(call, as_array(call, "a", a)[1], decimals)


@op
def rint(call: Call, x: ArrayLike, /) -> Array:
    """Round to the nearest whole number, as a float. Ties go to the even one.

    Examples
    --------
    >>> xops.rint([0.5, 1.5, -2.7])
    array([ 0.,  2., -3.])
    """
    backend, (x,) = operands(call, ANY, x=x)
    return backend.xp.round(x)


@op
def modf(call: Call, x: ArrayLike, /) -> tuple[Array, Array]:
    """Split into the fractional part and the whole part, both with the sign of `x`.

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
    """Split into a mantissa, from 0.5 up to 1 in size, and an int32 exponent of two.

    Zeros, infinities and NaN are their own mantissas, with exponent 0.

    Examples
    --------
    >>> xops.frexp([8.0, -0.75])
    (array([ 0.5 , -0.75]), array([4, 0], dtype=int32))
    """
    backend, (x,) = operands(call, REAL, x=x)
    return prims.frexp(backend, x)


@op
def ldexp(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Multiply `x1` by two to the integer power `x2`, even if that power alone would overflow.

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
    """Find the step from each value to the next float away from zero.

    It is negative for negative values, and NaN for infinities.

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
    """Replace NaN and infinities. Real and imaginary parts are treated apart.

    Parameters
    ----------
    x : array_like
    copy : bool
        Must be True, since `x` is never changed.
    nan, posinf, neginf : array_like
        Real replacements that broadcast to the shape of `x`, and take its dtype. Infinities
        become the dtype's largest and smallest finite values by default.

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
