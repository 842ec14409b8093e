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

_BIT_VALUES = {"big": [128, 64, 32, 16, 8, 4, 2, 1], "little": [1, 2, 4, 8, 16, 32, 64, 128]}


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
    traits = check_kind(call, "x", backend, x, "biu")
    xp = backend.xp
    counts = backend.cast(x, xp.uint8) if traits.kind == "b" else xp.abs(x)
    # Neighbouring fields of 1, 2, 4, ... bits add up their counts, until one field is left.
    for step in range(traits.bits.bit_length() - 1):
        width = 1 << step
        even_fields = ((1 << traits.bits) - 1) // ((1 << width) + 1)
        odd = xp.bitwise_and(xp.bitwise_right_shift(counts, width), even_fields)
        counts = xp.add(xp.bitwise_and(counts, even_fields), odd)
    return backend.cast(counts, xp.uint8)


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
    xp = backend.xp
    bits = xp.moveaxis(backend.cast(backend.cast(a, xp.bool), xp.uint8), axis, -1)
    count = (bits.shape[-1] + 7) // 8
    octets = xp.reshape(_fitted(backend, bits, 8 * count), (*bits.shape[:-1], count, 8))
    values = backend.from_python(_BIT_VALUES[bitorder], xp.uint8, backend.device(a))
    return xp.moveaxis(xp.sum(octets * values, axis=-1, dtype=xp.uint8), -1, axis)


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
    a = xp.moveaxis(a, axis, -1)
    values = backend.from_python(_BIT_VALUES[bitorder], xp.uint8, backend.device(a))
    octets = backend.cast((a[..., None] & values) != 0, xp.uint8)
    bits = xp.reshape(octets, (*a.shape[:-1], available))
    return xp.moveaxis(_fitted(backend, bits, count), -1, axis)


def _bit_arguments(
    call: Call, a: ArrayLike, axis: int | None, bitorder: str
) -> tuple[Backend, Array, int]:
    backend, a = as_array(call, "a", a)
    as_choice(call, "bitorder", bitorder, _BIT_VALUES)
    if axis is None or a.ndim == 0:
        a = backend.xp.reshape(a, (-1,))
    return backend, a, 0 if axis is None else as_axis(call, axis, a.ndim)


def _fitted(backend: Backend, bits: Array, length: int) -> Array:
    """Cut or pad the last axis to a length."""
    missing = length - bits.shape[-1]
    if missing <= 0:
        return bits[..., :length]
    xp = backend.xp
    zeros = xp.zeros((*bits.shape[:-1], missing), dtype=bits.dtype, device=backend.device(bits))
    return xp.concat([bits, zeros], axis=-1)
