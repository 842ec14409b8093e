"""Elementwise functions of two arrays, which broadcast and promote. Python scalars are weak."""

from .._args import as_array
from .._call import Call, op
from .._dtypes import PYTHON_TYPES
from .._types import Array, ArrayLike
from ._operands import array_pair


def _apply(call: Call, x1: ArrayLike, x2: ArrayLike) -> Array:
    backend = call.backend
    if type(x2) in PYTHON_TYPES:
        if backend is None or not backend.is_clean(x1):
            backend, x1 = as_array(call, "x1", x1)
    elif type(x1) in PYTHON_TYPES:
        backend, x2 = as_array(call, "x2", x2)
    elif backend is None or not backend.are_clean(x1, x2):
        backend, x1, x2 = array_pair(call, x1, x2)
    return getattr(backend.xp, call.name)(x1, x2)


@op
def add(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 + x2``."""
    return _apply(call, x1, x2)


@op
def atan2(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The angle of the point ``(x2, x1)``, in radians from -pi to pi.

    Examples
    --------
    >>> xops.numpy.atan2([0.0], [1.0])
    array([0.])
    """
    return _apply(call, x1, x2)


@op
def bitwise_and(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 & x2``, for integers and bools."""
    return _apply(call, x1, x2)


@op
def bitwise_left_shift(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 << x2``, for integers.

    Examples
    --------
    >>> xops.numpy.bitwise_left_shift([1, 3], 2)
    array([ 4, 12])
    """
    return _apply(call, x1, x2)


@op
def bitwise_or(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 | x2``, for integers and bools."""
    return _apply(call, x1, x2)


@op
def bitwise_right_shift(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 >> x2``, for integers; a signed one keeps its sign.

    Examples
    --------
    >>> xops.numpy.bitwise_right_shift([4, 13], 2)
    array([1, 3])
    """
    return _apply(call, x1, x2)


@op
def bitwise_xor(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 ^ x2``, for integers and bools."""
    return _apply(call, x1, x2)


@op
def copysign(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The magnitude of `x1` with the sign bit of `x2`."""
    return _apply(call, x1, x2)


@op
def divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 / x2``, in a floating dtype.

    Examples
    --------
    >>> xops.numpy.divide([1.0, 3.0], 2)
    array([0.5, 1.5])
    """
    return _apply(call, x1, x2)


@op
def equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 == x2``."""
    return _apply(call, x1, x2)


@op
def floor_divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 / x2`` rounded down, in the operands' dtype."""
    return _apply(call, x1, x2)


@op
def greater(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 > x2``."""
    return _apply(call, x1, x2)


@op
def greater_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 >= x2``."""
    return _apply(call, x1, x2)


@op
def hypot(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``sqrt(x1**2 + x2**2)``, without overflow on the way."""
    return _apply(call, x1, x2)


@op
def less(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 < x2``."""
    return _apply(call, x1, x2)


@op
def less_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 <= x2``."""
    return _apply(call, x1, x2)


@op
def logaddexp(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``log(exp(x1) + exp(x2))``, without overflow on the way."""
    return _apply(call, x1, x2)


@op
def logical_and(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test whether both are true."""
    return _apply(call, x1, x2)


@op
def logical_or(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test whether either is true."""
    return _apply(call, x1, x2)


@op
def logical_xor(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test whether exactly one is true."""
    return _apply(call, x1, x2)


@op
def maximum(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The greater of each pair, or NaN if it holds one."""
    return _apply(call, x1, x2)


@op
def minimum(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The lesser of each pair, or NaN if it holds one."""
    return _apply(call, x1, x2)


@op
def multiply(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 * x2``."""
    return _apply(call, x1, x2)


@op
def nextafter(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The float next to `x1` in the direction of `x2`."""
    return _apply(call, x1, x2)


@op
def not_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 != x2``."""
    return _apply(call, x1, x2)


@op
def pow(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 ** x2``.

    Examples
    --------
    >>> xops.numpy.pow([2, 3], 2)
    array([4, 9])
    """
    return _apply(call, x1, x2)


@op
def remainder(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """What `floor_divide` leaves over, with the sign of `x2`.

    Examples
    --------
    >>> xops.numpy.remainder([7, -7], 3)
    array([1, 2])
    """
    return _apply(call, x1, x2)


@op
def subtract(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 - x2``."""
    return _apply(call, x1, x2)
