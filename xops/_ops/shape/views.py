"""Ops that rearrange elements, as a view where the backend can."""

from collections.abc import Sequence
from functools import partial
from operator import le

from ... import _primitives as prims
from ..._args import (
    as_array,
    as_axes,
    as_axis,
    as_flag,
    as_integer,
    as_shape,
    distinct_axes,
    require_length,
)
from ..._args.scalars import as_integers
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import clamped_offset
from ..._types import Array, ArrayLike, Axes


@op
def ravel(call: Call, a: ArrayLike) -> Array:
    """Flatten to one axis, in row-major order. A view where the memory layout allows.

    Examples
    --------
    >>> xops.ravel([[1, 2], [3, 4]])
    array([1, 2, 3, 4])
    """
    backend, a = as_array(call, "a", a)
    return backend.xp.reshape(a, (-1,))


@op
def swapaxes(call: Call, a: ArrayLike, axis1: int, axis2: int) -> Array:
    """Exchange two axes, as a view.

    Examples
    --------
    >>> xops.swapaxes(np.ones((2, 3, 4)), 0, -1).shape
    (4, 3, 2)
    """
    backend, a = as_array(call, "a", a)
    ndim = a.ndim
    return _swapped(
        backend, a, as_axis(call, axis1, ndim, "axis1"), as_axis(call, axis2, ndim, "axis2")
    )


def _swapped(backend: Backend, x: Array, first: int, second: int) -> Array:
    order = list(range(x.ndim))
    order[first], order[second] = second, first
    return backend.xp.permute_dims(x, tuple(order))


@op
def transpose(call: Call, a: ArrayLike, axes: Sequence[int] | None = None) -> Array:
    """Put the axes in a new order, as a view; by default, reverse them.

    `axes` lists every axis, as in NumPy. PyTorch's function of this name is `swapaxes`.

    Examples
    --------
    >>> xops.transpose(np.ones((2, 3, 4)), (1, 2, 0)).shape
    (3, 4, 2)
    """
    backend, a = as_array(call, "a", a)
    ndim = a.ndim
    order = tuple(range(ndim - 1, -1, -1)) if axes is None else as_axes(call, axes, ndim, "axes")
    if len(order) != ndim:
        raise call.value_error(f"axes must list all {ndim} axes, got {axes}")
    return backend.xp.permute_dims(a, order)


@op
def rollaxis(call: Call, a: ArrayLike, axis: int, start: int = 0) -> Array:
    """Move an axis to just before the one now at `start`, as a view.

    `start` may also be the number of axes, for the end. `moveaxis` is usually clearer.

    Examples
    --------
    >>> xops.rollaxis(np.ones((2, 3, 4)), 2).shape
    (4, 2, 3)
    """
    backend, a = as_array(call, "a", a)
    ndim = a.ndim
    axis, start = as_axis(call, axis, ndim), as_integer(call, "start", start)
    if start != ndim:
        start = as_axis(call, start, ndim, "start")
    order = list(range(ndim))
    order.insert(start - 1 if axis < start else start, order.pop(axis))
    return backend.xp.permute_dims(a, tuple(order))


@op
def fliplr(call: Call, m: ArrayLike) -> Array:
    """Reverse the second axis: the columns of a matrix. A view on NumPy, and a copy on PyTorch.

    Examples
    --------
    >>> xops.fliplr([[1, 2, 3]])
    array([[3, 2, 1]])
    """
    backend, m = as_array(call, "m", m, min_ndim=2)
    return backend.xp.flip(m, axis=(1,))


@op
def flipud(call: Call, m: ArrayLike) -> Array:
    """Reverse the first axis: the rows of a matrix. A view on NumPy, and a copy on PyTorch.

    Examples
    --------
    >>> xops.flipud([1, 2, 3])
    array([3, 2, 1])
    """
    backend, m = as_array(call, "m", m, min_ndim=1)
    return backend.xp.flip(m, axis=(0,))


