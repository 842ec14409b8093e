"""Angles and their units."""

import math

from ..._args import as_flag
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import without_half
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, operands

_DEGREES_PER_RADIAN = 180 / math.pi


@op
def angle(call: Call, z: ArrayLike, deg: bool = False) -> Array:
    """Find the phase of complex numbers: their angle from the positive real axis.

    The sign of a zero picks the side of the branch cut, so the angle of -0.0 is pi.

    Parameters
    ----------
    z : array_like
        Real or complex values.
    deg : bool, default False
        Whether to give degrees instead of radians.

    Returns
    -------
    array
        Angles from -pi to pi, or from -180 to 180, in the shape of `z` and the real dtype of its
        precision. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `z` is not numeric.

    See Also
    --------
    xops.unwrap : Removes the jumps from a series of phases.
    xops.numpy.atan2 : Takes the two coordinates separately.

    Examples
    --------
    >>> xops.angle([1, 1j, -1 - 1j], deg=True)
    array([   0.,   90., -135.])
    """
    backend, (z,) = operands(call, ANY, z=z)
    deg = as_flag(call, "deg", deg)
    xp = backend.xp
    if backend.traits[z.dtype].kind != "c":
        half_turn = backend.cast(xp.signbit(z), z.dtype) * (180.0 if deg else math.pi)
        return xp.where(xp.isnan(z), z, half_turn)
    radians = xp.atan2(xp.imag(z), xp.real(z))
    return radians * _DEGREES_PER_RADIAN if deg else radians


@op
def deg2rad(call: Call, x: ArrayLike, /) -> Array:
    """Convert degrees to radians.

    Parameters
    ----------
    x : array_like
        Real angles in degrees.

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
    xops.rad2deg : Does the reverse.

    Examples
    --------
    >>> xops.deg2rad([0, 90, 180])
    array([0.        , 1.57079633, 3.14159265])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return _scaled(backend, x, math.pi / 180)


@op
def rad2deg(call: Call, x: ArrayLike, /) -> Array:
    """Convert radians to degrees.

    Parameters
    ----------
    x : array_like
        Real angles in radians.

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
    xops.deg2rad : Does the reverse.

    Examples
    --------
    >>> xops.rad2deg([0, np.pi / 2])
    array([ 0., 90.])
    """
    backend, (x,) = operands(call, REAL, x=x)
    return _scaled(backend, x, _DEGREES_PER_RADIAN)


def _scaled(backend: Backend, x: Array, factor: float) -> Array:
    return backend.cast(without_half(backend, x) * factor, x.dtype)
