"""The slices that a reduction spans: their sizes, their weights and the shape of its result."""

import math

from .. import _primitives as prims
from .._args import check_kind, equally_long
from .._backends import Backend
from .._call import Call
from .._primitives.mapping import Reduction
from .._primitives.moments import count_true
from .._shapes import (
    could_be_equal,
    has_empty_slices,
    is_array,
    slice_length,
    with_axes_kept,
)
from .._types import Array, DType


def slice_size(backend: Backend, x: Array, axes: tuple[int, ...]) -> int | Array:
    """The number of elements in a slice: an int or, where that is unknown, a count for each."""
    if (length := slice_length(x, axes)) is not None:
        return length
    return count_true(backend, backend.xp.ones_like(x, dtype=backend.xp.bool), axes)


def check_not_empty(call: Call, x: Array, axes: tuple[int, ...]) -> None:
    if has_empty_slices(x, axes):
        raise call.value_error(f"a must not be empty along axes {axes}, got shape {tuple(x.shape)}")


def reduced_shape(x: Array, axes: tuple[int, ...], keepdims: bool) -> tuple[int, ...]:
    if keepdims:
        return tuple([1 if axis in axes else length for axis, length in enumerate(x.shape)])
    return tuple([length for axis, length in enumerate(x.shape) if axis not in axes])


def sum_in(
    backend: Backend, x: Array, dtype: DType, axes: tuple[int, ...], keepdims: bool
) -> Array:
    """Sum in `dtype`, casting piece by piece so that `x` is never copied whole."""

    def total(x: Array) -> Array:
        return backend.xp.sum(backend.cast(x, dtype), axis=axes, keepdims=keepdims)

    if x.dtype == dtype:
        return total(x)
    return prims.reduce_pieces(backend, total, [x], Reduction(axes, keepdims))


def divisor(
    backend: Backend, x: Array, axes: tuple[int, ...], keepdims: bool, dtype: DType
) -> Array:
    """`slice_size` as an array that broadcasts against the reduction's result."""
    size = slice_size(backend, x, axes)
    if not is_array(size):
        return backend.scalar(size, dtype, backend.device(x))
    return backend.cast(with_axes_kept(size, axes, x.ndim) if keepdims else size, dtype)


def mean_of(
    backend: Backend, x: Array, dtype: DType, axes: tuple[int, ...], keepdims: bool
) -> Array:
    """The means, in a floating dtype. Empty slices give NaN, with no warning."""
    if has_empty_slices(x, axes):
        return sum_in(backend, x, dtype, axes, keepdims) * math.nan
    if x.dtype == dtype:
        return backend.xp.mean(x, axis=axes, keepdims=keepdims)
    return sum_in(backend, x, dtype, axes, keepdims) / divisor(backend, x, axes, keepdims, dtype)


def nans(backend: Backend, shape: tuple[int, ...], dtype: DType, like: Array) -> Array:
    return backend.xp.full(shape, math.nan, dtype=dtype, device=backend.device(like))


def as_weights(call: Call, name: str, backend: Backend, weights: Array) -> Array:
    """Check that the weights are real and not negative, and return them."""
    if check_kind(call, name, backend, weights, "biuf").kind in "bu":
        return weights
    problem = f"{name} must not be negative"
    return backend.require(weights, ~(weights < 0), lambda: call.value_error(problem))


def aligned_weights(
    call: Call, backend: Backend, x: Array, weights: Array, axes: tuple[int, ...]
) -> tuple[Array, Array]:
    """`x`, and the weights rearranged to broadcast against it.

    The weights must have the shape of `x`, or its lengths along `axes`.
    """
    every = tuple(range(x.ndim))
    is_whole = could_be_equal(weights.shape, x.shape)
    shapes = tuple(x.shape), tuple(weights.shape)

    def error() -> Exception:
        return call.value_error(
            f"weights must have the shape of a, {shapes[0]}, or its lengths along axes {axes}; "
            f"got shape {shapes[1]}"
        )

    x, weights = equally_long(
        backend, error, (x, every if is_whole else axes), (weights, range(weights.ndim))
    )
    if is_whole:
        return x, weights
    weights = backend.xp.permute_dims(weights, tuple([axes.index(axis) for axis in sorted(axes)]))
    return x, with_axes_kept(weights, tuple([axis for axis in every if axis not in axes]), x.ndim)
