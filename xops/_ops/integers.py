"""Divisors and bits."""

from typing import Literal

from .. import _primitives as prims
from .._args import (
    as_array,
    as_axis,
    as_choice,
    as_integer,
    check_allocatable,
    check_kind,
    check_known_sizes,
)
from .._backends import Backend
from .._call import Call, op
from .._types import Array, ArrayLike
from ._ufuncs import operands

__all__ = ["bitwise_count", "gcd", "lcm", "packbits", "unpackbits"]


@op
def gcd(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the greatest common divisor of integers, ignoring their signs.

    Examples
    --------
    >>> xops.gcd([12, -9, 0], 6)
    array([6, 3, 6])
    """
    backend, (x1, x2) = operands(call, "iu", floating=False, x1=x1, x2=x2)
    return prims.gcd(backend, x1, x2)


@op
def lcm(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the least common multiple of integers, ignoring their signs. Too large a one wraps.

    Examples
    --------
    >>> xops.lcm([4, -9, 0], 6)
    array([12, 18,  0])
    """
    backend, (x1, x2) = operands(call, "iu", floating=False, x1=x1, x2=x2)
    xp, divisor = backend.xp, prims.gcd(backend, x1, x2)
    with backend.quiet():
        factor = xp.floor_divide(x1, xp.where(xp.equal(divisor, 0), 1, divisor))
        return xp.multiply(xp.abs(factor), xp.abs(x2))


@op
def bitwise_count(call: Call, x: ArrayLike, /) -> Array:
    """Count the 1 bits in the absolute value of each integer, as uint8.

    Examples
    --------
    >>> xops.bitwise_count([0, 7, -7, 256])
    array([0, 3, 3, 1], dtype=uint8)
    """
    backend, x = as_array(call, "x", x)
    check_kind(call, "x", backend, x, "biu")
    return prims.bitwise_count(backend, x)


@op
def packbits(
    call: Call, a: ArrayLike, /, axis: int | None = None, bitorder: Literal["big", "little"] = "big"
) -> Array:
    """Pack each run of eight bools or integers into a uint8, with a 1 bit for each non-zero.

    The axis, by default that of the flattened array, is padded with zeros to whole bytes.
    `bitorder` "big" puts the first element in the highest bit.

    Examples
    --------
    >>> xops.packbits([[1, 0, 1], [0, 0, 1]], axis=1, bitorder="little")
    array([[5],
           [4]], dtype=uint8)
    """
    backend, a, axis = _bit_arguments(call, a, axis, bitorder)
    check_kind(call, "a", backend, a, "biu")
    check_known_sizes(call, a.shape[axis])
    return prims.packbits(backend, a, axis, bitorder)


@op
def unpackbits(
    call: Call,
    a: ArrayLike,
    /,
    axis: int | None = None,
    count: int | None = None,
    bitorder: Literal["big", "little"] = "big",
) -> Array:
    """Spread each uint8 into eight, each 0 or 1, along an axis or the flattened array.

    `count` is the number of bits to give, padded with zeros if need be, or if negative the number
    to leave off the end. `bitorder` "big" puts the highest bit first.

    Examples
    --------
    >>> xops.unpackbits(np.uint8([5]), count=4, bitorder="little")
    array([1, 0, 1, 0], dtype=uint8)
    """
    backend, a, axis = _bit_arguments(call, a, axis, bitorder)
    xp = backend.xp
    if a.dtype != xp.uint8:
        raise call.type_error(f"the dtype of a must be uint8, got {backend.traits[a.dtype].name}")
    available = 8 * a.shape[axis]
    count = available if count is None else as_integer(call, "count", count)
    if count < -available:
        raise call.value_error(
            f"count is {count}, but there are only {available} bits to leave off"
        )
    count = count + available if count < 0 else count
    check_allocatable(call, "count", (*a.shape[:axis], count, *a.shape[axis + 1 :]))
    return prims.unpackbits(backend, a, axis, count, bitorder)


def _bit_arguments(
    call: Call, a: ArrayLike, axis: int | None, bitorder: str
) -> tuple[Backend, Array, int]:
    backend, a = as_array(call, "a", a)
    as_choice(call, "bitorder", bitorder, ("big", "little"))
    if axis is None or a.ndim == 0:
        a = backend.xp.reshape(a, (-1,))
    return backend, a, 0 if axis is None else as_axis(call, axis, a.ndim)
