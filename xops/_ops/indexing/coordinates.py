"""Converting between an element's indices and its row-major position."""

import math
from collections.abc import Sequence
from typing import Any

from ..._args import (
    as_array,
    as_arrays,
    as_choice,
    as_shape,
    broadcastable,
    each_named,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import index_dtype
from ..._types import Array, ArrayLike, Shape
from .._indices import MODES, checked_indices


@op
def ravel_multi_index(
    call: Call, multi_index: ArrayLike, dims: Sequence[int], mode: str | Sequence[str] = "raise"
) -> Array:
    """Turn indices, one array for each axis, into flat positions in row-major order.

    NumPy's ``order="F"`` is not offered. Reverse the shape and the indices instead.

    Parameters
    ----------
    multi_index : sequence of array_like
        The integer indices along each axis, which broadcast together.
    dims : sequence of int
        The shape of the array that they index.
    mode : {"raise", "wrap", "clip"} or sequence of them, default "raise"
        What to do with an index that is negative or too large, for all axes or for each. "raise"
        waits for a GPU, and clips under tracing.

    Returns
    -------
    array
        The broadcast shape, in the index dtype.

    Raises
    ------
    TypeError
        If the indices are neither integers nor bools.
    ValueError
        If `multi_index` or `mode` does not have one item for each axis, the indices do not
        broadcast, or `dims` has more elements than the index dtype can count.
    IndexError
        If an index is out of range in mode "raise". The error is also a `ValueError`.

    See Also
    --------
    xops.unravel_index : Does the reverse.

    Examples
    --------
    >>> xops.ravel_multi_index(([0, 2], [1, 3]), (3, 4))
    array([ 1, 11])
    """
    named = each_named(call, "multi_index", multi_index)
    backend, arrays = as_arrays(call, **named)
    dims = _as_indexable_shape(call, "dims", backend, dims, arrays[0])
    given = mode if isinstance(mode, (tuple, list)) else [mode] * len(dims)
    modes = [as_choice(call, "mode", each, MODES) for each in given]
    for name, count in [("multi_index", len(arrays)), ("mode", len(modes))]:
        if count != len(dims):
            raise call.value_error(
                f"{name} must have one item for each axis of dims {dims}, got {count}"
            )
    arrays = broadcastable(call, backend, **dict(zip(named, arrays, strict=True)))

    flat = None
    for name, x, length, each in zip(named, arrays, dims, modes, strict=True):
        x = checked_indices(
            call, name, backend, bools_as_indices(backend, x), length, each, negative=False
        )
        flat = x if flat is None else flat * length + x
    return backend.xp.asarray(flat, copy=True) if len(dims) == 1 else flat


@op
def unravel_index(call: Call, indices: ArrayLike, shape: int | Sequence[int]) -> tuple[Array, ...]:
    """Turn flat positions in row-major order into indices, one array for each axis.

    NumPy's ``order="F"`` is not offered. Reverse the shape and the result instead.

    Parameters
    ----------
    indices : array_like
        Integer positions in the flattened array, such as `argmax` gives. Checking their range waits
        for a GPU; under tracing they are clipped.
    shape : int or sequence of int
        The shape of the array before it was flattened.

    Returns
    -------
    tuple of array
        An array for each axis of `shape`, in the shape of `indices` and the index dtype.

    Raises
    ------
    TypeError
        If `indices` holds neither integers nor bools.
    ValueError
        If `shape` has a negative length, or more elements than the index dtype can count.
    IndexError
        If a position is negative or too large. The error is also a `ValueError`.

    See Also
    --------
    xops.ravel_multi_index : Does the reverse.

    Examples
    --------
    >>> xops.unravel_index([1, 11], (3, 4))
    (array([0, 2]), array([1, 3]))
    """
    backend, indices = as_array(call, "indices", indices)
    shape = _as_indexable_shape(call, "shape", backend, shape, indices)
    if not shape and indices.ndim:
        raise call.value_error(
            f"indices must be 0-d for shape (), got shape {tuple(indices.shape)}"
        )
    indices = bools_as_indices(backend, indices)
    positions = checked_indices(call, "indices", backend, indices, math.prod(shape), negative=False)
    if len(shape) < 2:
        return (backend.xp.asarray(positions, copy=True),) * len(shape)
    return tuple(unravelled(positions, shape))


def unravelled(positions: Array, shape: Shape) -> list[Array]:
    """Turn flat positions into indices, unchecked. `shape` must have at least one axis."""
    coordinates = []
    for length in reversed(shape[1:]):
        outer = positions // max(length, 1)
        coordinates.append(outer * -length + positions)  # quicker than a second division
        positions = outer
    return [positions, *reversed(coordinates)]


def bools_as_indices(backend: Backend, x: Array) -> Array:
    return backend.cast(x, index_dtype(backend, x)) if x.dtype == backend.xp.bool else x


def _as_indexable_shape(call: Call, name: str, backend: Backend, shape: Any, like: Array) -> Shape:
    lengths = as_shape(call, name, shape)
    traits = backend.traits[index_dtype(backend, like)]
    if math.prod([length or 1 for length in lengths]) > traits.bounds[1]:
        raise call.value_error(f"{name} {lengths} has more elements than {traits.name} can count")
    return lengths
