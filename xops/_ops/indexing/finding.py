"""Ops that keep what a condition selects, so that the length of the result depends on values."""

from typing import Any

from ..._args import as_array, as_arrays, as_axis, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import index_dtype
from ..._shapes import along
from ..._types import Array, ArrayLike
from .._compaction import as_fill, as_size, compacted
from .._indices import BadIndexError
from .._scattering import from_front, to_front
from .coordinates import unravelled


@op
def flatnonzero(
    call: Call, a: ArrayLike, *, size: int | None = None, fill_value: ArrayLike | None = None
) -> Array:
    """Find the flat positions, in row-major order, of the elements that are not zero.

    Parameters
    ----------
    a : array_like
        Values or a mask, of any shape. NaN counts as non-zero.
    size : int, optional
        Cut or pad the result to this length. Without it, the op waits for a GPU and cannot be
        traced.
    fill_value : int, optional
        The padding. By default, 0.

    Returns
    -------
    array
        A vector of ascending positions, before any padding, in the index dtype.

    Raises
    ------
    TypeError
        If `a` is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` is not a scalar that fits the index dtype.

    See Also
    --------
    xops.argwhere : Gives a row of indices for each element.
    xops.extract : Gives the elements themselves.

    Examples
    --------
    >>> xops.flatnonzero([[0, 7], [3, 0]], size=3, fill_value=-1)
    array([ 1,  2, -1])
    """
    backend, a = as_array(call, "a", a)
    return _positions(call, backend, _flat_mask(backend, a), size, fill_value)


@op
def argwhere(
    call: Call, a: ArrayLike, *, size: int | None = None, fill_value: ArrayLike | None = None
) -> Array:
    """Find the indices of the elements that are not zero, with one row for each element.

    Parameters
    ----------
    a : array_like
        Values or a mask, of any shape. NaN counts as non-zero.
    size : int, optional
        Cut or pad the result to this many rows. Without it, the op waits for a GPU and cannot be
        traced.
    fill_value : array_like, optional
        The padding, as a scalar or one row. By default, 0.

    Returns
    -------
    array
        Shape ``(count, a.ndim)``, in the index dtype. The elements come in row-major order.

    Raises
    ------
    TypeError
        If `a` is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the index dtype or a row.

    See Also
    --------
    xops.numpy.nonzero : Gives an array for each axis, which can be used as an index.
    xops.flatnonzero : Gives positions in the flattened array.

    Examples
    --------
    >>> xops.argwhere([[0, 7], [3, 0]])
    array([[0, 1],
           [1, 0]])
    """
    backend, a = as_array(call, "a", a)
    xp = backend.xp
    size = as_size(call, backend, size, a)
    if size is None and a.ndim and backend.allows_unknown_sizes:
        return xp.stack(xp.nonzero(a), axis=1)
    positions = _positions(call, backend, _flat_mask(backend, a), size, -1)
    column = positions[:, None]
    rows = xp.stack(unravelled(positions, a.shape), axis=1) if a.ndim > 1 else column[:, : a.ndim]
    if size is None:
        return rows
    fill = as_fill(call, backend, fill_value, rows)
    return xp.where(column < 0, 0 if fill is None else fill, rows)


@op
def compress(
    call: Call,
    condition: ArrayLike,
    a: ArrayLike,
    axis: int | None = None,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """Keep the slices along an axis where a 1-d condition is true.

    Parameters
    ----------
    condition : array_like
        A vector that is non-zero for each slice to keep. If it is shorter than the axis, the
        remaining slices are dropped. If it is longer, its extra elements must be false.
    a : array_like
        The array to filter.
    axis : int, optional
        The axis along which to select. By default, `a` is flattened.
    size : int, optional
        Cut or pad the result to this many slices. Without it, the op waits for a GPU and cannot be
        traced.
    fill_value : array_like, optional
        The padding, as a scalar or one slice. By default, 0.

    Returns
    -------
    array
        The dtype and shape of `a`, but for the length of `axis`. Without `axis`, a vector.

    Raises
    ------
    TypeError
        If `condition` is traced and `size` is not given.
    ValueError
        If `condition` is not 1-d, `size` is negative, or `fill_value` does not fit the dtype or
        shape of a slice.
    IndexError
        If `condition` is true beyond the end of the axis. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.extract : Takes a mask of any shape, and gives elements.
    xops.numpy.take : Selects slices by their indices.

    Examples
    --------
    >>> xops.compress([False, True, True], [[1, 2, 3], [4, 5, 6]], axis=1)
    array([[2, 3],
           [5, 6]])
    """
    backend, (condition, a) = as_arrays(call, **required(call, condition=condition, a=a))
    if condition.ndim != 1:
        raise call.value_error(f"condition must be 1-d, got shape {tuple(condition.shape)}")
    return _compress(call, backend, condition, a, axis, size, fill_value)


@op
def extract(
    call: Call,
    condition: ArrayLike,
    arr: ArrayLike,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """Keep the elements where a condition is true, as indexing with a boolean mask does.

    Parameters
    ----------
    condition : array_like
        A mask that is non-zero for each element to keep. It is flattened, not broadcast.
    arr : array_like
        The array to filter, which is flattened too.
    size : int, optional
        Cut or pad the result to this length. Without it, the op waits for a GPU and cannot be
        traced.
    fill_value : scalar, optional
        The padding. By default, 0.

    Returns
    -------
    array
        A vector in the dtype of `arr`.

    Raises
    ------
    TypeError
        If `condition` is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` is not a scalar that fits the dtype.
    IndexError
        If `condition` is true beyond the end of `arr`. The error is also a `ValueError`.

    See Also
    --------
    xops.compress : Keeps whole slices along an axis.
    xops.flatnonzero : Gives the positions instead.

    Examples
    --------
    >>> xops.extract([[1, 0], [0, 1]], [[1, 2], [3, 4]], size=3)
    array([1, 4, 0])
    """
    backend, (condition, arr) = as_arrays(call, **required(call, condition=condition, arr=arr))
    return _compress(call, backend, condition, arr, None, size, fill_value)


def _compress(
    call: Call, backend: Backend, condition: Array, a: Array, axis: Any, size: Any, fill_value: Any
) -> Array:
    if axis is None or a.ndim == 0:
        a, axis = backend.xp.reshape(a, (-1,)), 0 if axis is None else axis
    axis = as_axis(call, axis, a.ndim)
    mask, length = _flat_mask(backend, condition), a.shape[axis]
    if mask.shape[0] > length:
        problem = f"{call.name}: condition is true beyond the array's length, {length}"
        mask = backend.require(mask[:length], ~mask[length:], lambda: BadIndexError(problem))
    elif mask.shape[0] < length:
        a = a[along(axis, slice(mask.shape[0]))]
    if axis and size is None:
        return backend.xp.take(a, _positions(call, backend, mask, None, None), axis=axis)
    kept = compacted(call, backend, to_front(backend, a, axis), mask, size, fill_value)
    return from_front(backend, kept, axis)


def _flat_mask(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    return xp.reshape(x if x.dtype == xp.bool else xp.not_equal(x, 0), (-1,))


def _positions(call: Call, backend: Backend, mask: Array, size: Any, fill_value: Any) -> Array:
    xp = backend.xp
    if as_size(call, backend, size, mask) is None:
        return xp.nonzero(mask)[0]
    dtype = index_dtype(backend, mask)
    everywhere = xp.arange(mask.shape[0], dtype=dtype, device=backend.device(mask))
    return compacted(call, backend, everywhere, mask, size, fill_value)
