"""The distinct values of an array, ascending. Each NaN is distinct, and -0.0 equals 0.0."""

from typing import NamedTuple

from .. import _primitives as prims
from .._args import as_array
from .._call import Call, op
from .._primitives.groups import Groups, Request
from .._types import Array, ArrayLike


class UniqueAllResult(NamedTuple):
    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array


class UniqueCountsResult(NamedTuple):
    values: Array
    counts: Array


class UniqueInverseResult(NamedTuple):
    values: Array
    inverse_indices: Array


_ALL = Request(first=True, inverse=True, counts=True)
_COUNTS = Request(counts=True)
_INVERSE = Request(inverse=True)
_VALUES = Request()


@op
def unique_all(call: Call, x: ArrayLike, /) -> UniqueAllResult:
    """Find the distinct values of `x`, with their first positions, inverse indices and counts.

    The result is the named tuple ``(values, indices, inverse_indices, counts)``. `indices` point
    into the flattened `x`, and ``values[inverse_indices]`` rebuilds `x`. The values ascend. Each
    NaN counts as distinct, and -0.0 equals 0.0.

    Notes
    -----
    On PyTorch, array-api-compat lacks this function, and xops adds it for every dtype. On Dask, the
    distinct values must fit one chunk.
    """
    return UniqueAllResult(*_groups(call, x, _ALL))


@op
def unique_counts(call: Call, x: ArrayLike, /) -> UniqueCountsResult:
    """Find the distinct values of `x`, and how often each occurs.

    The result is the named tuple ``(values, counts)``. The values ascend. Each NaN counts as
    distinct, and -0.0 equals 0.0.

    Notes
    -----
    On PyTorch, xops adds complex dtypes. On Dask, the distinct values must fit one chunk.
    """
    groups = _groups(call, x, _COUNTS)
    return UniqueCountsResult(groups.values, groups.counts)


@op
def unique_inverse(call: Call, x: ArrayLike, /) -> UniqueInverseResult:
    """Find the distinct values of `x`, and the indices into them that rebuild `x`.

    The result is the named tuple ``(values, inverse_indices)``. The values ascend. Each NaN counts
    as distinct, and -0.0 equals 0.0.

    Notes
    -----
    On PyTorch, xops adds complex dtypes. On Dask, the distinct values must fit one chunk.
    """
    groups = _groups(call, x, _INVERSE)
    return UniqueInverseResult(groups.values, groups.inverse)


@op
def unique_values(call: Call, x: ArrayLike, /) -> Array:
    """Find the distinct values of `x`, as a vector.

    The values ascend. Each NaN counts as distinct, and -0.0 equals 0.0.

    Notes
    -----
    On PyTorch, xops adds complex dtypes. On Dask, the distinct values must fit one chunk.
    """
    return _groups(call, x, _VALUES).values


def _groups(call: Call, x: ArrayLike, request: Request) -> Groups:
    backend, x = as_array(call, "x", x)
    if x.ndim == 1:
        return prims.grouping(backend, x, request)
    groups = prims.grouping(backend, backend.xp.reshape(x, (-1,)), request)
    if not request.inverse:
        return groups
    values, first, inverse, counts = groups
    return Groups(values, first, backend.xp.reshape(inverse, x.shape), counts)
