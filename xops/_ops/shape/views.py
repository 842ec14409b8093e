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
    """Flatten an array to one axis, in row-major order.

    Parameters
    ----------
    a : array_like
        The array to flatten.

    Returns
    -------
    array
        1-d, in the dtype of `a`. It is a view where the memory layout allows, and unlike NumPy's it
        need not be contiguous.

    Raises
    ------
    TypeError
        If `a` is not numeric.

    See Also
    --------
    xops.unflatten : Splits an axis into several.
    xops.numpy.reshape : Gives any other shape.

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

    Parameters
    ----------
    a : array_like
        The array to rearrange.
    axis1, axis2 : int
        The axes to exchange. They may be the same.

    Returns
    -------
    array
        The shape of `a` with those two lengths exchanged, in the same dtype.

    Raises
    ------
    TypeError
        If `a` is not numeric, or an axis is not an integer.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.transpose : Reorders all the axes.
    xops.numpy.moveaxis : Moves an axis, and keeps the others in order.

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
    """Permute the axes, as a view. By default, reverse their order.

    This follows NumPy. PyTorch's `transpose` exchanges two axes, as `xops.swapaxes` does.

    Parameters
    ----------
    a : array_like
        The array to rearrange.
    axes : sequence of int, optional
        Every axis of `a`, once each, in the new order. By default, from last to first.

    Returns
    -------
    array
        In the dtype of `a`. Its axis ``i`` is axis ``axes[i]`` of `a`.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `axes` omits or repeats an axis.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.swapaxes : Exchanges just two axes.
    xops.numpy.matrix_transpose : Transposes each matrix of a stack.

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
    """Move an axis to just before another, as a view.

    Parameters
    ----------
    a : array_like
        The array to rearrange.
    axis : int
        The axis to move.
    start : int, default 0
        The axis of `a` in front of which it goes. ``a.ndim`` puts it last.

    Returns
    -------
    array
        In the dtype of `a`, with the other axes in their original order.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    numpy.exceptions.AxisError
        If `axis` or `start` is out of range.

    See Also
    --------
    xops.numpy.moveaxis : Takes the final position of the axis, which is usually clearer.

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
    """Flip left to right, by reversing the second axis (the columns of a matrix).

    Parameters
    ----------
    m : array_like
        An array with at least two axes.

    Returns
    -------
    array
        In the shape and dtype of `m`. It is a view on NumPy, and a copy on PyTorch.

    Raises
    ------
    TypeError
        If `m` is not numeric.
    ValueError
        If `m` has fewer than two axes.

    See Also
    --------
    xops.flipud : Reverses the first axis.
    xops.flip : Reverses any axes.

    Examples
    --------
    >>> xops.fliplr([[1, 2, 3]])
    array([[3, 2, 1]])
    """
    backend, m = as_array(call, "m", m, min_ndim=2)
    return backend.xp.flip(m, axis=(1,))


@op
def flipud(call: Call, m: ArrayLike) -> Array:
    """Flip upside down, by reversing the first axis (the rows of a matrix).

    Parameters
    ----------
    m : array_like
        An array with at least one axis.

    Returns
    -------
    array
        In the shape and dtype of `m`. It is a view on NumPy, and a copy on PyTorch.

    Raises
    ------
    TypeError
        If `m` is not numeric.
    ValueError
        If `m` is 0-d.

    See Also
    --------
    xops.fliplr : Reverses the second axis.
    xops.flip : Reverses any axes.

    Examples
    --------
    >>> xops.flipud([1, 2, 3])
    array([3, 2, 1])
    """
    backend, m = as_array(call, "m", m, min_ndim=1)
    return backend.xp.flip(m, axis=(0,))


@op
def rot90(call: Call, m: ArrayLike, k: int = 1, axes: Sequence[int] = (0, 1)) -> Array:
    """Rotate an array by a multiple of 90 degrees.

    Parameters
    ----------
    m : array_like
        An array with at least two axes.
    k : int, default 1
        The number of quarter turns. A negative number turns the other way.
    axes : sequence of int, default (0, 1)
        Two axes. The turn goes from the first towards the second, so by default a printed matrix
        turns counterclockwise.

    Returns
    -------
    array
        In the dtype and shape of `m`, except that an odd `k` exchanges the lengths of `axes`. It is
        a view on NumPy. On PyTorch it is a copy, unless `k` is a multiple of 4.

    Raises
    ------
    TypeError
        If `m` is not numeric, or `k` is not an integer.
    ValueError
        If `m` has fewer than two axes, or `axes` is not two different axes.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.flip : Mirrors instead of rotating.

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
        The array to take windows (frames, patches) from.
    window_shape : int or sequence of int
        The length of the window along each axis in `axis`.
    axis : int or sequence of int, optional
        The axes that the window slides along. By default, all of them. Naming one twice gives
        windows of windows.
    writeable : bool, default False
        Unlike in NumPy, it must be False, since not every backend has views and the windows
        overlap.

    Returns
    -------
    array
        In the dtype of `x`. The axes of `x` come first and give the window's position, so a length
        ``n`` with a window ``w`` becomes ``n - w + 1``. The window's own axes follow. It is a view
        on NumPy (read-only) and PyTorch, and a copy elsewhere.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `window_shape` is not of integers.
    ValueError
        If a window length is negative or exceeds its axis, if there is not one for each axis, or if
        `writeable` is True.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.rolling_reduce : Computes a moving average, sum or extreme directly.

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
    """Reverse the order of the elements along some axes.

    Use it in place of ``x[::-1]``, which raises on PyTorch.

    Parameters
    ----------
    x : array_like
        The array to reverse.
    axis : int or sequence of int, optional
        The axes to reverse. By default, all of them.

    Returns
    -------
    array
        In the shape and dtype of `x`. It is a view on NumPy, and a copy on PyTorch.

    Raises
    ------
    TypeError
        If `x` is not numeric.
    ValueError
        If `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.rot90 : Rotates by quarter turns.
    xops.numpy.roll : Shifts the elements cyclically.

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
    """Extract a diagonal of a matrix, or of each plane that two axes span.

    Parameters
    ----------
    x : array_like
        An array with at least two axes.
    offset : int, default 0
        Which diagonal to take: 0 for the main one, positive for those above it (further along
        `axis2`), and negative for those below. A diagonal outside the plane is empty.
    axis1, axis2 : int
        The axes of the rows and of the columns. By default they are the first two, as in NumPy.

    Returns
    -------
    array
        In the dtype of `x`, with the other axes in order and then the diagonal. It is a view on
        NumPy (read-only) and PyTorch.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `offset` is not an integer.
    ValueError
        If `x` has fewer than two axes, or `axis1` and `axis2` are the same axis.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.linalg.diagonal : Uses the last two axes, as suits a stack of matrices.
    xops.diagonal_scatter : Replaces a diagonal.
    xops.diag_embed : Builds matrices from their diagonals.

    Examples
    --------
    >>> xops.diagonal([[1, 2, 3], [4, 5, 6]], offset=1)
    array([2, 6])
    """
    backend, x = as_array(call, "x", x, min_ndim=2)
    axis1, axis2 = distinct_axes(call, x.ndim, axis1, axis2)
    offset = clamped_offset(x, as_integer(call, "offset", offset), axis1, axis2)
    return prims.diagonal_view(backend, x, offset, axis1, axis2)
