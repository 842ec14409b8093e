"""Random numbers from Philox4x32-10, by Salmon, Moraes, Dror and Shaw (2011).

It turns a key and a counter into a block of four words. The counter's first two words number the
block, and its third names a stream. Words are held in signed integers, which every device has.
"""

import math
from typing import NamedTuple

from .._types import Array, DType, Shape
from .backend import Backend
from .mapping import map_elements
from .precision import widest
from .primitive import primitive

_MULTIPLIERS = (0xD2511F53 - 2**32, 0xCD9E8D57 - 2**32)
_KEY_STEPS = (0x9E3779B9 - 2**32, 0xBB67AE85 - 2**32)
_ROUNDS = 10


class Draw(NamedTuple):
    kind: str
    """Four "words" come from each block, or two "uniform", "exponential" or "normal" numbers."""
    stream: int = 0
    start: int = 0
    """How many numbers to skip at the start of the stream."""

    @property
    def share(self) -> int:
        """How many come from each block."""
        return 4 if self.kind == "words" else 2


@primitive
def draws(backend: Backend, key: Array, draw: Draw, shape: Shape, dtype: DType) -> Array:
    """Fill an array with random numbers, in C order.

    Words are int32, and the other kinds float32 or float64. The key is two int32.
    """
    xp, size, (first, skipped) = backend.xp, math.prod(shape), divmod(draw.start, draw.share)
    blocks = xp.arange(-(-(skipped + size) // draw.share), device=backend.device(key))
    parts = block_of(backend, blocks, key[:1], key[1:], first, draw.stream, draw.kind, dtype)
    flat = xp.reshape(xp.stack(parts, axis=1), (-1,))
    return xp.reshape(flat[skipped : skipped + size], shape)


def block_of(
    backend: Backend,
    position: Array,
    key0: Array,
    key1: Array,
    first: Array | int,
    stream: Array | int,
    kind: str,
    dtype: DType,
) -> list[Array]:
    """The numbers that come from block `first + position`."""
    xp, number = backend.xp, position + first
    low, high = backend.cast(number, xp.int32), backend.cast(number >> 16 >> 16, xp.int32)
    zero = xp.zeros_like(low)
    words = philox(backend, [key0, key1], [low, high, backend.cast(zero + stream, xp.int32), zero])
    if kind == "words":
        return words
    return [backend.cast(x, dtype) for x in _reals(backend, kind, words, dtype)]


def one_draw(
    backend: Backend,
    position: Array,
    key0: Array,
    key1: Array,
    kind: str,
    stream: Array | int,
    start: Array | int,
    dtype: DType,
) -> Array:
    """The element of `draws` at a flat position, as a formula to compile."""
    number, shift = position + start, Draw(kind).share // 2
    chosen, *others = block_of(backend, number >> shift, key0, key1, 0, stream, kind, dtype)
    for place, other in enumerate(others, 1):
        chosen = backend.xp.where(number & len(others) == place, other, chosen)
    return chosen


@primitive
def draws_between(backend: Backend, key: Array, first: Array, last: Array, shape: Shape) -> Array:
    """Random integers from `first` to `last`, inclusive.

    Each is a 128-bit fraction times the count of values, which is uniform to one part in 2**64. The
    result is in the widest signed dtype, in which unsigned values wrap around.
    """
    signed = backend.dtype("int64", backend.device(key))
    words = draws(backend, key, Draw("words"), (*shape, 4), backend.xp.int32)
    operands = [backend.cast(x, signed) for x in (first, last)] + [words[..., n] for n in range(4)]
    with backend.quiet():
        return map_elements(backend, lambda *xs: _scaled(backend, *xs), *operands)


def one_between(
    backend: Backend, position: Array, key0: Array, key1: Array, first: Array, last: Array
) -> Array:
    """The element of `draws_between` at a flat position, as a formula to compile."""
    words = block_of(backend, position, key0, key1, 0, 0, "words", backend.xp.int32)
    return _scaled(backend, *[backend.cast(x, backend.xp.int64) for x in (first, last)], *words)


def _scaled(backend: Backend, first: Array, last: Array, *limbs: Array) -> Array:
    signed, bits = first.dtype, backend.traits[first.dtype].bits
    if bits == 64:
        wide = [backend.cast(limb, signed) for limb in limbs]
        limbs = tuple([wide[n] << 32 | wide[n + 1] & 0xFFFFFFFF for n in (0, 2)])
    count = last - first + 1
    carry, sign = high_product(backend, limbs[-1], count, bits), -(1 << (bits - 1))
    for limb in limbs[-2::-1]:
        wraps = (limb * count + carry) ^ sign < carry ^ sign
        carry = high_product(backend, limb, count, bits) + backend.cast(wraps, signed)
    return first + backend.xp.where(count == 0, limbs[0], carry)


def philox(backend: Backend, keys: list[Array], words: list[Array]) -> list[Array]:
    for _ in range(_ROUNDS):
        a, b, c, d = words
        words = [
            high_product(backend, c, _MULTIPLIERS[1], 32) ^ b ^ keys[0],
            c * _MULTIPLIERS[1],
            high_product(backend, a, _MULTIPLIERS[0], 32) ^ d ^ keys[1],
            a * _MULTIPLIERS[0],
        ]
        keys = [own + step for own, step in zip(keys, _KEY_STEPS, strict=True)]
    return words


def top_bits(x: Array, count: int, bits: int = 32) -> Array:
    return (x >> (bits - count)) & ((1 << count) - 1)


@primitive
def high_product(backend: Backend, x: Array, y: Array | int, bits: int) -> Array:
    """The upper word of the product of two signed words, which stand for unsigned ones."""
    half = bits // 2
    mask = (1 << half) - 1
    x_low, x_high = x & mask, top_bits(x, half, bits)
    y_low, y_high = y & mask, top_bits(y, half, bits)
    middle = x_high * y_low + top_bits(x_low * y_low, half, bits)
    other = x_low * y_high + (middle & mask)
    return x_high * y_high + top_bits(middle, half, bits) + top_bits(other, half, bits)


def _reals(backend: Backend, kind: str, words: list[Array], dtype: DType) -> list[Array]:
    xp, units = backend.xp, []
    for high, low in (words[:2], words[2:]):
        unit = widest(backend, top_bits(high, 24)) * 2.0**-24
        # A float32 uniform keeps only the top 24 bits, since rounding the rest might give 1.
        if kind != "uniform" or dtype != xp.float32:
            unit = unit + widest(backend, (high & 0xFF) << 21 | top_bits(low, 21)) * 2.0**-53
        units.append(unit)
    if kind == "uniform":
        return units
    if kind == "exponential":
        return [0.0 - xp.log(unit + 2.0**-53) for unit in units]
    radius, angle = xp.sqrt(-2 * xp.log(units[0] + 2.0**-53)), math.tau * units[1]
    return [radius * xp.cos(angle), radius * xp.sin(angle)]
