"""Arithmetic on several operands."""

from ... import _primitives as prims
from ..._args import as_arrays, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.formulas import apply_formula
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, operands


@op
def float_power(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Raise `x1` to the power `x2` in the widest floating dtype, whatever their own.

    Parameters
    ----------
    x1, x2 : array_like
        The bases and exponents, which broadcast together. A negative real base with a fractional
        exponent gives NaN.

    Returns
    -------
    array
        The broadcast shape, in float64 or complex128 where the device has them.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.numpy.pow : Keeps the dtype of its inputs.

    Examples
    --------
    >>> xops.float_power([2, 4], [-1, 40])
    array([5.00000000e-01, 1.20892582e+24])
    """
    backend, (x1, x2) = as_arrays(call, **required(call, x1=x1, x2=x2))
    backend, (x1, x2) = operands(call, ANY, x1=widest(backend, x1), x2=widest(backend, x2))
    return backend.xp.pow(x1, x2)


@op
def fmax(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the greater of each pair of elements, ignoring NaN unless both are NaN.

    Parameters
    ----------
    x1, x2 : array_like
        Values that broadcast together. Complex numbers are ordered by real part, then by imaginary
        part.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.fmin : Takes the lesser.
    xops.numpy.maximum : Propagates NaN.
    xops.nanmax : Reduces one array along an axis.

    Examples
    --------
    >>> xops.fmax([1, np.nan, 5], [2, 3, np.nan])
    array([2., 3., 5.])
    """
    return _extreme(call, x1, x2, largest=True)


@op
def fmin(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the lesser of each pair of elements, ignoring NaN unless both are NaN.

    Parameters
    ----------
    x1, x2 : array_like
        Values that broadcast together. Complex numbers are ordered by real part, then by imaginary
        part.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.fmax : Takes the greater.
    xops.numpy.minimum : Propagates NaN.
    xops.nanmin : Reduces one array along an axis.

    Examples
    --------
    >>> xops.fmin([1, np.nan, 5], [2, 3, np.nan])
    array([1., 3., 5.])
    """
    return _extreme(call, x1, x2, largest=False)


def _extreme(call: Call, x1: ArrayLike, x2: ArrayLike, largest: bool) -> Array:
    backend, (x1, x2) = operands(call, ANY, floating=False, x1=x1, x2=x2)
    return prims.extreme_number(backend, x1, x2, largest)


@op
def fmod(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the remainder of a division that rounds towards zero, as C does.

    The remainder has the sign of `x1`. A divisor of zero gives NaN for floats and 0 for integers.

    Parameters
    ----------
    x1, x2 : array_like
        The real dividends and divisors, which broadcast together.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Bools give int8.

    Raises
    ------
    TypeError
        If an input is complex or not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.numpy.remainder : Has the sign of the divisor, like Python's modulo operator.
    xops.divmod : Gives that remainder together with its quotient.

    Examples
    --------
    >>> xops.fmod([-7, 7], 3)
    array([-1,  1])
    """
    backend, x1, x2 = _division_operands(call, x1, x2)
    return prims.fmod(backend, x1, x2)


@op
def divmod(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
    """Find the quotient, rounded down, and the remainder, which has the sign of `x2`.

    Integers divided by zero give (0, 0). The quotient of an infinite `x1` is NaN, as in NumPy,
    although `floor_divide` follows the standard and gives an infinity.

    Parameters
    ----------
    x1, x2 : array_like
        The real dividends and divisors, which broadcast together.

    Returns
    -------
    tuple of array
        The quotient and the remainder, each in the broadcast shape and the promoted dtype. Bools
        give int8.

    Raises
    ------
    TypeError
        If an input is complex or not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.numpy.floor_divide : Gives only the quotient.
    xops.numpy.remainder : Gives only the remainder.
    xops.fmod : Gives a remainder with the sign of the dividend.

    Examples
    --------
    >>> xops.divmod([-7, 7], 3)
    (array([-3,  2]), array([2, 1]))
    """
    backend, x1, x2 = _division_operands(call, x1, x2)
    return prims.divmod(backend, x1, x2)


def _division_operands(call: Call, x1: ArrayLike, x2: ArrayLike) -> tuple[Backend, Array, Array]:
    backend, (x1, x2) = operands(call, REAL, floating=False, x1=x1, x2=x2)
    if backend.traits[x1.dtype].kind == "b":
        x1, x2 = backend.cast(x1, backend.xp.int8), backend.cast(x2, backend.xp.int8)
    return backend, x1, x2


@op
def heaviside(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute the unit step function: 0 where `x1` is negative, and 1 where it is positive.

    Parameters
    ----------
    x1 : array_like
        Real values. NaN gives NaN.
    x2 : array_like
        The real result where `x1` is zero. It broadcasts with `x1`.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Bools and integers give float64.

    Raises
    ------
    TypeError
        If an input is complex or not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.numpy.sign : Steps from -1 to 1.
    xops.sigmoid : Is a smooth step, with a useful gradient.

    Examples
    --------
    >>> xops.heaviside([-3, 0, 2, np.nan], 0.5)
    array([0. , 0.5, 1. , nan])
    """
    backend, (x1, x2) = operands(call, REAL, x1=x1, x2=x2)
    return apply_formula(backend, _heaviside, x1, x2)


def _heaviside(backend: Backend, x: Array, at_zero: Array) -> Array:
    xp = backend.xp
    return xp.where(x == 0, at_zero, xp.ceil(xp.clip(backend.detach(x), 0.0, 1.0)))


@op
def lerp(call: Call, start: ArrayLike, end: ArrayLike, weight: ArrayLike, /) -> Array:
    """Interpolate linearly between two arrays: ``start + weight * (end - start)``.

    For finite ends, weights of 0 and 1 give exactly those ends, and no weight between overflows.

    Parameters
    ----------
    start, end : array_like
        The results at weights 0 and 1.
    weight : array_like
        How far to go from `start` towards `end`. Outside 0 to 1, it extrapolates.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Bools and integers give float64.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.interp : Interpolates in a table of points.

    Examples
    --------
    >>> xops.lerp(10, 20, [0, 0.25, 1, 2])
    array([10. , 12.5, 20. , 30. ])
    """
    backend, arrays = operands(call, ANY, start=start, end=end, weight=weight)
    return prims.lerp(backend, *arrays)
