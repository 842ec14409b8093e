"""Intersections, unions and differences."""

import math
from collections.abc import Callable
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_arrays, as_flag, promoted, required
from ..._args.arrays import common_traits, on_host
from ..._args.literals import read_literal
from ..._backends import NUMPY, Backend, backend_of
from ..._call import Call, op
from ..._numerics.exact import cast_exactly, literal_exactly
from ..._primitives.groups import Request
from ..._primitives.ordering import run_starts
from ..._primitives.precision import lacks_digits_for
from ..._shapes import extent
from ..._types import Array, ArrayLike
from .._compaction import as_fill, as_size, compacted
from .membership import is_member


@op
def intersect1d(
    call: Call,
    ar1: ArrayLike,
    ar2: ArrayLike,
    assume_unique: bool = False,
    return_indices: bool = False,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Any:
    """The distinct values that are in both arrays, in ascending order and the promoted dtype.

    Values are compared exactly, as in `isin`, so NaN is in no intersection.

    On Dask, the distinct values must fit a chunk.

    Parameters
    ----------
    ar1, ar2 : array_like
        Of any shape.
    assume_unique : bool
        A hint that neither input repeats a value. The answer does not depend on it.
    return_indices : bool
        Also return where each value first occurs in the flattened `ar1` and `ar2`.
    size, fill_value : optional
        As in `unique`.

    Examples
    --------
    >>> xops.intersect1d([4, 1, 3, 3], [3, 4, 5], return_indices=True)
    (array([3, 4]), array([2, 0]), array([0, 1]))
    """
    as_flag(call, "assume_unique", assume_unique)
    return_indices = as_flag(call, "return_indices", return_indices)
    if not return_indices:
        ar1, ar2 = _matchable(call, ar1, ar2), _matchable(call, ar2, ar1)
    backend, x1, x2, size = _operands(call, as_arrays, ar1, ar2, size)
    x1, x2 = _comparable(call, backend, ar1, ar2, x1, x2)
    is_merged = size is None and x1.dtype == x2.dtype and not backend.allows_unknown_sizes
    if is_merged and not return_indices:
        merged = _merged_sets(backend, x1, x2)
        return _kept(call, backend, merged, ~run_starts(backend, merged), size, fill_value)
    if is_merged:
        return _twins(call, backend, x1, x2, fill_value)
    values, first, mask = _distinct(backend, x1, size, return_indices)
    mask = is_member(backend, values, x2) & mask
    dtype = backend.dtype(common_traits(backend, (x1, x2)).name, backend.device(x1))
    common = _kept(call, backend, backend.cast(values, dtype), mask, size, fill_value)
    if not return_indices:
        return common
    in_ar1 = _kept(call, backend, first, mask, size)
    values, first, mask = _distinct(backend, x2, size, True)
    return common, in_ar1, _kept(call, backend, first, is_member(backend, values, x1) & mask, size)


@op
def union1d(
    call: Call,
    ar1: ArrayLike,
    ar2: ArrayLike,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """The distinct values that are in either array, in ascending order.

    The arrays are first promoted to one dtype. NaNs become one last entry. `size` and `fill_value`
    are as in `unique`.

    On Dask, the distinct values must fit a chunk.

    Examples
    --------
    >>> xops.union1d([[3, 1]], [2, 3])
    array([1, 2, 3])
    """
    backend, x1, x2, size = _operands(call, promoted, ar1, ar2, size)
    both, fill = backend.xp.concat([x1, x2]), as_fill(call, backend, fill_value, x1)
    return prims.grouping(backend, both, Request(equal_nan=True, size=size, fill=fill)).values


@op
def setdiff1d(
    call: Call,
    ar1: ArrayLike,
    ar2: ArrayLike,
    assume_unique: bool = False,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """The distinct values of `ar1` that are not in `ar2`, in ascending order and its dtype.

    Values are compared exactly, as in `isin`, so every NaN of `ar1` remains. With `assume_unique`,
    what remains is neither sorted nor rid of repeats. `size` and `fill_value` are as in `unique`.

    On Dask, the distinct values must fit a chunk.

    Examples
    --------
    >>> xops.setdiff1d([4, 1, 3, 1], [3, 5])
    array([1, 4])
    """
    assume_unique = as_flag(call, "assume_unique", assume_unique)
    backend, x1, x2, size = _operands(call, as_arrays, ar1, _matchable(call, ar2, ar1), size)
    compared, x2 = _comparable(call, backend, ar1, ar2, x1, x2)
    if assume_unique:
        return _kept(call, backend, x1, ~is_member(backend, compared, x2), size, fill_value)
    if compared is not x1:  # Python floats were rounded to be compared, but are returned whole
        x2 = backend.xp.where(is_member(backend, compared, x2), x1, math.nan)
    if size is None and not backend.allows_unknown_sizes:
        x2 = prims.grouping(
            backend, x2, Request()
        ).values  # two sorted sets are the quickest to compare
    values, _, mask = _distinct(backend, x1, size)
    mask = ~is_member(backend, values, x2) & mask
    return _kept(call, backend, values, mask, size, fill_value)


@op
def setxor1d(
    call: Call,
    ar1: ArrayLike,
    ar2: ArrayLike,
    assume_unique: bool = False,
    *,
    size: int | None = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """The distinct values that are in only one of two arrays, in ascending order.

    The arrays are first promoted to one dtype. Every NaN remains. The answer does not depend on
    the hint `assume_unique`. `size` and `fill_value` are as in `unique`.

    On Dask, the distinct values must fit a chunk.

    Examples
    --------
    >>> xops.setxor1d([4, 1, 3, 1], [3, 5])
    array([1, 4, 5])
    """
    as_flag(call, "assume_unique", assume_unique)
    backend, x1, x2, size = _operands(call, promoted, ar1, ar2, size)
    if size is None and not backend.allows_unknown_sizes:
        values = _merged_sets(backend, x1, x2)
        mask = _are_lone(backend, values)
    else:
        values, _, mask = _distinct(backend, backend.xp.concat([x1, x2]), size)
        mask = mask & ~(is_member(backend, values, x1) & is_member(backend, values, x2))
    return _kept(call, backend, values, mask, size, fill_value)


def _matchable(call: Call, given: ArrayLike, other: ArrayLike) -> ArrayLike:
    """Beside integers that outgrow the device's floats, the host data that could match one."""
    backend = backend_of(other)
    if given is None or backend is None or other.dtype not in backend.traits:
        return given
    host = on_host(call, "an operand", given) if lacks_digits_for(backend, other) else None
    if host is None:
        return given
    numpy = NUMPY
    values, kept = cast_exactly(numpy, host, numpy.dtypes[backend.traits[other.dtype].name])
    return backend.from_numpy(values if kept is None else values[kept], backend.device(other))


def _operands(
    call: Call,
    read: Callable[..., tuple[Backend, list[Array]]],
    ar1: ArrayLike,
    ar2: ArrayLike,
    size: Any,
) -> tuple[Backend, Array, Array, int | None]:
    """The backend, both arrays flattened, and the size."""
    backend, arrays = read(call, **required(call, ar1=ar1, ar2=ar2))
    x1, x2 = [backend.xp.reshape(x, (-1,)) for x in arrays]
    return backend, x1, x2, as_size(call, backend, size, x1 if backend.is_lazy(x1) else x2)


def _distinct(
    backend: Backend, x: Array, size: int | None, with_first: bool = False
) -> tuple[Array, Array, Array | bool]:
    """The distinct values, where each first occurs, and a mask that leaves out any padding.

    If the result is to have a fixed size, these must have one too: that of `x`, if it is known.
    """
    if size is None or extent(x, 0) is None:
        groups = prims.grouping(backend, x, Request(first=with_first))
        return groups.values, groups.first, True
    groups = prims.grouping(backend, x, Request(first=with_first, counts=True, size=x.shape[0]))
    return groups.values, groups.first, groups.counts > 0


def _merged_sets(backend: Backend, x1: Array, x2: Array) -> Array:
    """The distinct values of each, sorted together, so that a shared one lies by its twin."""
    sets = [prims.grouping(backend, x, Request()).values for x in (x1, x2)]
    return prims.sort(backend, backend.xp.concat(sets), 0)


def _twins(
    call: Call, backend: Backend, x1: Array, x2: Array, fill_value: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """The values that two vectors of one dtype share, and where each first has them."""
    xp = backend.xp
    one, other = [prims.grouping(backend, x, Request(first=True)) for x in (x1, x2)]
    values, first = xp.concat([one.values, other.values]), xp.concat([one.first, other.first])
    del one, other  # together as large as what follows
    order = prims.argsort(backend, values, 0)
    values = xp.take(values, order)
    from_x2 = ~run_starts(backend, values)
    from_x1 = xp.roll(from_x2, -1)
    in_x1, in_x2 = [
        xp.take(first, prims.compact(backend, order, mask)) for mask in (from_x1, from_x2)
    ]
    return _kept(call, backend, values, from_x1, None, fill_value), in_x1, in_x2


def _are_lone(backend: Backend, ordered: Array) -> Array:
    starts = run_starts(backend, ordered)
    return starts & backend.xp.roll(starts, -1)


def _kept(
    call: Call,
    backend: Backend,
    x: Array,
    mask: Array,
    size: int | None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """What a mask selects, padded by default with the first of it."""
    if fill_value is None and size is not None:
        return prims.compact(backend, x, mask, size, prims.compact(backend, x, mask, 1)[0])
    return compacted(call, backend, x, mask, size, fill_value)


def _comparable(
    call: Call, backend: Backend, ar1: ArrayLike, ar2: ArrayLike, x1: Array, x2: Array
) -> tuple[Array, Array]:
    """The arrays made from two arguments, with Python floats in the floating dtype beside them."""

    def beside(other: Array, name: str, given: ArrayLike, x: Array) -> Array:
        traits = backend.traits[other.dtype]
        if traits.name == "float64" or not traits.is_inexact:
            return x
        literal = read_literal(call, name, given)
        if literal is None or literal.widest is not float:
            return x
        x, kept = literal_exactly(literal, Place(backend, backend.device(other)), other.dtype)
        return backend.xp.reshape(x if kept is None else backend.xp.where(kept, x, math.nan), (-1,))

    return beside(x2, "ar1", ar1, x1), beside(x1, "ar2", ar2, x2)
