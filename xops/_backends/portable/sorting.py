"""The standard's sorting and searching, as primitives so that backends can give them kernels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["argsort", "searchsorted", "sort"]


def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    return backend.xp.sort(x, axis=axis, descending=descending, stable=stable)


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    return backend.xp.argsort(x, axis=axis, descending=descending, stable=stable)


def searchsorted(
    backend: Backend, ordered: Array, values: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """Where `values` would go in the sorted 1-d array `ordered`, which has their dtype."""
    return backend.xp.searchsorted(ordered, values, side=side)
