"""Counting, packing and unpacking bits."""

from .._types import Array
from .backend import Backend
from .primitive import primitive

_BIT_VALUES = {"big": [128, 64, 32, 16, 8, 4, 2, 1], "little": [1, 2, 4, 8, 16, 32, 64, 128]}


@primitive
def bitwise_count(backend: Backend, x: Array) -> Array:
    """The number of set bits in the absolute value of each bool or integer."""
    xp, traits = backend.xp, backend.traits[x.dtype]
    counts = backend.cast(x, xp.uint8) if traits.kind == "b" else xp.abs(x)
    # Neighbouring fields of 1, 2, 4, ... bits add up their counts, until one field is left.
    steps = traits.bits.bit_length() - 1
    for step in range(steps):
        width = 1 << step
        even_fields = ((1 << (1 << steps)) - 1) // ((1 << width) + 1)
        odd = xp.bitwise_and(xp.bitwise_right_shift(counts, width), even_fields)
        counts = xp.add(xp.bitwise_and(counts, even_fields), odd)
    return backend.cast(counts, xp.uint8)


@primitive
def packbits(backend: Backend, a: Array, axis: int, bitorder: str) -> Array:
    xp = backend.xp
    bits = xp.moveaxis(backend.cast(backend.cast(a, xp.bool), xp.uint8), axis, -1)
    count = (bits.shape[-1] + 7) // 8
    octets = xp.reshape(_fitted(backend, bits, 8 * count), (*bits.shape[:-1], count, 8))
    values = backend.from_python(_BIT_VALUES[bitorder], xp.uint8, backend.device(a))
    return xp.moveaxis(xp.sum(octets * values, axis=-1, dtype=xp.uint8), -1, axis)


@primitive
def unpackbits(backend: Backend, a: Array, axis: int, count: int, bitorder: str) -> Array:
    """`count` is not negative."""
    xp, available = backend.xp, 8 * a.shape[axis]
    a = xp.moveaxis(a, axis, -1)
    values = backend.from_python(_BIT_VALUES[bitorder], xp.uint8, backend.device(a))
    octets = backend.cast((a[..., None] & values) != 0, xp.uint8)
    bits = xp.reshape(octets, (*a.shape[:-1], available))
    return xp.moveaxis(_fitted(backend, bits, count), -1, axis)


def _fitted(backend: Backend, bits: Array, length: int) -> Array:
    """Cut or pad the last axis to a length."""
    missing = length - bits.shape[-1]
    if missing <= 0:
        return bits[..., :length]
    xp = backend.xp
    zeros = xp.zeros((*bits.shape[:-1], missing), dtype=bits.dtype, device=backend.device(bits))
    return xp.concat([bits, zeros], axis=-1)
