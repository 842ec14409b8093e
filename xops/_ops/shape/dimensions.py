"""Asking for an array's dimensions, and adding more."""

import math
from collections.abc import Sequence
from typing import Any

from ..._args import as_array, as_arrays, as_axes, as_axis, as_count, check_known_sizes, each_named
from ..._args.placement import MAX_DIMENSIONS
from ..._args.scalars import as_integers
from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes, Shape
from .._lifting import with_depth, with_leading_axes


@op
def ndim(call: Call, a: ArrayLike) -> int:
    """Count the axes (dimensions) of an array, of nested lists or of a scalar.

    Parameters
    ----------
    a : array_like
        The data to inspect.

    Returns
    -------
    int
        The number of axes, which is 0 for a scalar.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `a` is a ragged list.

    See Also
    --------
    xops.shape : The length of each axis.

    Examples
    --------
    >>> xops.ndim([[1, 2, 3]])
    2
    """
    count: int = as_array(call, "a", a)[1].ndim
    return count


@op
def shape(call: Call, a: ArrayLike) -> Shape:
    """Get the length of each axis, as a plain tuple on every backend.

    Parameters
    ----------
    a : array_like
        An array, nested lists or a scalar.

    Returns
    -------
    tuple of int
        One length for each axis.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `a` is a ragged list.

    See Also
    --------
    xops.size : The number of elements.
    xops.ndim : The number of axes.

    Examples
    --------
    >>> xops.shape([[1, 2, 3]])
    (1, 3)
    """
    return tuple(as_array(call, "a", a)[1].shape)


@op
def size(call: Call, a: ArrayLike, axis: Axes | None = None) -> int:
    """Count the elements of an array, in total or along some axes.

    This is the same on every backend, unlike ``a.size``, which is a method on PyTorch.

    Parameters
    ----------
    a : array_like
        An array, nested lists or a scalar.
    axis : int or tuple of int, optional
        The axes to count along. By default, all of them.

    Returns
    -------
    int
        The product of the lengths of those axes.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.shape : The length of each axis.

    Examples
    --------
    >>> xops.size([[1, 2, 3], [4, 5, 6]], axis=-1)
    3
    """
    lengths: Shape = as_array(call, "a", a)[1].shape
    if axis is None:
        return math.prod(lengths)
    return math.prod([lengths[each] for each in as_axes(call, axis, len(lengths))])


@op
def atleast_1d(call: Call, *arys: ArrayLike) -> Any:
    """View a scalar as a vector of one element, and leave other arrays as they are.

    Parameters
    ----------
    *arys : array_like
        Any number of inputs, on one backend and device.

    Returns
    -------
    array or tuple of array
        Each input with at least one axis, in its own dtype. One argument gives an array, and
        several give a tuple.

    Raises
    ------
    TypeError
        If an input is not numeric.

    See Also
    --------
    xops.atleast_nd : Takes the number of axes as an argument.

    Examples
    --------
    >>> xops.atleast_1d(5)
    array([5])
    """
    if len(arys) == 1:
        return with_leading_axes(as_array(call, "arys", arys[0])[1], 1)
    return tuple([with_leading_axes(x, 1) for x in _each(call, arys)])


@op
def atleast_2d(call: Call, *arys: ArrayLike) -> Any:
    """View a scalar or a vector as a matrix of one row, and leave other arrays as they are.

    Parameters
    ----------
    *arys : array_like
        Any number of inputs, on one backend and device.

    Returns
    -------
    array or tuple of array
        Each input with at least two axes, in its own dtype. One argument gives an array, and
        several give a tuple.

    Raises
    ------
    TypeError
        If an input is not numeric.

    See Also
    --------
    xops.atleast_nd : Takes the number of axes as an argument.

    Examples
    --------
    >>> xops.atleast_2d([1, 2])
    array([[1, 2]])
    """
    if len(arys) == 1:
        return with_leading_axes(as_array(call, "arys", arys[0])[1], 2)
    return tuple([with_leading_axes(x, 2) for x in _each(call, arys)])


@op
def atleast_3d(call: Call, *arys: ArrayLike) -> Any:
    """View arrays with at least three axes, by adding axes of length 1.

    Shape ``(n,)`` becomes ``(1, n, 1)``, and ``(m, n)`` becomes ``(m, n, 1)``.

    Parameters
    ----------
    *arys : array_like
        Any number of inputs, on one backend and device.

    Returns
    -------
    array or tuple of array
        Each input with at least three axes, in its own dtype. One argument gives an array, and
        several give a tuple.

    Raises
    ------
    TypeError
        If an input is not numeric.

    See Also
    --------
    xops.atleast_nd : Puts all the new axes in front.

    Examples
    --------
    >>> xops.atleast_3d([1, 2]).shape
    (1, 2, 1)
    """
    if len(arys) == 1:
        return with_depth(as_array(call, "arys", arys[0])[1])
    return tuple([with_depth(x) for x in _each(call, arys)])


def _each(call: Call, arys: tuple[ArrayLike, ...]) -> list[Array]:
    return as_arrays(call, **each_named(call, "arys", arys))[1] if arys else []


@op
def atleast_nd(call: Call, x: ArrayLike, /, ndim: int) -> Array:
    """View an array with at least `ndim` axes, by putting axes of length 1 in front.

    Parameters
    ----------
    x : array_like
        The array to view.
    ndim : int
        The minimum number of axes, from 0 to 64.

    Returns
    -------
    array
        In the dtype of `x`. If `x` has enough axes already, its shape is unchanged.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `ndim` is not an integer.
    ValueError
        If `ndim` is negative or more than 64.

    See Also
    --------
    xops.numpy.expand_dims : Inserts an axis at a given position.

    Examples
    --------
    >>> xops.atleast_nd([1, 2], ndim=3)
    array([[[1, 2]]])
    """
    x, ndim = as_array(call, "x", x)[1], as_count(call, "ndim", ndim)
    if ndim > MAX_DIMENSIONS:
        raise call.value_error(f"ndim must be at most {MAX_DIMENSIONS}, got {ndim}")
    return with_leading_axes(x, ndim)


@op
def unflatten(call: Call, x: ArrayLike, /, axis: int, shape: int | Sequence[int]) -> Array:
    """Split one axis into several, as a view.

    Parameters
    ----------
    x : array_like
        The array to reshape.
    axis : int
        The axis to split.
    shape : int or sequence of int
        The lengths of the new axes, whose product is the length of `axis`. One may be -1, and is
        then inferred.

    Returns
    -------
    array
        The shape of `x` with `shape` in place of `axis`, in the same dtype.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `shape` is not of integers.
    ValueError
        If `shape` is empty, or does not multiply to the length of the axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.reshape : Takes the whole new shape.
    xops.ravel : Merges all the axes into one.

    Examples
    --------
    >>> xops.unflatten(np.ones((5, 12)), -1, (3, -1)).shape
    (5, 3, 4)
    """
    backend, x = as_array(call, "x", x)
    whole = x.shape
    axis = as_axis(call, axis, len(whole))
    check_known_sizes(call, whole[axis])
    lengths = as_integers(call, "shape", shape)
    count = math.prod(lengths)
    if count < 0 and -1 in lengths:
        free = lengths.index(-1)
        lengths = (*lengths[:free], whole[axis] // -count, *lengths[free + 1 :])
        count = math.prod(lengths)
    if not lengths or count != whole[axis] or min(lengths) < 0:
        raise call.value_error(
            f"axis {axis} of length {whole[axis]} cannot be split into shape {shape}"
        )
    return backend.xp.reshape(x, (*whole[:axis], *lengths, *whole[axis + 1 :]))