@op
def rot90(call: Call, m: ArrayLike, k: int = 1, axes: Sequence[int] = (0, 1)) -> Array:
    """Rotate by `k` quarter turns, from the first of two axes towards the second.

    A view on NumPy. On PyTorch it is a copy, unless `k` is a multiple of 4.

    Examples
    --------
    >>> xops.rot90([[1, 2], [3, 4]])
    array([[2, 4],
           [1, 3]])
    """
    backend, m = as_array(call, "m", m, min_ndim=2)
    turns = as_integer(call, "k", k) % 4
    plane = as_axes(call, axes, m.ndim, "axes")
    if len(plane) != 2:
        raise call.value_error(f"axes must name two axes, got {axes}")
    if turns == 0:
        return m
    if turns == 2:
        return backend.xp.flip(m, axis=plane)
    return _swapped(
        backend, backend.xp.flip(m, axis=plane[1:] if turns == 1 else plane[:1]), *plane
    )


@op
def sliding_window_view(
    call: Call,
    x: ArrayLike,
    window_shape: int | Sequence[int],
    axis: Axes | None = None,
    *,
    writeable: bool = False,
) -> Array:
    """View every position of a window that slides over an array.

    Parameters
    ----------
    x : array_like
    window_shape : int or sequence of ints
        The window's length along each of `axis`.
    axis : int or sequence of ints, optional
        By default, all the axes. One may be named twice, for windows of windows.
    writeable : bool
        Only False is accepted, since windows overlap and not every backend has views.

    Returns
    -------
    array
        The positions on the axes of `x`, followed by the axes of the window. A view on NumPy
        (read-only) and PyTorch, and a copy elsewhere.

    Examples
    --------
    >>> xops.sliding_window_view([1, 2, 3, 4], 3)
    array([[1, 2, 3],
           [2, 3, 4]])
    """
    backend, x = as_array(call, "x", x)
    if as_flag(call, "writeable", writeable):
        raise call.value_error("writeable must be False; update x with xops.at instead")
    lengths = as_shape(call, "window_shape", window_shape)
    axes: Sequence[int] = range(x.ndim)
    if axis is not None:
        axes = [as_axis(call, each, x.ndim) for each in as_integers(call, "axis", axis)]
    if len(lengths) != len(axes):
        raise call.value_error(
            f"window_shape must have a length for each of {len(axes)} axes, got {window_shape}"
        )
    for length, each in zip(lengths, axes, strict=True):
        problem = "window_shape asks for {} elements of axis {}, which has {}"
        error = call.size_error(problem, length, each, x.shape[each])
        x = require_length(backend, x, each, partial(le, length), error)
        x = prims.window_view(backend, x, length, each)
    return x


@op
def flip(call: Call, x: ArrayLike, /, axis: Axes | None = None) -> Array:
    """Reverse the order of elements along axes.

    Parameters
    ----------
    x : array_like
    axis : int or sequence of ints, optional
        The axes to reverse; by default, all of them.

    Returns
    -------
    array
        Of the shape and dtype of `x`. A view on NumPy, and a copy on PyTorch.

    Examples
    --------
    >>> xops.flip([[1, 2], [3, 4]], axis=-1)
    array([[2, 1],
           [4, 3]])
    """
    backend, x = as_array(call, "x", x)
    axes = as_axes(call, axis, x.ndim)
    return backend.xp.flip(x, axis=axes)


@op
def diagonal(call: Call, x: ArrayLike, /, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    """Take the diagonals of the planes spanned by two axes.

    Parameters
    ----------
    x : array_like
        Of two or more dimensions.
    offset : int
        Element ``i`` of a diagonal has index ``i`` on `axis1` and ``i + offset`` on `axis2`, or,
        for a negative offset, ``i - offset`` and ``i``. Beyond the plane, diagonals are empty.
    axis1, axis2 : int
        The first two axes by default, as in NumPy; ``linalg.diagonal`` takes the last two.

    Returns
    -------
    array
        The other axes in order, then the diagonal. A view on NumPy (read-only) and PyTorch.

    Examples
    --------
    >>> xops.diagonal([[1, 2, 3], [4, 5, 6]], offset=1)
    array([2, 6])
    """
    backend, x = as_array(call, "x", x, min_ndim=2)
    axis1, axis2 = distinct_axes(call, x.ndim, axis1, axis2)
    offset = clamped_offset(x, as_integer(call, "offset", offset), axis1, axis2)
    return prims.diagonal_view(backend, x, offset, axis1, axis2)
