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
    """Find the greatest common divisor of each pair of integers.

    Parameters
    ----------
    x1, x2 : array_like
        Integers, which broadcast together. Their signs are ignored.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. Two zeros give 0.

    Raises
    ------
    TypeError
        If the inputs do not promote to an integer dtype, as with floats, or uint64 beside int64.
    ValueError
        If the shapes do not broadcast, or a Python int does not fit the dtype.

    See Also
    --------
    xops.lcm : Finds the least common multiple.

    Examples
    --------
    >>> xops.gcd([12, -9, 0], 6)
    array([6, 3, 6])
    """
    backend, (x1, x2) = operands(call, "iu", floating=False, x1=x1, x2=x2)
    return prims.gcd(backend, x1, x2)


@op
def lcm(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the least common multiple of each pair of integers.

    Parameters
    ----------
    x1, x2 : array_like
        Integers, which broadcast together. Their signs are ignored.

    Returns
    -------
    array
        The broadcast shape, in the promoted dtype. A result that is too large wraps round.

    Raises
    ------
    TypeError
        If the inputs do not promote to an integer dtype, as with floats, or uint64 beside int64.
    ValueError
        If the shapes do not broadcast, or a Python int does not fit the dtype.

    See Also
    --------
    xops.gcd : Finds the greatest common divisor.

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
    """Count the 1 bits in the absolute value of each integer (the popcount).

    Parameters
    ----------
    x : array_like
        Integers or bools.

    Returns
    -------
    array
        The shape of `x`, in uint8.

    Raises
    ------
    TypeError
        If `x` holds neither integers nor bools.

    See Also
    --------
    xops.unpackbits : Gives the bits themselves.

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
    """Pack each group of eight bools or integers into the bits of one byte.

    Parameters
    ----------
    a : array_like
        Bools or integers. Each non-zero element becomes a 1 bit.
    axis : int, optional
        The axis to pack, which is first padded with zeros to whole bytes. By default, `a` is
        flattened.
    bitorder : {"big", "little"}, default "big"
        Whether the first element of a group goes to the highest bit ("big") or the lowest.

    Returns
    -------
    array
        Bytes as uint8. The packed axis has an eighth of its length, rounded up.

    Raises
    ------
    TypeError
        If `a` holds neither integers nor bools.
    ValueError
        If `bitorder` is unknown.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.unpackbits : Does the reverse.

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
    """Unpack each byte into eight elements that are 0 or 1.

    Parameters
    ----------
    a : array_like
        Bytes, as uint8.
    axis : int, optional
        The axis to unpack. By default, `a` is flattened.
    count : int, optional
        The number of bits to give, padded with zeros if there are too few. A negative count is the
        number to leave off the end. By default, all are given.
    bitorder : {"big", "little"}, default "big"
        Whether the highest bit of a byte comes first ("big") or the lowest.

    Returns
    -------
    array
        Bits as uint8. The unpacked axis is eight times as long, unless `count` is given.

    Raises
    ------
    TypeError
        If the dtype of `a` is not uint8.
    ValueError
        If `bitorder` is unknown, or `count` would leave off more bits than there are.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.packbits : Does the reverse.
    xops.bitwise_count : Only counts the 1 bits.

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
