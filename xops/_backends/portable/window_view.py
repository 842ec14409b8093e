from __future__ import annotations

from typing import TYPE_CHECKING

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["window_view"]


def window_view(backend: Backend, x: Array, length: int, axis: int) -> Array:
    """Each run of `length` neighbours, as a new last axis. `axis` is at least that long."""
    xp, device = backend.xp, backend.device(x)
    count = x.shape[axis] - length + 1
    positions = xp.arange(count, device=device)[:, None] + xp.arange(length, device=device)
    runs = xp.take(x, xp.reshape(positions, (count * length,)), axis=axis)
    runs = xp.reshape(runs, (*x.shape[:axis], count, length, *x.shape[axis + 1 :]))
    return xp.moveaxis(runs, axis + 1, -1)
