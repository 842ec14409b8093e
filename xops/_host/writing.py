"""Results written into one array, where the portable forms would copy several times."""

from collections.abc import Sequence

from .._primitives.backend import Backend
from .._primitives.writing import Borders, Widths
from .._shapes import along
from .._types import Array, Shape


def surround(backend: Backend, x: Array, widths: Widths, borders: Borders, *read: Array) -> Array:
    """Pad `x` one axis at a time, computing each axis's borders from the part already filled."""
    shape = [length + sum(pair) for length, pair in zip(x.shape, widths, strict=True)]
    out = backend.xp.empty(shape, dtype=x.dtype, device=x.device)
    inner = [slice(pair[0], pair[0] + n) for n, pair in zip(x.shape, widths, strict=True)]
    out[tuple(inner)] = x
    for axis, pair in enumerate(widths):
        if sum(pair):
            filled = out[(*(slice(None),) * (axis + 1), *inner[axis + 1 :])]
            before, after = borders(filled[along(axis, inner[axis])], axis)
            filled[along(axis, slice(inner[axis].start))] = before
            filled[along(axis, slice(inner[axis].stop, None))] = after
    return out


def block_diagonal(backend: Backend, blocks: Sequence[Array], shape: Shape) -> Array:
    out, top, left = backend.xp.zeros(shape, dtype=blocks[0].dtype, device=blocks[0].device), 0, 0
    for x in blocks:
        out[..., top : top + x.shape[-2], left : left + x.shape[-1]] = x
        top, left = top + x.shape[-2], left + x.shape[-1]
    return out
