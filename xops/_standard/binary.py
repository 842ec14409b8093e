"""Elementwise functions of two arrays, which broadcast and promote. Python scalars are weak."""

import math
from typing import Any

from .._args import as_array, locate
from .._args.arrays import clean_backend
from .._backends import Backend
from .._call import Call, op
from .._dtypes import PYTHON_TYPES
from .._numerics.comparing import as_comparands, compared, integers_against
from .._primitives.differences import difference
from .._primitives.precision import lacks_digits_for, widest
from .._types import Array, ArrayLike
from ._operands import array_pair
from ._precision import beside_scalar

_RAISING = (float, complex)  # scalars that turn integers into floats
_MIRRORED = {
    "greater": "less",
    "greater_equal": "less_equal",
    "less": "greater",
    "less_equal": "greater_equal",
}


def _operands(call: Call, x1: ArrayLike, x2: ArrayLike) -> tuple[Backend, Any, Any]:
    """Two arrays, or one and a Python scalar."""
    backend = call.backend
    if backend is not None and backend.is_clean(x1) and backend.is_clean_beside(x2, x1):
        return backend, x1, x2
    if type(x2) in PYTHON_TYPES:
        return *as_array(call, "x1", x1), x2
    if type(x1) in PYTHON_TYPES:
        backend, x2 = as_array(call, "x2", x2)
        return backend, x1, x2
    return array_pair(call, x1, x2)


def _apply(call: Call, x1: ArrayLike, x2: ArrayLike) -> Array:
    backend, x1, x2 = _operands(call, x1, x2)
    return getattr(backend.xp, call.name)(x1, x2)


def _arithmetic(call: Call, x1: ArrayLike, x2: ArrayLike) -> Array:
    backend, x1, x2 = _operands(call, x1, x2)
    if type(x1) not in _RAISING and type(x2) not in _RAISING:
        return getattr(backend.xp, call.name)(x1, x2)
    if call.name in ("add", "subtract") and _would_round(backend, x1, x2):
        return _offset(backend, x1, x2 if call.name == "add" else -x2)
    if call.name in ("add", "subtract") and _would_round(backend, x2, x1):
        return _offset(backend, x2, x1) if call.name == "add" else 0 - _offset(backend, x2, -x1)
    x1, x2 = beside_scalar(backend, x1, x2), beside_scalar(backend, x2, x1)
    return getattr(backend.xp, call.name)(x1, x2)


def _would_round(backend: Backend, x: Any, value: Any) -> bool:
    return type(value) is float and lacks_digits_for(backend, x) and math.isfinite(value)


def _offset(backend: Backend, x: Array, value: float) -> Array:
    """`x + value`, in which the whole part of the value meets the integers first."""
    least, greatest = backend.traits[x.dtype].bounds
    whole = min(max(round(-value), least), greatest)
    origin = backend.scalar(whole, x.dtype, backend.device(x))
    return difference(backend, x, origin, backend.xp.float32) + (value + whole)


def _floating(call: Call, x1: ArrayLike, x2: ArrayLike) -> Array:
    backend, x1, x2 = _operands(call, x1, x2)
    if not (_is_floating_array(backend, x1) or _is_floating_array(backend, x2)):
        x1, x2 = [x if type(x) in PYTHON_TYPES else widest(backend, x) for x in (x1, x2)]
    return getattr(backend.xp, call.name)(x1, x2)


def _is_floating_array(backend: Backend, x: Any) -> bool:
    return type(x) not in PYTHON_TYPES and backend.traits[x.dtype].is_inexact


def _compare(call: Call, x1: ArrayLike, x2: ArrayLike) -> Array:
    backend = clean_backend(call, (x1, x2))
    if backend is not None and x2 is not None and x1.dtype == x2.dtype:
        return getattr(backend.xp, call.name)(x1, x2)
    if type(x2) in (bool, int, float):
        return _compare_with_scalar(call.name, *as_array(call, "x1", x1), x2)
    if type(x1) in (bool, int, float):
        mirrored = _MIRRORED.get(call.name, call.name)
        return _compare_with_scalar(mirrored, *as_array(call, "x2", x2), x1)
    if complex in (type(x1), type(x2)):
        return _arithmetic(call, x1, x2)
    place = locate(call, {"x1": x1, "x2": x2})
    sides = as_comparands(call, place, x1=x1, x2=x2)
    return compared(place.backend, call.name, *sides)


def _compare_with_scalar(name: str, backend: Backend, x: Array, value: float) -> Array:
    if type(value) is float and not backend.traits[x.dtype].is_inexact:
        return integers_against(backend, name, x, value)
    return getattr(backend.xp, name)(x, value)


@op
def add(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 + x2``."""
    return _arithmetic(call, x1, x2)


@op
def atan2(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The angle of the point ``(x2, x1)``, in radians from -pi to pi.

    Examples
    --------
    >>> xops.numpy.atan2([0.0], [1.0])
    array([0.])
    """
    return _floating(call, x1, x2)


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
    return _floating(call, x1, x2)


@op
def divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 / x2``, in a floating dtype.

    Examples
    --------
    >>> xops.numpy.divide([1.0, 3.0], 2)
    array([0.5, 1.5])
    """
    return _floating(call, x1, x2)


@op
def equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 == x2``."""
    return _compare(call, x1, x2)


@op
def floor_divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 / x2`` rounded down, in the operands' dtype."""
    return _arithmetic(call, x1, x2)


@op
def greater(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 > x2``."""
    return _compare(call, x1, x2)


@op
def greater_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 >= x2``."""
    return _compare(call, x1, x2)


@op
def hypot(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``sqrt(x1**2 + x2**2)``, without overflow on the way."""
    return _floating(call, x1, x2)


@op
def less(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 < x2``."""
    return _compare(call, x1, x2)


@op
def less_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 <= x2``."""
    return _compare(call, x1, x2)


@op
def logaddexp(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``log(exp(x1) + exp(x2))``, without overflow on the way."""
    return _floating(call, x1, x2)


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
    return _arithmetic(call, x1, x2)


@op
def minimum(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The lesser of each pair, or NaN if it holds one."""
    return _arithmetic(call, x1, x2)


@op
def multiply(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 * x2``."""
    return _arithmetic(call, x1, x2)


@op
def nextafter(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The float next to `x1` in the direction of `x2`."""
    return _floating(call, x1, x2)


@op
def not_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 != x2``."""
    return _compare(call, x1, x2)


@op
def pow(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 ** x2``.

    Examples
    --------
    >>> xops.numpy.pow([2, 3], 2)
    array([4, 9])
    """
    return _arithmetic(call, x1, x2)


@op
def remainder(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """What `floor_divide` leaves over, with the sign of `x2`.

    Examples
    --------
    >>> xops.numpy.remainder([7, -7], 3)
    array([1, 2])
    """
    return _arithmetic(call, x1, x2)


@op
def subtract(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """``x1 - x2``."""
    return _arithmetic(call, x1, x2)
