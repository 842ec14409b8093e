"""Operations on arrays as sets."""

import math
from typing import Any, NamedTuple

from .._args import Place, as_arrays, as_flag, promoted
from .._args.arrays import common_traits
from .._args.literals import read_literal
from .._backends import Backend
from .._backends.portable.grouping import Request
from .._backends.portable.ordering import run_starts
from .._call import Call, op
from .._types import Array, ArrayLike
from ._compaction import as_fill, as_size
from ._exact import literal_exactly
from .core.membership import is_member

__all__ = ["intersect1d", "setdiff1d", "setxor1d", "union1d"]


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
    backend, operands = as_arrays(call, ar1=ar1, ar2=ar2)
    x1, x2 = _comparable(call, backend, ar1, ar2, *_flattened(call, backend, operands))
    size = _as_size(call, backend, size, x1, x2)
    common = _distinct_where(backend, x1, is_member(backend, x1, x2), size, return_indices)
    dtype = backend.dtype(common_traits(backend, (x1, x2)).name, backend.device(x1))
    values = _kept(call, backend, backend.cast(common.values, dtype), common.mask, size, fill_value)
    if not return_indices:
        return values
    mirrored = _distinct_where(backend, x2, is_member(backend, x2, x1), size, True)
    return values, *[_kept(call, backend, own.first, own.mask, size) for own in (common, mirrored)]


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

    Examples
    --------
    >>> xops.union1d([[3, 1]], [2, 3])
    array([1, 2, 3])
    """
    backend, operands = promoted(call, ar1=ar1, ar2=ar2)
    both = backend.xp.concat(_flattened(call, backend, operands))
    size, fill = as_size(call, backend, size, both), as_fill(call, backend, fill_value, both)
    return backend.grouping(both, Request(equal_nan=True, size=size, fill=fill)).values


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

    Examples
    --------
    >>> xops.setdiff1d([4, 1, 3, 1], [3, 5])
    array([1, 4])
    """
    assume_unique = as_flag(call, "assume_unique", assume_unique)
    backend, operands = as_arrays(call, ar1=ar1, ar2=ar2)
    x1, x2 = _flattened(call, backend, operands)
    size = _as_size(call, backend, size, x1, x2)
    mask = ~is_member(backend, *_comparable(call, backend, ar1, ar2, x1, x2))
    if not assume_unique:
        x1, _, mask = _distinct_where(backend, x1, mask, size)
    return _kept(call, backend, x1, mask, size, fill_value)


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

    The arrays are first promoted to one dtype. Every NaN remains. `assume_unique` promises that
    neither input repeats a value. `size` and `fill_value` are as in `unique`.

    Examples
    --------
    >>> xops.setxor1d([4, 1, 3, 1], [3, 5])
    array([1, 4, 5])
    """
    assume_unique = as_flag(call, "assume_unique", assume_unique)
    backend, operands = promoted(call, ar1=ar1, ar2=ar2)
    xp = backend.xp
    x1, x2 = _flattened(call, backend, operands)
    size = _as_size(call, backend, size, x1, x2)
    if size is not None and not assume_unique:
        shared = xp.concat([is_member(backend, x1, x2), is_member(backend, x2, x1)])
        values, _, mask = _distinct_where(backend, xp.concat([x1, x2]), ~shared, size)
        return _kept(call, backend, values, mask, size, fill_value)
    sets = [x if assume_unique else backend.grouping(x, Request()).values for x in (x1, x2)]
    ordered = backend.sort(xp.concat(sets), 0)
    starts = run_starts(backend, ordered)
    return _kept(call, backend, ordered, starts & xp.roll(starts, -1), size, fill_value)


class _Candidates(NamedTuple):
    values: Array
    first: Array
    mask: Array | None
    """Which of them count; None if all do."""


def _distinct_where(
    backend: Backend, x: Array, mask: Array, size: int | None, with_first: bool = False
) -> _Candidates:
    """The distinct values that a mask selects. The mask treats equal values alike."""
    xp = backend.xp
    if size is None:
        groups = backend.grouping(backend.compact(x, mask), Request(first=with_first))
        first = xp.take(xp.nonzero(mask)[0], groups.first) if with_first else None
        return _Candidates(groups.values, first, None)
    groups = backend.grouping(x, Request(first=True, counts=True, size=x.shape[0]))
    return _Candidates(
        groups.values, groups.first, xp.take(mask, groups.first) & (groups.counts > 0)
    )


def _kept(
    call: Call,
    backend: Backend,
    x: Array,
    mask: Array | None,
    size: int | None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """What a mask selects, padded by default with the first of it."""
    fill = as_fill(call, backend, fill_value, x)
    if fill is None and size is not None:
        fill = backend.compact(x, mask, 1)[0]
    return x if mask is None else backend.compact(x, mask, size, fill)


def _flattened(call: Call, backend: Backend, operands: list[Array]) -> list[Array]:
    if operands[1] is None:
        raise call.type_error("ar2 must be numeric array data, got None")
    return [backend.xp.reshape(x, (-1,)) for x in operands]


def _as_size(call: Call, backend: Backend, size: Any, x1: Array, x2: Array) -> int | None:
    return as_size(call, backend, size, x1 if backend.is_lazy(x1) else x2)


def _comparable(
    call: Call, backend: Backend, ar1: ArrayLike, ar2: ArrayLike, x1: Array, x2: Array
) -> tuple[Array, Array]:
    """The arrays made from two arguments, with Python floats in the floating dtype beside them."""

    def beside(other: Array, name: str, given: ArrayLike, x: Array) -> Array:
        if x.dtype == other.dtype or not backend.traits[other.dtype].is_inexact:
            return x
        literal = read_literal(call, name, given)
        if literal is None or literal.widest is not float:
            return x
        x, kept = literal_exactly(literal, Place(backend, backend.device(other)), other.dtype)
        return backend.xp.reshape(x if kept is None else backend.xp.where(kept, x, math.nan), (-1,))

    return beside(x2, "ar1", ar1, x1), beside(x1, "ar2", ar2, x2)
