"""Sorting and searching. NaN is the greatest value."""

from collections.abc import Sequence
from typing import Literal

from .._types import Array
from .backend import Backend
from .precision import index_dtype
from .primitive import Outline, primitive


@primitive
def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    """Bools and complex numbers are ordered as in NumPy."""
    kind = backend.traits[x.dtype].kind
    # Some libraries sort descending by reversing, which also reverses the two zeros.
    if kind in "bc" or (kind == "f" and descending and stable):
        order = argsort(backend, x, axis, descending=descending, stable=stable)
        return backend.xp.take_along_axis(x, order, axis=axis)
    return backend.xp.sort(x, axis=axis, descending=descending, stable=stable)


@primitive
def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if backend.traits[x.dtype].kind in "bc":
        return lexical_order(backend, real_keys(backend, x), axis, descending=descending)
    return backend.xp.argsort(x, axis=axis, descending=descending, stable=stable)


@primitive
def searchsorted(
    backend: Backend, ordered: Array, values: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """Where `values` would go in the sorted 1-d array `ordered`, which has their dtype."""
    found = backend.xp.searchsorted(ordered, values, side=side)
    return backend.cast(found, backend.default_dtype("indexing", backend.device(ordered)))


@primitive
def search_rows(
    backend: Backend, ordered: Array, values: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """`searchsorted` for each row of two real stacks of one shape, by bisection."""
    xp, length = backend.xp, ordered.shape[-1]
    found = xp.zeros_like(values, dtype=backend.default_dtype("indexing", backend.device(values)))
    for bit in reversed(range(length.bit_length())):
        trial = found + (1 << bit)
        entries = xp.take_along_axis(ordered, xp.clip(trial, max=length) - 1, axis=-1)
        if side == "left":
            is_before = xp.less(entries, values) | (xp.isnan(values) & ~xp.isnan(entries))
        else:
            is_before = xp.less_equal(entries, values) | xp.isnan(values)
        found = xp.where(is_before & (trial <= length), trial, found)
    return found


def real_keys(backend: Backend, x: Array) -> list[Array]:
    """Arrays of real numbers that together order as `x` does, the most significant first."""
    xp = backend.xp
    kind = backend.traits[x.dtype].kind
    if kind == "c":
        real = xp.real(x)
        return [backend.cast(xp.isnan(x), real.dtype), real, xp.imag(x)]
    return [backend.cast(x, xp.int8) if kind == "b" else x]


@primitive
def lexical_order(
    backend: Backend, keys: Sequence[Array], axis: int, *, descending: bool = False
) -> Array:
    """The stable order along an axis by several keys, the most significant first."""
    xp = backend.xp
    order = argsort(backend, keys[-1], axis, descending=descending)
    for key in reversed(keys[:-1]):
        key = xp.take_along_axis(key, order, axis=axis)
        refinement = argsort(backend, key, axis, descending=descending)
        order = xp.take_along_axis(order, refinement, axis=axis)
    return order


@primitive
def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    """Where the `k` best elements lie along the last axis: best first, then lowest index first.

    `x` is real or bool, and at least `k` long.
    """
    order = argsort(backend, x, x.ndim - 1, descending=largest)
    return backend.xp.asarray(order[..., :k], copy=True)  # a view would keep all of it alive


@top_indices.shape
def _(backend: Backend, x: Array, k: int, largest: bool) -> Outline:
    return Outline((*x.shape[:-1], k), index_dtype(backend, x))


@primitive
def partition(backend: Backend, x: Array, ranks: Sequence[int], axis: int) -> Array:
    """`x` with these ascending ranks in place, and nothing greater before any of them."""
    return sort(backend, x, axis, stable=False)


@primitive
def argpartition(backend: Backend, x: Array, ranks: Sequence[int], axis: int) -> Array:
    return argsort(backend, x, axis, stable=False)
