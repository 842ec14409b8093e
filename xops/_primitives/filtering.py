"""Convolution."""

from typing import Any, Literal, TypeAlias

from .._types import Array
from .backend import Backend
from .gradients import conjugate
from .images import lagged_products, with_zeros
from .primitive import Outline, primitive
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
    padded = with_zeros(backend, x, 0, before, after)
    # The padding must add nothing, even beside an infinite tap.
    is_padding = None
    if before and backend.traits[x.dtype].is_inexact:
        is_padding = ~with_zeros(backend, xp.ones_like(x, dtype=xp.bool), 0, before, after)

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


@convolution.vjp
def _(backend: Backend, g: Array, _: None, x: Array, taps: Array, mode: Mode) -> Any:
    xp, (before, after) = backend.xp, padding(taps.shape[0], mode)

    def of_signal() -> Array:
        pair = [g, xp.flip(conjugate(backend, taps))]
        longer, shorter = pair if g.shape[0] >= taps.shape[0] else pair[::-1]
        return convolution(backend, longer, shorter, "full")[before : before + x.shape[0]]

    def of_taps() -> Array:
        padded = with_zeros(backend, conjugate(backend, x), 0, before, after)
        if g.shape[0] < taps.shape[0]:
            return xp.flip(convolution(backend, padded, xp.flip(g), "valid"))
        return xp.flip(lagged_products(backend, padded, g))

    return of_signal, of_taps


@convolution.shape
def _(backend: Backend, x: Array, taps: Array, mode: Mode) -> Outline:
    if x.shape[0] is None or taps.shape[0] is None:  # either may be the shorter
        return Outline((None,), x.dtype)
    return Outline((x.shape[0] + sum(padding(taps.shape[0], mode)) - taps.shape[0] + 1,), x.dtype)


def padding(tap_count: int, mode: Mode) -> tuple[int, int]:
    """How far the taps reach before the start and past the end."""
    if mode == "same":
        return tap_count // 2, (tap_count - 1) // 2
    return (tap_count - 1, tap_count - 1) if mode == "full" else (0, 0)
