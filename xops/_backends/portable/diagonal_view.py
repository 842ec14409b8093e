from __future__ import annotations

from typing import TYPE_CHECKING

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["diagonal_view"]


def diagonal_view(backend: Backend, x: Array, offset: int, axis1: int, axis2: int) -> Array:
    """The diagonals of two axes, as a new last axis. `offset` reaches at most to the edge."""
    xp = backend.xp
    planes = xp.moveaxis(x, (axis1, axis2), (-2, -1))
    top, left = max(-offset, 0), max(offset, 0)
    length = min(planes.shape[-2] - top, planes.shape[-1] - left)
    if length == 0:
        return xp.reshape(planes[..., :0, :0], (*planes.shape[:-2], 0))
    squares = planes[..., top : top + length, left : left + length]
    columns = xp.arange(length, device=backend.device(x))
    columns = xp.reshape(columns, (*(1,) * (x.ndim - 2), length, 1))
    return xp.take_along_axis(squares, columns, axis=-1)[..., 0]
