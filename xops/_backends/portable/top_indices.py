from __future__ import annotations

from typing import TYPE_CHECKING

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["top_indices"]


def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    """Where the `k` best elements lie along the last axis: best first, then lowest index first.

    `x` is real or bool, and at least `k` long. NaN is the greatest value.
    """
    order = backend.argsort(x, x.ndim - 1, descending=largest)
    return backend.xp.asarray(order[..., :k], copy=True)  # a view would keep all of it alive
