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
    """Cut an array along an axis into a list of views.

    Parameters
    ----------
    ary : array_like
    indices_or_sections : int or sequence of ints
        The number of parts, which must divide the axis evenly, or the indices at which to cut,
        read as the bounds of slices. PyTorch's function of this name takes lengths instead. An
        array is read at once, so it cannot be traced.
    axis : int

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
    """Cut as `split` does, but into any number of parts: the first ones may be longer by one.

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
    """Cut as `split` does, along the second axis, or the only one.

    Examples
    --------
    >>> xops.hsplit([[1, 2, 3, 4]], 2)
    [array([[1, 2]]), array([[3, 4]])]
    """
    _, ary = as_array(call, "ary", ary, min_ndim=1)
    return _parts(call, ary, indices_or_sections, min(ary.ndim - 1, 1))


@op
def vsplit(call: Call, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
    """Cut as `split` does, along the first of two or more axes.

    Examples
    --------
    >>> xops.vsplit([[1, 2], [3, 4]], 2)
    [array([[1, 2]]), array([[3, 4]])]
    """
    _, ary = as_array(call, "ary", ary, min_ndim=2)
    return _parts(call, ary, indices_or_sections, 0)


@op
def dsplit(call: Call, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
    """Cut as `split` does, along the third axis.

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
