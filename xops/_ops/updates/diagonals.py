"""Writing diagonals. Once its plane is flattened, a diagonal is a slice with a fixed step."""

import math
from typing import Literal

from ..._args import (
    as_array,
    as_flag,
    as_integer,
    check_allocatable,
    check_known_sizes,
    check_ndim,
    distinct_axes,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.writing import WHOLE
from ..._types import Array, ArrayLike
from ._operands import as_target, as_values, broadcast_values, refuse_in_place
from ._selection import spaced
from ._writing import write_slices


@op
def fill_diagonal(
    call: Call, x: ArrayLike, value: ArrayLike, /, wrap: bool = False, *, inplace: Literal[False]
) -> Array:
    """Fill the main diagonal of a copy of `x`.

    Parameters
    ----------
    x : array_like
        A matrix, or an array whose axes all have the same length.
    value : array_like
        The new diagonal. It is flattened, repeated or cut to the right length, and cast to the
        dtype of `x`.
    wrap : bool, default False
        Whether, in a tall matrix, to skip a row and start again each time the diagonal passes the
        last column.
    inplace : {False}
        Required. NumPy's function changes `x` and this one does not, so the argument keeps code
        written for NumPy from silently ignoring the result.

    Returns
    -------
    array
        A new array in the shape and dtype of `x`.

    Raises
    ------
    TypeError
        If `inplace` is missing, or `value` is complex and `x` is not.
    ValueError
        If `inplace` is True, `x` has an unsuitable shape, or a Python number does not fit its
        dtype.

    See Also
    --------
    xops.diagonal_scatter : Replaces any diagonal, also in a stack of matrices.

    Examples
    --------
    >>> xops.fill_diagonal(np.zeros((2, 3), int), [4, 5], inplace=False)
    array([[4, 0, 0],
           [0, 5, 0]])
    """
    refuse_in_place(call, inplace)
    wrap = as_flag(call, "wrap", wrap)
    place, x = as_target(call, x, "value", value)
    backend, xp = place.backend, place.backend.xp
    check_known_sizes(call, *x.shape)
    if x.ndim < 2 or (x.ndim > 2 and any(length != x.shape[0] for length in x.shape)):
        raise call.value_error(
            f"x must be a matrix, or have more axes all of one length; got shape {tuple(x.shape)}"
        )
    values = as_values(call, "value", place, value, x, "set")
    values = xp.reshape(values, (-1,))
    step = sum([x.shape[-1] ** power for power in range(x.ndim)])
    count = -(-math.prod(x.shape) // step) if wrap else min(x.shape)
    if values.shape[0] == 0:
        count = 0
    elif values.shape[0] > 1 and values.shape[0] != count:
        values = xp.take(values, xp.arange(count, device=place.device) % values.shape[0])
    flat = xp.reshape(x, (-1,))
    flat = write_slices(backend, flat, (spaced(0, count, step),), values, "set", reuse=False)
    return xp.reshape(flat, x.shape)


@op
def diagonal_scatter(
    call: Call, x: ArrayLike, values: ArrayLike, /, offset: int = 0, axis1: int = 0, axis2: int = 1
) -> Array:
    """Replace a diagonal in a copy of `x`: the elements that `xops.diagonal` would take.

    Parameters
    ----------
    x : array_like
        An array with at least two axes.
    values : array_like
        The new elements. They broadcast to the shape of ``diagonal(x, offset, axis1, axis2)``, and
        are cast to the dtype of `x`.
    offset : int, default 0
        Which diagonal to replace: 0 for the main one, positive for those above it, and negative for
        those below.
    axis1, axis2 : int
        The axes of the rows and of the columns. By default they are the first two.

    Returns
    -------
    array
        A new array in the shape and dtype of `x`.

    Raises
    ------
    TypeError
        If an input is not numeric, or `values` is complex and `x` is not.
    ValueError
        If `x` has fewer than two axes, `axis1` and `axis2` are the same axis, or `values` does not
        broadcast to the diagonal.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.diagonal : Reads the same elements.
    xops.diag_embed : Puts the values into matrices of zeros.

    Examples
    --------
    >>> xops.diagonal_scatter(np.zeros((2, 3), int), [4, 5], offset=1)
    array([[0, 4, 0],
           [0, 0, 5]])
    """
    place, x = as_target(call, x, "values", values)
    check_ndim(call, "x", x, 2)
    axes = distinct_axes(call, x.ndim, axis1, axis2)
    offset = as_integer(call, "offset", offset)
    values = as_values(call, "values", place, values, x, "set")
    return _with_diagonals(call, place.backend, x, values, offset, axes, reuse=False)


@op
def diag_embed(
    call: Call, x: ArrayLike, /, offset: int = 0, axis1: int = -2, axis2: int = -1
) -> Array:
    """Build a batch of diagonal matrices from the last axis of `x`.

    ``diagonal(result, offset, axis1, axis2)`` gives `x` back.

    Parameters
    ----------
    x : array_like
        The diagonals, of shape ``(..., n)``.
    offset : int, default 0
        Which diagonal to fill: 0 for the main one, positive for those above it, and negative for
        those below.
    axis1, axis2 : int
        The axes of the result that hold the rows and the columns. By default they are the last two.

    Returns
    -------
    array
        In the dtype of `x`, with one more axis, and zero off the diagonal. Both `axis1` and `axis2`
        have length ``n + abs(offset)``.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `offset` is not an integer.
    ValueError
        If `x` is 0-d, or `axis1` and `axis2` are the same axis.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.diag : Builds a single matrix from a vector.
    xops.diagonal_scatter : Writes a diagonal into an existing array.

    Examples
    --------
    >>> xops.diag_embed([4, 5], offset=-1)
    array([[0, 0, 0],
           [4, 0, 0],
           [0, 5, 0]])
    """
    backend, x = as_array(call, "x", x, min_ndim=1)
    axes = distinct_axes(call, x.ndim + 1, axis1, axis2)
    offset = as_integer(call, "offset", offset)
    shape = list(x.shape[:-1])
    for axis in sorted(axes):
        shape.insert(axis, x.shape[-1] + abs(offset))
    check_allocatable(call, "x with this offset", shape)
    zeros = backend.xp.zeros(tuple(shape), dtype=x.dtype, device=backend.device(x))
    return _with_diagonals(call, backend, zeros, x, offset, axes, reuse=True)


def _with_diagonals(
    call: Call,
    backend: Backend,
    x: Array,
    values: Array,
    offset: int,
    axes: tuple[int, int],
    *,
    reuse: bool,
) -> Array:
    xp = backend.xp
    check_known_sizes(call, *x.shape)
    if axes[0] > axes[1]:  # in this order, neighbouring axes merge without a copy
        axes, offset = (axes[1], axes[0]), -offset
    rows, columns = x.shape[axes[0]], x.shape[axes[1]]
    batch = [length for axis, length in enumerate(x.shape) if axis not in axes]
    top, left = max(-offset, 0), max(offset, 0)
    count = max(min(rows - top, columns - left), 0)
    values = broadcast_values(call, backend, values, (*batch, count))
    planes = xp.moveaxis(x, axes, (-2, -1))
    slices = (*(WHOLE,) * len(batch), spaced(top * columns + left, count, columns + 1))
    flat = xp.reshape(planes, (*batch, rows * columns))
    flat = write_slices(backend, flat, slices, values, "set", reuse)
    return xp.moveaxis(xp.reshape(flat, planes.shape), (-2, -1), axes)
