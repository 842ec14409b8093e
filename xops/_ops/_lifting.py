"""Giving arrays more axes, each of length 1."""

from .._types import Array


def with_leading_axes(x: Array, ndim: int) -> Array:
    """`x` with at least `ndim` axes."""
    return x if x.ndim >= ndim else x[(None,) * (ndim - x.ndim) + (...,)]


def with_depth(x: Array) -> Array:
    """`x` with at least three axes: shape (n,) becomes (1, n, 1), and (m, n) becomes (m, n, 1)."""
    if x.ndim >= 3:
        return x
    return x[(None,) * (2 - x.ndim) + (..., None)]
