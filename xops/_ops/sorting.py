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
    """Put the elements of the ranks `kth` where sorting would, with none greater before them.

    The order between those places is unspecified, and differs between backends. NaN is the
    greatest value. With `axis=None`, `a` is flattened. If `kth` is an array on a GPU, checking
    it waits for the GPU.

    On Dask, the axis is brought into one chunk.

    Examples
    --------
    >>> xops.partition([7, 1, 4], 1)
    array([1, 4, 7])
    """
    backend, x = as_array(call, "a", a)
    x, ranks, axis = _partition_arguments(call, backend, x, kth, axis)
    if ranks:
        return prims.partition(backend, x, ranks, axis)
    return prims.sort(backend, x, axis, stable=False)  # which suits any ranks, even unknown ones


@op
def argpartition(
    call: Call, a: ArrayLike, kth: int | Sequence[int], axis: int | None = -1
) -> Array:
    """Indices that would `partition` an array along an axis.

    On Dask, the axis is brought into one chunk.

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
    """The indices that sort by the last key, then by the one before it, and so on.

    The keys have one shape and any dtypes. The sort is stable, and NaNs tie as the greatest value.

    On Dask, the axis is brought into one chunk.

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
