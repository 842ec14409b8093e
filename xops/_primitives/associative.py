"""Running totals under any associative function, in linear work and logarithmic depth."""

from collections.abc import Callable, Sequence

from .._shapes import along
from .._types import Array, Namespace

Combine = Callable[[Sequence[Array], Sequence[Array]], Sequence[Array]]


def scan(
    xp: Namespace,
    combine: Combine,
    parts: Sequence[Array],
    axis: int,
    extend: Combine | None = None,
) -> Sequence[Array]:
    """Accumulate `combine(earlier, later)` along an axis, over items made of several arrays.

    Neighbours are combined in pairs, and the pairs scanned, which gives every odd position.
    One more step gives the even ones. Where only the first few parts of the totals are wanted,
    `extend(total, item)` takes that step for those alone.
    """
    length = parts[0].shape[axis]
    if length < 2:
        return parts

    def cut(arrays: Sequence[Array], start: int, stop: int, step: int = 1) -> list[Array]:
        return [x[along(axis, slice(start, stop, step))] for x in arrays]

    pairs = combine(cut(parts, 0, length - 1, 2), cut(parts, 1, length, 2))
    odd = scan(xp, combine, pairs, axis, extend)
    followed = (length - 1) // 2
    before_even = cut(odd, 0, followed)
    even = (extend or combine)(before_even, cut(parts, 2, length, 2))
    middle = [_interleaved(xp, a, b, axis) for a, b in zip(before_even, even, strict=False)]
    pieces = zip(cut(parts, 0, 1), middle, cut(odd, followed, length // 2), strict=False)
    return [xp.concat(piece, axis=axis) for piece in pieces]


def _interleaved(xp: Namespace, first: Array, second: Array, axis: int) -> Array:
    shape = (*first.shape[:axis], 2 * first.shape[axis], *first.shape[axis + 1 :])
    return xp.reshape(xp.stack([first, second], axis=axis + 1), shape)
