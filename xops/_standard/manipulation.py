"""Functions that rearrange, join or repeat elements."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._args import as_array, as_axes, as_axis, as_count, as_shape
from .._args.scalars import as_integers
from .._backends import Backend
from .._call import Call, op
from .._shapes import extent
from .._types import Array, ArrayLike, Axes, DTypeLike, Shape
from ._operands import (
    array_list,
    indices_beside,
    optional_dtype,
)


@op
def broadcast_arrays(call: Call, *arrays: ArrayLike) -> tuple[Array, ...]:
    """Broadcast `arrays` against each other, and return a tuple of views with one shape."""
    if not arrays:
        return ()
    backend, arrays = array_list(call, arrays)
    return tuple(backend.xp.broadcast_arrays(*arrays))


@op
def broadcast_shapes(call: Call, *shapes: int | Sequence[int]) -> Shape:
    """Get the shape to which arrays of the given `shapes` broadcast."""
    lengths: list[int] = []
    for shape in shapes:
        shape = shape if isinstance(shape, tuple) else as_shape(call, "a shape", shape)
        lengths[:0] = [1] * (len(shape) - len(lengths))
        for axis, length in enumerate(shape, len(lengths) - len(shape)):
            if lengths[axis] == 1 and (length is None or not length < 0):
                lengths[axis] = length
            elif length != 1 and length != lengths[axis]:
                raise call.value_error(f"these shapes do not broadcast together: {shapes}")
    return tuple(lengths)


@op
def broadcast_to(call: Call, x: ArrayLike, /, shape: int | Sequence[int]) -> Array:
    """Broadcast `x` to `shape`, as a view."""
    backend, x = as_array(call, "x", x)
    if type(shape) is not tuple or -1 in shape:
        shape = as_shape(call, "shape", shape)
    return backend.xp.broadcast_to(x, shape)


def _cast_all(call: Call, arrays: Any, dtype: DTypeLike) -> tuple[Backend, Sequence[Array]]:
    backend, arrays = array_list(call, arrays)
    dtype = optional_dtype(call, backend, dtype)
    return backend, [backend.cast(x, dtype) for x in arrays]


@op
def concat(
    call: Call,
    arrays: Sequence[ArrayLike],
    /,
    axis: int | None = 0,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """Join `arrays` along an existing `axis`, or flatten and join them if it is None.

    If `dtype` is given, each array is cast to it first.

    Notes
    -----
    On PyTorch, xops adds promotion of the unsigned dtypes wider than 8 bits.

    Examples
    --------
    >>> xops.numpy.concat([[1, 2], [3]])
    array([1, 2, 3])
    """
    backend, arrays = array_list(call, arrays) if dtype is None else _cast_all(call, arrays, dtype)
    if axis is not None:
        axis = as_axis(call, axis, arrays[0].ndim)
    return backend.xp.concat(arrays, axis=axis)


@op
def stack(
    call: Call, arrays: Sequence[ArrayLike], /, axis: int = 0, *, dtype: DTypeLike | None = None
) -> Array:
    """Join `arrays`, which have one shape, along a new axis at position `axis`.

    If `dtype` is given, each array is cast to it first.

    Notes
    -----
    On PyTorch, xops adds promotion of the unsigned dtypes wider than 8 bits.
    """
    backend, arrays = array_list(call, arrays) if dtype is None else _cast_all(call, arrays, dtype)
    return backend.xp.stack(arrays, axis=as_axis(call, axis, arrays[0].ndim + 1))


@op
def unstack(call: Call, x: ArrayLike, /, axis: int = 0) -> tuple[Array, ...]:
    """Split `x` into a tuple of its slices along `axis`, each of which lacks that axis."""
    backend, x = as_array(call, "x", x)
    return tuple(backend.xp.unstack(x, axis=as_axis(call, axis, x.ndim)))


@op
def expand_dims(call: Call, x: ArrayLike, /, axis: Axes = 0) -> Array:
    """Insert an axis of length 1 into `x` at each position in `axis`.

    The positions are counted in the result.
    """
    backend, x = as_array(call, "x", x)
    axes = as_integers(call, "axis", axis)
    return backend.xp.expand_dims(x, axis=as_axes(call, axes, x.ndim + len(axes)))


@op
def squeeze(call: Call, x: ArrayLike, /, axis: Axes | None = None) -> Array:
    """Remove the axes of length 1 that `axis` names from `x`, or by default all such axes."""
    backend, x = as_array(call, "x", x)
    if axis is None:
        axis = tuple([each for each, length in enumerate(x.shape) if length == 1])
        return backend.xp.squeeze(x, axis=axis)
    axes = as_axes(call, axis, x.ndim)
    for each in axes:
        if x.shape[each] != 1 and extent(x, each) is not None:
            raise call.value_error(f"axis {each} must have length 1, got shape {tuple(x.shape)}")
    return backend.xp.squeeze(x, axis=axes)


@op
def moveaxis(call: Call, x: ArrayLike, /, source: Axes, destination: Axes) -> Array:
    """Move the axes `source` of `x` to the positions `destination`.

    The other axes keep their order.

    Notes
    -----
    On PyTorch, xops makes it work under `vmap`.
    """
    backend, x = as_array(call, "x", x)
    ndim = x.ndim
    source = as_axes(call, as_integers(call, "source", source), ndim, "source")
    destination = as_axes(call, as_integers(call, "destination", destination), ndim, "destination")
    if len(source) != len(destination):
        raise call.value_error(f"source {source} and destination {destination} differ in length")
    return backend.xp.moveaxis(x, source, destination)


@op
def permute_dims(call: Call, x: ArrayLike, /, axes: Sequence[int] | None = None) -> Array:
    """Transpose `x`, so that axis ``i`` of the result is axis ``axes[i]`` of `x`.

    By default, it reverses the order of the axes.
    """
    backend, x = as_array(call, "x", x)
    if axes is None:
        return backend.xp.permute_dims(x, tuple(range(x.ndim - 1, -1, -1)))
    order = as_axes(call, axes, x.ndim, "axes")
    if len(order) != x.ndim:
        raise call.value_error(f"axes must list all {x.ndim} axes, got {axes}")
    return backend.xp.permute_dims(x, order)


@op
def reshape(
    call: Call, x: ArrayLike, /, shape: int | Sequence[int], *, copy: bool | None = None
) -> Array:
    """Arrange the elements of `x`, in row-major order, into a new `shape`.

    One length may be -1, and is then inferred. The result is a view where possible, unless `copy`
    is true.
    """
    backend, x = as_array(call, "x", x)
    if type(shape) is not tuple:
        shape = as_integers(call, "shape", shape)
    return backend.xp.reshape(x, shape, copy=copy)


@op
def repeat(call: Call, x: ArrayLike, /, repeats: ArrayLike, axis: int | None = None) -> Array:
    """Repeat each element of `x` along `axis`, `repeats` times.

    `repeats` is one count for all elements, or an array with a count for each. If `axis` is None,
    `x` is flattened first.

    Notes
    -----
    The counts may have any integer dtype, also on NumPy and PyTorch.
    """
    backend, x = as_array(call, "x", x)
    if axis is not None:
        axis = as_axis(call, axis, x.ndim)
    if isinstance(repeats, (int, np.integer)):
        repeats = as_count(call, "repeats", repeats)
    else:
        repeats = indices_beside(call, backend, x, "repeats", repeats)
    return backend.xp.repeat(x, repeats, axis=axis)


@op
def roll(
    call: Call, x: ArrayLike, /, shift: int | Sequence[int], axis: Axes | None = None
) -> Array:
    """Shift the elements of `x` by `shift` places along `axis`, wrapping round at the ends.

    `shift` and `axis` may be sequences. If `axis` is None, the elements move as if `x` were
    flattened, and the shape is kept.
    """
    backend, x = as_array(call, "x", x)
    if type(shift) is int and (axis is None or type(axis) is int):
        return backend.xp.roll(x, shift, axis=None if axis is None else as_axis(call, axis, x.ndim))
    shifts = as_integers(call, "shift", shift)
    if axis is None:
        return backend.xp.roll(x, sum(shifts))
    axes = tuple([as_axis(call, each, x.ndim) for each in as_integers(call, "axis", axis)])
    if len(shifts) == 1:
        shifts *= len(axes)
    elif len(axes) == 1:
        axes *= len(shifts)
    elif len(shifts) != len(axes):
        raise call.value_error(f"shift {shifts} and axis {axes} differ in length")
    return backend.xp.roll(x, shifts, axis=axes) if axes else backend.xp.asarray(x, copy=True)


@op
def tile(call: Call, x: ArrayLike, /, reps: int | Sequence[int]) -> Array:
    """Repeat the whole of `x`, ``reps[i]`` times along each axis ``i``.

    `reps` lines up with the last axes of `x`, and may be a single int. If it has more entries than
    `x` has axes, `x` gains leading axes.
    """
    backend, x = as_array(call, "x", x)
    return backend.xp.tile(x, reps if type(reps) is tuple else as_shape(call, "reps", reps))
