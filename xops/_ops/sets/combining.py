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
    """Find the intersection of two arrays: the sorted, distinct values that are in both.

    Values are compared exactly, as in `xops.isin`, where NumPy first promotes them. NaN equals
    nothing, so it is never in the result.

    On Dask, the distinct values must fit in one chunk.

    Parameters
    ----------
    ar1, ar2 : array_like
        Arrays of any shape, which are flattened.
    assume_unique : bool, default False
        A hint that neither input repeats a value. Unlike in NumPy, the answer does not depend on
        it.
    return_indices : bool, default False
        Whether to also return where each value first occurs in the flattened `ar1` and `ar2`.
    size : int, optional
        Cut or pad the result to this length. Without it the length depends on the values, so the
        call cannot be traced and waits for a GPU.
    fill_value : scalar, optional
        The padding for `size`. By default it is the first entry of the result, or zero if there is
        none.

    Returns
    -------
    array or tuple of array
        The common values: 1-d, ascending, and in the promoted dtype. With `return_indices`, a tuple
        of those, their indices in `ar1` and their indices in `ar2`.

    Raises
    ------
    TypeError
        If an input is not numeric, or is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the result's dtype.

    See Also
    --------
    xops.isin : Gives a mask of the common elements, in the shape of the first array.
    xops.union1d : The values that are in either array.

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
    """Find the union of two arrays: the sorted, distinct values that are in either.

    All NaNs are merged into one, which comes last.

    On Dask, the distinct values must fit in one chunk.

    Parameters
    ----------
    ar1, ar2 : array_like
        Arrays of any shape, which are flattened and promoted to one dtype. Unlike in NumPy, a
        Python scalar is weak, so an int must fit the integer dtype of the other array.
    size : int, optional
        Cut or pad the result to this length. Without it the length depends on the values, so the
        call cannot be traced and waits for a GPU.
    fill_value : scalar, optional
        The padding for `size`. By default it is the first entry of the result, or zero if there is
        none.

    Returns
    -------
    array
        1-d, ascending, and in the promoted dtype.

    Raises
    ------
    TypeError
        If an input is not numeric, or is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the result's dtype.

    See Also
    --------
    xops.unique : The distinct values of one array.
    xops.intersect1d : The values that are in both arrays.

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
    """Find the set difference: the sorted, distinct values of `ar1` that are not in `ar2`.

    Values are compared exactly, as in `xops.isin`, where NumPy first promotes them. NaN equals
    nothing, so every NaN of `ar1` remains, where NumPy merges them into one.

    On Dask, the distinct values must fit in one chunk.

    Parameters
    ----------
    ar1 : array_like
        The values to choose from, in any shape.
    ar2 : array_like
        The values to remove, in any shape.
    assume_unique : bool, default False
        If True, the remaining elements keep their order in `ar1`, and any repeats.
    size : int, optional
        Cut or pad the result to this length. Without it the length depends on the values, so the
        call cannot be traced and waits for a GPU.
    fill_value : scalar, optional
        The padding for `size`. By default it is the first entry of the result, or zero if there is
        none.

    Returns
    -------
    array
        1-d, in the dtype of `ar1`.

    Raises
    ------
    TypeError
        If an input is not numeric, or is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the result's dtype.

    See Also
    --------
    xops.setxor1d : Also includes the values that are only in `ar2`.
    xops.isin : With ``invert=True``, gives a mask in the shape of the first array.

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
    if compared is not x1:  # Python floats were rounded to compare, but are returned unrounded
        x2 = backend.xp.where(is_member(backend, compared, x2), x1, math.nan)
    if size is None and not backend.allows_unknown_sizes:
        # Membership is quickest when both sides are sorted and distinct.
        x2 = prims.grouping(backend, x2, Request()).values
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
    """Find the symmetric difference: the sorted, distinct values that are in only one array.

    NaN equals nothing, so every NaN remains, where NumPy merges those of each input.

    On Dask, the distinct values must fit in one chunk.

    Parameters
    ----------
    ar1, ar2 : array_like
        Arrays of any shape, which are flattened and promoted to one dtype. Unlike in NumPy, a
        Python scalar is weak, so an int must fit the integer dtype of the other array.
    assume_unique : bool, default False
        A hint that neither input repeats a value. Unlike in NumPy, the answer does not depend on
        it.
    size : int, optional
        Cut or pad the result to this length. Without it the length depends on the values, so the
        call cannot be traced and waits for a GPU.
    fill_value : scalar, optional
        The padding for `size`. By default it is the first entry of the result, or zero if there is
        none.

    Returns
    -------
    array
        1-d, ascending, and in the promoted dtype.

    Raises
    ------
    TypeError
        If an input is not numeric, or is traced and `size` is not given.
    ValueError
        If `size` is negative, or `fill_value` does not fit the result's dtype.

    See Also
    --------
    xops.setdiff1d : Only the values that are in the first array and not the second.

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
    """Convert host data to the integer dtype of `other`, where floats would round it.

    This applies only when `other` holds wide integers on a device without float64. Values that its
    dtype cannot hold could match nothing, and are dropped. In any other case, `given` is returned
    as it is.
    """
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

    When the caller's result has a fixed `size`, these need a static shape too, so they are padded
    to the length of `x` if that is known.
    """
    if size is None or extent(x, 0) is None:
        groups = prims.grouping(backend, x, Request(first=with_first))
        return groups.values, groups.first, True
    groups = prims.grouping(backend, x, Request(first=with_first, counts=True, size=x.shape[0]))
    return groups.values, groups.first, groups.counts > 0


def _merged_sets(backend: Backend, x1: Array, x2: Array) -> Array:
    """The distinct values of each array, sorted together. A shared value appears twice in a row."""
    sets = [prims.grouping(backend, x, Request()).values for x in (x1, x2)]
    return prims.sort(backend, backend.xp.concat(sets), 0)


def _twins(
    call: Call, backend: Backend, x1: Array, x2: Array, fill_value: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """The values shared by two vectors of one dtype, and the first index of those in each."""
    xp = backend.xp
    one, other = [prims.grouping(backend, x, Request(first=True)) for x in (x1, x2)]
    values, first = xp.concat([one.values, other.values]), xp.concat([one.first, other.first])
    del one, other  # freed early, to lower the peak memory
    order = prims.argsort(backend, values, 0)
    values = xp.take(values, order)
    from_x2 = ~run_starts(backend, values)
    from_x1 = xp.roll(from_x2, -1)
    in_x1, in_x2 = [
        xp.take(first, prims.compact(backend, order, mask)) for mask in (from_x1, from_x2)
    ]
    return _kept(call, backend, values, from_x1, None, fill_value), in_x1, in_x2


def _are_lone(backend: Backend, ordered: Array) -> Array:
    """A mask of the elements of a sorted vector that equal neither neighbour."""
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
    """The elements that a mask selects. By default, `size` pads with the first of them."""
    if fill_value is None and size is not None:
        return prims.compact(backend, x, mask, size, prims.compact(backend, x, mask, 1)[0])
    return compacted(call, backend, x, mask, size, fill_value)


def _comparable(
    call: Call, backend: Backend, ar1: ArrayLike, ar2: ArrayLike, x1: Array, x2: Array
) -> tuple[Array, Array]:
    """`x1` and `x2`, with any that came from Python floats cast to the other's floating dtype.

    `ar1` and `ar2` are the user's arguments, from which the arrays were made.
    """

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
