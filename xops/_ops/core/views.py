"""Ops that only rearrange elements."""

from ... import _primitives as prims
from ..._args import as_array, as_axes, as_integer, distinct_axes
from ..._call import Call, op
from ..._shapes import clamped_offset
from ..._types import Array, ArrayLike, Axes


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
