"""Partial sorts, and sorting by several keys."""

from collections.abc import Sequence
from typing import Any

from .. import _primitives as prims
from .._args import (
    as_array,
    as_arrays,
    as_axis,
    check_kind,
    each_named,
    equally_long,
    require_length,
)
from .._args.scalars import as_integers
from .._backends import Backend, backend_of
from .._call import Call, op
from .._primitives.precision import index_dtype
from .._shapes import extent
from .._types import Array, ArrayLike

__all__ = ["argpartition", "lexsort", "partition"]


@op
def partition(call: Call, a: ArrayLike, kth: int | Sequence[int], axis: int | None = -1) -> Array:
    """Partially sort an array, so that the elements at positions `kth` are in their sorted places.

    No element before such a position is greater, and none after it is smaller. The order is
    otherwise unspecified, and differs between backends. NaN counts as the largest value.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    a : array_like
        The values to partition.
    kth : int or sequence of int
        Positions in the sorted order, counting from 0, or from the end if negative. If it is an
        array on a GPU, checking it waits for the GPU. A traced `kth` is not checked, and the axis
        is then fully sorted.
    axis : int or None, default -1
        The axis to partition along. With None, `a` is flattened.

    Returns
    -------
    array
        In the dtype and shape of `a`, or 1-d if `axis` is None.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `kth` is not of integers.
    ValueError
        If `kth` is out of range.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.argpartition : Gives the indices instead of the values.
    xops.topk : Gives only the k largest or smallest elements, sorted.

    Examples
    --------
    >>> xops.partition([7, 1, 4], 1)
    array([1, 4, 7])
    """
    backend, x = as_array(call, "a", a)
    x, ranks, axis = _partition_arguments(call, backend, x, kth, axis)
    if ranks:
        return prims.partition(backend, x, ranks, axis)
    # A full sort is a valid partition for any ranks, even unknown ones.
    return prims.sort(backend, x, axis, stable=False)


@op
def argpartition(
    call: Call, a: ArrayLike, kth: int | Sequence[int], axis: int | None = -1
) -> Array:
    """Find the indices that would partition an array along an axis.

    Taking elements in this order puts those at positions `kth` in their sorted places, with none
    greater before them and none smaller after. The order is otherwise unspecified.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    a : array_like
        The values to partition. NaN counts as the largest.
    kth : int or sequence of int
        Positions in the sorted order, as in `xops.partition`.
    axis : int or None, default -1
        The axis to partition along. With None, `a` is flattened.

    Returns
    -------
    array
        Indices along `axis`, in the index dtype. The shape is that of `a`, or 1-d if `axis` is
        None.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `kth` is not of integers.
    ValueError
        If `kth` is out of range.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.partition : Gives the values instead of the indices.
    xops.topk : Gives only the k largest or smallest elements, sorted, with their indices.

    Examples
    --------
    >>> xops.argpartition([7, 1, 4], 1)
    array([1, 2, 0])
    """
    backend, x = as_array(call, "a", a)
    x = x if x.ndim else backend.xp.reshape(x, (1,))
    x, ranks, axis = _partition_arguments(call, backend, x, kth, axis)
    if ranks:
        return prims.argpartition(backend, x, ranks, axis)
    return prims.argsort(backend, x, axis, stable=False)


@op
def lexsort(call: Call, keys: Sequence[ArrayLike] | Array, axis: int = -1) -> Array:
    """Find the indices that sort by several keys, of which the last is the primary one.

    Ties in the last key are broken by the key before it, and so on. The sort is stable. NaNs count
    as equal to each other, and larger than any number.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    keys : sequence of array_like, or array
        The sort keys, all of one shape. Their dtypes may differ. A single array holds one key in
        each slice along its first axis.
    axis : int, default -1
        The axis of each key to sort along.

    Returns
    -------
    array
        Indices along `axis`, in the shape of one key and in the index dtype.

    Raises
    ------
    TypeError
        If `keys` is not a sequence of numeric arrays.
    ValueError
        If the keys differ in shape, or if there are none (a `TypeError` in NumPy).
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.argsort : Sorts by a single key.

    Examples
    --------
    >>> xops.lexsort(([9, 8, 7], [1, 0, 1]))
    array([1, 2, 0])
    """
    backend, arrays = as_arrays(call, **each_named(call, "keys", keys))
    first = arrays[0]

    def error() -> Exception:
        shapes = " and ".join(map(str, dict.fromkeys(tuple(key.shape) for key in arrays)))
        return call.value_error(f"keys must all have one shape, got {shapes}")

    arrays = equally_long(backend, error, *[(key, range(key.ndim)) for key in arrays])
    axis = as_axis(call, axis, max(first.ndim, 1))
    if first.ndim == 0:
        return backend.xp.zeros_like(first, dtype=index_dtype(backend, first))
    return prims.lexical_order(backend, arrays[::-1], axis)


def _partition_arguments(
    call: Call, backend: Backend, x: Array, kth: Any, axis: Any
) -> tuple[Array, list[int] | None, int]:
    """The array, the distinct ranks in order, and the axis. Ranks of None call for a full sort."""
    if axis is None:
        x, axis = backend.xp.reshape(x, (-1,)), 0
    axis = as_axis(call, axis, x.ndim)
    if backend_of(kth) is backend and backend.is_lazy(kth):
        check_kind(call, "kth", backend, kth, "iu")
        return x, None, axis
    ranks, length = as_integers(call, "kth", kth), extent(x, axis)
    if 0 in x.shape:
        return x, None, axis
    if length is None:
        reach = max([rank + 1 if rank >= 0 else -rank for rank in ranks], default=0)
        problem = f"kth is out of bounds: it needs an axis of length {reach}"
        x = require_length(
            backend, x, axis, lambda n: (n >= reach) | (n == 0), lambda: call.value_error(problem)
        )
        return x, None, axis
    for rank in ranks:
        if not -length <= rank < length:
            raise call.value_error(f"kth is {rank}, out of bounds for an axis of length {length}")
    return x, sorted({rank % length for rank in ranks}), axis
