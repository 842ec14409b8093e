"""The standard's sorting and searching, as primitives so that backends can give them kernels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ..._types import Array
from .ordering import real_keys

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["argsort", "searchsorted", "sort"]


def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    """NaN is the greatest value. Bools and complex numbers are ordered as in NumPy."""
    kind = backend.traits[x.dtype].kind
    # Some libraries sort descending by reversing, which also reverses the two zeros.
    if kind in "bc" or (kind == "f" and descending and stable):
        order = backend.argsort(x, axis, descending=descending, stable=stable)
        return backend.xp.take_along_axis(x, order, axis=axis)
    return backend.xp.sort(x, axis=axis, descending=descending, stable=stable)


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if backend.traits[x.dtype].kind in "bc":
        return backend.lexical_order(real_keys(backend, x), axis, descending=descending)
    return backend.xp.argsort(x, axis=axis, descending=descending, stable=stable)


def searchsorted(
    backend: Backend, ordered: Array, values: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """Where `values` would go in the sorted 1-d array `ordered`, which has their dtype."""
    found = backend.xp.searchsorted(ordered, values, side=side)
    return backend.cast(found, backend.default_dtype("indexing", backend.device(ordered)))
