"""Convolution."""

from typing import Literal, TypeAlias

from .._types import Array
from .backend import Backend, primitive
from .tuning import limits
from .views import window_view

Mode: TypeAlias = Literal["full", "same", "valid"]


@primitive
def convolution(backend: Backend, x: Array, taps: Array, mode: Mode) -> Array:
    """Convolve 1-d arrays of one numeric dtype, of which `taps` is the shorter but not empty.

    Every sum is taken directly, a tile of products at a time. A Fourier transform or a banded
    matrix would need fewer steps, but would spread one NaN or one huge value over its neighbours.
    """
    xp = backend.xp
    length = taps.shape[0]
    before, after = padding(length, mode)
    count = before + x.shape[0] + after - length + 1
    taps = xp.flip(taps)
    padded = _padded(backend, x, before, after)
    # The padding must add nothing, even beside an infinite tap.
    is_padding = None
    if before and backend.traits[x.dtype].is_inexact:
        is_padding = ~_padded(backend, xp.ones_like(x, dtype=xp.bool), before, after)

    def tile(first_sum: int, sums: int, first_tap: int, tap_count: int) -> Array:
        """What a run of taps adds to a run of sums."""
        reach = slice(first_sum + first_tap, first_sum + first_tap + sums + tap_count - 1)
        factors = taps[first_tap : first_tap + tap_count, None]
        products = xp.multiply(window_view(backend, padded[reach], sums, 0), factors)
        if is_padding is not None:
            products = xp.where(window_view(backend, is_padding[reach], sums, 0), 0.0, products)
        return products[0, :] if tap_count == 1 else xp.sum(products, axis=0, dtype=x.dtype)

    step = max(limits.temporary // max(count, length), 1)
    if count < length:
        firsts = range(0, count, step)
        return xp.concat([tile(first, min(step, count - first), 0, length) for first in firsts])
    total = tile(0, count, 0, min(step, length))
    for first in range(step, length, step):
        total = xp.add(total, tile(0, count, first, min(step, length - first)))
    return total


def padding(tap_count: int, mode: Mode) -> tuple[int, int]:
    """How far the taps reach before the start and past the end."""
    if mode == "same":
        return tap_count // 2, (tap_count - 1) // 2
    return (tap_count - 1, tap_count - 1) if mode == "full" else (0, 0)


def _padded(backend: Backend, x: Array, before: int, after: int) -> Array:
    zeros = backend.xp.zeros(before, dtype=x.dtype, device=backend.device(x))
    return backend.xp.concat([zeros, x, zeros[:after]]) if before else x
