"""Elementwise functions of two arrays, which broadcast and promote.

A Python scalar is weak: it can raise the kind of the result, but not its width.
"""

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
    """Compute `x + value` for integers that the widest available float cannot hold exactly.

    The whole part of `value` is added in integer arithmetic, before anything is rounded.
    """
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
    """Add `x1` and `x2` elementwise.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits. It also keeps an infinity in one
    part of a complex number from turning the other part into NaN.
    """
    return _arithmetic(call, x1, x2)


@op
def atan2(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute the angle of each point ``(x2, x1)``, in radians from -pi to pi.

    This is the inverse tangent of ``x1 / x2``, in the quadrant that the two signs give.

    Notes
    -----
    On PyTorch and JAX, xops makes the gradient 0 at the origin, and keeps it accurate for very
    large and very small operands.

    Examples
    --------
    >>> xops.numpy.atan2([0.0], [1.0])
    array([0.])
    """
    return _floating(call, x1, x2)


@op
def bitwise_and(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``x1 & x2`` elementwise, for integers or bools."""
    return _apply(call, x1, x2)


@op
def bitwise_left_shift(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Shift the bits of each integer in `x1` left by `x2` places.

    Notes
    -----
    On PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits.

    Examples
    --------
    >>> xops.numpy.bitwise_left_shift([1, 3], 2)
    array([ 4, 12])
    """
    return _apply(call, x1, x2)


@op
def bitwise_or(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``x1 | x2`` elementwise, for integers or bools."""
    return _apply(call, x1, x2)


@op
def bitwise_right_shift(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Shift the bits of each integer in `x1` right by `x2` places.

    A signed integer keeps its sign.

    Notes
    -----
    On PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits.

    Examples
    --------
    >>> xops.numpy.bitwise_right_shift([4, 13], 2)
    array([1, 3])
    """
    return _apply(call, x1, x2)


@op
def bitwise_xor(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``x1 ^ x2`` elementwise, for integers or bools."""
    return _apply(call, x1, x2)


@op
def copysign(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Combine the magnitude of `x1` with the sign bit of `x2`, elementwise.

    Notes
    -----
    On JAX, xops makes the gradient 0 where `x1` is 0, as it is on PyTorch.
    """
    return _floating(call, x1, x2)


@op
def divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Divide `x1` by `x2` elementwise, giving a floating dtype.

    Notes
    -----
    Complex division does not overflow in its intermediate steps. On JAX and under `torch.compile`,
    xops makes sure of a true division, where the compiler would multiply by a reciprocal and so
    round twice.

    Examples
    --------
    >>> xops.numpy.divide([1.0, 3.0], 2)
    array([0.5, 1.5])
    """
    return _floating(call, x1, x2)


@op
def equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` equals `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype.
    """
    return _compare(call, x1, x2)


@op
def floor_divide(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Divide `x1` by `x2` elementwise and round down, keeping the operands' dtype.

    Notes
    -----
    With an infinite operand, the result is ``floor(x1 / x2)``, as the standard says; the backends'
    own functions follow Python there. On PyTorch, xops adds bools and the unsigned dtypes wider
    than 8 bits. Integer division by zero gives 0 and a warning on NumPy, and raises on PyTorch's
    CPU.
    """
    return _arithmetic(call, x1, x2)


@op
def greater(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` is greater than `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype. On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _compare(call, x1, x2)


@op
def greater_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` is greater than or equal to `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype. On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _compare(call, x1, x2)


@op
def hypot(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``sqrt(x1**2 + x2**2)`` elementwise, with no overflow in the squares.

    Notes
    -----
    On PyTorch, xops adds integers. On PyTorch and JAX, it makes the gradient 0 at the origin, and
    keeps it accurate for very large and very small operands.
    """
    return _floating(call, x1, x2)


@op
def less(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` is less than `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype. On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _compare(call, x1, x2)


@op
def less_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` is less than or equal to `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype. On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _compare(call, x1, x2)


@op
def logaddexp(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute ``log(exp(x1) + exp(x2))`` elementwise, with no overflow in the exponentials.

    Notes
    -----
    On PyTorch, xops adds integers. On PyTorch and JAX, it keeps the gradient finite at infinities:
    two equal infinities get half of it each.
    """
    return _floating(call, x1, x2)


@op
def logical_and(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether both `x1` and `x2` are true, or nonzero.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _apply(call, x1, x2)


@op
def logical_or(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether at least one of `x1` and `x2` is true, or nonzero.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _apply(call, x1, x2)


@op
def logical_xor(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether exactly one of `x1` and `x2` is true, or nonzero.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _apply(call, x1, x2)


@op
def maximum(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the greater of `x1` and `x2` elementwise, or NaN where either is NaN.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _arithmetic(call, x1, x2)


@op
def minimum(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the lesser of `x1` and `x2` elementwise, or NaN where either is NaN.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    return _arithmetic(call, x1, x2)


@op
def multiply(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Multiply `x1` by `x2` elementwise."""
    return _arithmetic(call, x1, x2)


@op
def nextafter(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the float that follows each element of `x1` in the direction of `x2`.

    Notes
    -----
    On PyTorch, xops adds integers. On PyTorch and JAX, the gradient is 1 for `x1` and 0 for `x2`,
    also in versions that define none.
    """
    return _floating(call, x1, x2)


@op
def not_equal(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Test elementwise whether `x1` differs from `x2`.

    Notes
    -----
    The comparison is exact: an integer is never rounded to a float, and a Python int need not fit
    the other operand's dtype.
    """
    return _compare(call, x1, x2)


@op
def pow(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Raise `x1` to the power `x2` elementwise.

    Notes
    -----
    An exponent of 0.5 gives the standard's results at -0.0 and -inf, where the backends take a
    square root. On PyTorch and JAX, xops repairs a complex base of 0, so that ``0 ** 0`` is 1. On
    PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits. On JAX, it repairs integer
    exponents of 64 and more.

    Examples
    --------
    >>> xops.numpy.pow([2, 3], 2)
    array([4, 9])
    """
    return _arithmetic(call, x1, x2)


@op
def remainder(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute the remainder of dividing `x1` by `x2` elementwise, with the sign of `x2`.

    This is the modulo operation that matches `floor_divide`.

    Notes
    -----
    On PyTorch and JAX, xops gives a zero result the sign of `x2` too. On PyTorch, it avoids a NaN
    where the quotient overflows, and adds bools and the unsigned dtypes wider than 8 bits.

    Examples
    --------
    >>> xops.numpy.remainder([7, -7], 3)
    array([1, 2])
    """
    return _arithmetic(call, x1, x2)


@op
def subtract(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Subtract `x2` from `x1` elementwise.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits. It also keeps an infinity in one
    part of a complex number from turning the other part into NaN.
    """
    return _arithmetic(call, x1, x2)
