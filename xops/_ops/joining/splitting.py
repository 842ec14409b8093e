"""Cutting an array into a list of views."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from ..._args import (
    as_array,
    as_axis,
    as_integer,
    check_countable,
    check_known_sizes,
)
from ..._call import Call, op
from ..._shapes import along
from ..._types import Array, ArrayLike
from .._known import as_nested_lists

Cuts: TypeAlias = int | Sequence[int] | Array

_CUTS = "indices_or_sections"


@op
def split(call: Call, ary: ArrayLike, indices_or_sections: Cuts, axis: int = 0) -> list[Array]:
    """Split an array along an axis, into equal parts or at given indices.

    Parameters
    ----------
    ary : array_like
        The array to cut.
    indices_or_sections : int or sequence of int
        The number of parts, which must divide the axis evenly, or the indices at which to cut, read
        as the bounds of slices. PyTorch's function of this name takes lengths instead. The values
        of an array are read at once, so it cannot be traced.
    axis : int, default 0
        The axis to cut along.

    Returns
    -------
    list of array
        The parts in order, with the dtype and number of dimensions of `ary`. They may be views.

    Raises
    ------
    TypeError
        If `indices_or_sections` does not hold integers, or is a traced or lazy array.
    ValueError
        If the number of parts is below 1 or does not divide the axis evenly.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.array_split : Allows parts of unequal length.
    xops.numpy.unstack : Gives every slice, and drops the axis.
    xops.numpy.concat : Joins the parts again.

    Examples
    --------
    >>> xops.split([1, 2, 3, 4, 5], [1, 3])
    [array([1]), array([2, 3]), array([4, 5])]
    """
    _, ary = as_array(call, "ary", ary)
    return _parts(call, ary, indices_or_sections, as_axis(call, axis, ary.ndim))


@op
def array_split(
    call: Call, ary: ArrayLike, indices_or_sections: Cuts, axis: int = 0
) -> list[Array]:
    """Split an array along an axis into chunks of nearly equal length.

    Parameters
    ----------
    ary : array_like
        The array to cut.
    indices_or_sections : int or sequence of int
        The number of parts, or the indices at which to cut, as in `split`. If the number does not
        divide the axis evenly, the first parts are longer by one.
    axis : int, default 0
        The axis to cut along.

    Returns
    -------
    list of array
        The parts in order, with the dtype and number of dimensions of `ary`. They may be views.

    Raises
    ------
    TypeError
        If `indices_or_sections` does not hold integers, or is a traced or lazy array.
    ValueError
        If the number of parts is below 1.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.split : Demands that the parts be equal.

    Examples
    --------
    >>> xops.array_split([1, 2, 3, 4, 5], 3)
    [array([1, 2]), array([3, 4]), array([5])]
    """
    _, ary = as_array(call, "ary", ary)
    axis = as_axis(call, axis, ary.ndim)
    return _parts(call, ary, indices_or_sections, axis, evenly=False)


@op
def hsplit(call: Call, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
    """Split an array into groups of columns: along its second axis, or its only one.

    Parameters
    ----------
    ary : array_like
        The array to cut, with at least one dimension.
    indices_or_sections : int or sequence of int
        The number of equal parts, or the indices at which to cut, as in `split`.

    Returns
    -------
    list of array
        The parts in order, with the dtype and number of dimensions of `ary`. They may be views.

    Raises
    ------
    TypeError
        If `indices_or_sections` does not hold integers, or is a traced or lazy array.
    ValueError
        If `ary` is 0-d, or the number of parts is below 1 or does not divide the axis evenly.

    See Also
    --------
    xops.split : Cuts along any axis.
    xops.hstack : Joins the parts again.

    Examples
    --------
    >>> xops.hsplit([[1, 2, 3, 4]], 2)
    [array([[1, 2]]), array([[3, 4]])]
    """
    _, ary = as_array(call, "ary", ary, min_ndim=1)
    return _parts(call, ary, indices_or_sections, min(ary.ndim - 1, 1))


@op
def vsplit(call: Call, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
    """Split an array into groups of rows, along its first axis.

    Parameters
    ----------
    ary : array_like
        The array to cut, with at least two dimensions.
    indices_or_sections : int or sequence of int
        The number of equal parts, or the indices at which to cut, as in `split`.

    Returns
    -------
    list of array
        The parts in order, with the dtype and number of dimensions of `ary`. They may be views.

    Raises
    ------
    TypeError
        If `indices_or_sections` does not hold integers, or is a traced or lazy array.
    ValueError
        If `ary` has fewer than two dimensions, or the number of parts is below 1 or does not divide
        the axis evenly.

    See Also
    --------
    xops.split : Cuts along any axis.
    xops.vstack : Joins the parts again.

    Examples
    --------
    >>> xops.vsplit([[1, 2], [3, 4]], 2)
    [array([[1, 2]]), array([[3, 4]])]
    """
    _, ary = as_array(call, "ary", ary, min_ndim=2)
    return _parts(call, ary, indices_or_sections, 0)


@op
def dsplit(call: Call, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
    """Split an array in depth, along its third axis.

    Parameters
    ----------
    ary : array_like
        The array to cut, with at least three dimensions.
    indices_or_sections : int or sequence of int
        The number of equal parts, or the indices at which to cut, as in `split`.

    Returns
    -------
    list of array
        The parts in order, with the dtype and number of dimensions of `ary`. They may be views.

    Raises
    ------
    TypeError
        If `indices_or_sections` does not hold integers, or is a traced or lazy array.
    ValueError
        If `ary` has fewer than three dimensions, or the number of parts is below 1 or does not
        divide the axis evenly.

    See Also
    --------
    xops.split : Cuts along any axis.
    xops.dstack : Joins the parts again.

    Examples
    --------
    >>> xops.dsplit([[[1, 2, 3]]], [1])
    [array([[[1]]]), array([[[2, 3]]])]
    """
    _, ary = as_array(call, "ary", ary, min_ndim=3)
    return _parts(call, ary, indices_or_sections, 2)


def _parts(call: Call, x: Array, given: Cuts, axis: int, evenly: bool = True) -> list[Array]:
    check_known_sizes(call, x.shape[axis])
    length = x.shape[axis]
    cuts = _as_cuts(call, given, length)
    if not isinstance(cuts, list):
        if cuts < 1:
            raise call.value_error(f"{_CUTS} must be at least 1 part, got {cuts}")
        if evenly and length % cuts:
            raise call.value_error(
                f"axis {axis} of length {length} does not divide into {cuts} equal parts; "
                "array_split allows unequal ones"
            )
        if cuts > length:
            check_countable(call, _CUTS, cuts)
        shortest, longer = length // cuts, length % cuts
        cuts = [part * shortest + min(part, longer) for part in range(1, cuts)]
    bounds = pairwise([0, *cuts, length])
    return [x[along(axis, slice(start, max(start, stop)))] for start, stop in bounds]


def _as_cuts(call: Call, given: Cuts, length: int) -> int | list[int]:
    """A number of parts, or indices from 0 to `length`."""
    cuts = as_nested_lists(call, _CUTS, given)
    if not isinstance(cuts, list):
        return as_integer(call, _CUTS, int(cuts) if type(cuts) is float and cuts % 1 == 0 else cuts)
    indices = [as_integer(call, _CUTS, index) for index in cuts]
    return [max(index + length, 0) if index < 0 else min(index, length) for index in indices]
