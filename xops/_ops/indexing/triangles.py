"""The indices of a matrix's lower or upper triangle, in row-major order."""

from typing import Any

from ... import _primitives as prims
from ..._args import (
    Place,
    as_array,
    as_count,
    as_integer,
    check_allocatable,
    check_known_sizes,
    check_ndim,
    locate,
)
from ..._call import Call, op
from ..._types import Array, ArrayLike, Device, Namespace


@op
def tril_indices(
    call: Call,
    n: int,
    k: int = 0,
    m: int | None = None,
    *,
    device: Device = None,
    xp: Namespace = None,
    like: Array = None,
) -> tuple[Array, Array]:
    """Make the indices of the lower triangle of an `n` by `m` matrix.

    Parameters
    ----------
    n : int
        The number of rows.
    k : int, default 0
        The highest diagonal to include: 0 is the main one, and -1 leaves it out.
    m : int, optional
        The number of columns. By default, `n`.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    tuple of array
        The row indices and the column indices, as vectors in the index dtype, in row-major order.

    Raises
    ------
    TypeError
        If `n`, `k` or `m` is not an integer.
    ValueError
        If `n` or `m` is negative, where NumPy gives empty arrays.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.triu_indices : Gives the upper triangle.
    xops.tril_indices_from : Takes the shape and device from a matrix.
    xops.tri : Gives the triangle as a mask.

    Examples
    --------
    >>> xops.tril_indices(2)
    (array([0, 1, 1]), array([0, 0, 1]))
    """
    place = locate(call, {"n": n}, like=like, xp=xp, device=device)
    return _triangle(call, place, n, m, k, lower=True)


@op
def triu_indices(
    call: Call,
    n: int,
    k: int = 0,
    m: int | None = None,
    *,
    device: Device = None,
    xp: Namespace = None,
    like: Array = None,
) -> tuple[Array, Array]:
    """Make the indices of the upper triangle of an `n` by `m` matrix.

    Parameters
    ----------
    n : int
        The number of rows.
    k : int, default 0
        The lowest diagonal to include: 0 is the main one, and 1 leaves it out.
    m : int, optional
        The number of columns. By default, `n`.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    tuple of array
        The row indices and the column indices, as vectors in the index dtype, in row-major order.

    Raises
    ------
    TypeError
        If `n`, `k` or `m` is not an integer.
    ValueError
        If `n` or `m` is negative, where NumPy gives empty arrays.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.tril_indices : Gives the lower triangle.
    xops.triu_indices_from : Takes the shape and device from a matrix.

    Examples
    --------
    >>> xops.triu_indices(3, k=1)
    (array([0, 0, 1]), array([1, 2, 2]))
    """
    place = locate(call, {"n": n}, like=like, xp=xp, device=device)
    return _triangle(call, place, n, m, k, lower=False)


@op
def tril_indices_from(call: Call, arr: ArrayLike, k: int = 0) -> tuple[Array, Array]:
    """Make the indices of the lower triangle of a given matrix.

    Parameters
    ----------
    arr : array_like
        A matrix. Its values are not read.
    k : int, default 0
        The highest diagonal to include: 0 is the main one, and -1 leaves it out.

    Returns
    -------
    tuple of array
        The row indices and the column indices, in row-major order, as vectors in the index dtype on
        the device of `arr`.

    Raises
    ------
    TypeError
        If `k` is not an integer.
    ValueError
        If `arr` is not 2-d.

    See Also
    --------
    xops.tril_indices : Takes the size instead of a matrix.
    xops.numpy.tril : Zeroes the elements outside the triangle.

    Examples
    --------
    >>> xops.tril_indices_from(np.ones((2, 3)), k=-1)
    (array([1]), array([0]))
    """
    return _triangle(call, *_matrix(call, arr), k, lower=True)


@op
def triu_indices_from(call: Call, arr: ArrayLike, k: int = 0) -> tuple[Array, Array]:
    """Make the indices of the upper triangle of a given matrix.

    Parameters
    ----------
    arr : array_like
        A matrix. Its values are not read.
    k : int, default 0
        The lowest diagonal to include: 0 is the main one, and 1 leaves it out.

    Returns
    -------
    tuple of array
        The row indices and the column indices, in row-major order, as vectors in the index dtype on
        the device of `arr`.

    Raises
    ------
    TypeError
        If `k` is not an integer.
    ValueError
        If `arr` is not 2-d.

    See Also
    --------
    xops.triu_indices : Takes the size instead of a matrix.
    xops.numpy.triu : Zeroes the elements outside the triangle.

    Examples
    --------
    >>> xops.triu_indices_from(np.ones((2, 3)), k=2)
    (array([0]), array([2]))
    """
    return _triangle(call, *_matrix(call, arr), k, lower=False)


def _matrix(call: Call, arr: ArrayLike) -> tuple[Place, int, int]:
    backend, arr = as_array(call, "arr", arr)
    check_ndim(call, "arr", arr, 2, 2)
    check_known_sizes(call, *arr.shape)
    rows, columns = [as_count(call, "each length of arr", length) for length in arr.shape]
    return Place(backend, backend.device(arr)), rows, columns


def _triangle(call: Call, place: Place, n: Any, m: Any, k: Any, lower: bool) -> tuple[Array, Array]:
    n = as_count(call, "n", n)
    m = n if m is None else as_count(call, "m", m)
    k = max(-n, min(as_integer(call, "k", k), m))
    # Row i has i + split elements, clipped to 0..m, to the left of the triangle's boundary.
    split = k + 1 if lower else k
    left = _area_to_the_left(n + split, m) - _area_to_the_left(split, m)
    count = left if lower else n * m - left
    check_allocatable(call, "the triangle", (max(count, n),))
    return prims.triangle_indices(place.backend, n, m, k, lower, count, place.device)


def _area_to_the_left(columns: int, m: int) -> int:
    """The sum of all the numbers from 0 up to `columns`, exclusive, each capped at `m`."""
    rising = max(min(columns, m), 0)
    return rising * (rising - 1) // 2 + max(columns - m, 0) * m
