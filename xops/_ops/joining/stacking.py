"""Joining arrays along one axis, in the dtype that NumPy would promote them to."""

from collections.abc import Sequence

from ..._args import as_arrays, as_axis, as_dtype, each_named, equally_long, promoted
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, DTypeLike
from .._lifting import with_depth, with_leading_axes

_KINDS_IN_ORDER = "buifc"


@op
def append(call: Call, arr: ArrayLike, values: ArrayLike, axis: int | None = None) -> Array:
    """Make a new array with `values` joined to the end of `arr`.

    Parameters
    ----------
    arr, values : array_like
        The first part and the second. If `axis` is given, their shapes must match on every other
        axis.
    axis : int, optional
        The axis to join along. By default, both are flattened first.

    Returns
    -------
    array
        The joined array, which is 1-d if there is no `axis`, in the dtype that the inputs promote
        to.

    Raises
    ------
    TypeError
        If `arr` or `values` is not numeric.
    ValueError
        If the shapes differ on an axis other than `axis`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.concat : Joins any number of arrays at once.
    xops.insert : Adds values at any position.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.append([[1, 2], [3, 4]], 5)
    array([1, 2, 3, 4, 5])
    """
    backend, (arr, values) = promoted(call, arr=arr, values=values)
    if values is None:
        raise call.type_error("values must be numeric array data, got None")
    if axis is None:
        return backend.xp.concat([backend.xp.reshape(x, (-1,)) for x in (arr, values)])
    return _joined(call, "arr and values", backend, [arr, values], as_axis(call, axis, arr.ndim))


@op
def hstack(call: Call, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None = None) -> Array:
    """Join arrays side by side: along their second axis, or end to end if they are vectors.

    Parameters
    ----------
    tup : sequence of array_like
        The arrays to concatenate. A scalar counts as a vector of one element.
    dtype : dtype, optional
        The dtype of the result; by default, what the arrays promote to. It may be narrower than
        theirs, but not of a lower kind, such as integer for floats.

    Returns
    -------
    array
        The joined array, with at least one dimension.

    Raises
    ------
    TypeError
        If `tup` is not a sequence of numeric arrays, or `dtype` is of a lower kind than one of
        them.
    ValueError
        If `tup` is empty, or the shapes differ on an axis other than the joined one.

    See Also
    --------
    xops.column_stack : Takes each vector as a column.
    xops.vstack : Joins along the first axis.
    xops.hsplit : Cuts the result apart again.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.hstack([[1, 2], 3, [4.5]])
    array([1. , 2. , 3. , 4.5])
    """
    backend, arrays = _in_one_dtype(call, tup, dtype)
    arrays = [with_leading_axes(x, 1) for x in arrays]
    return _joined(call, "the arrays in tup", backend, arrays, 0 if arrays[0].ndim == 1 else 1)


@op
def vstack(call: Call, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None = None) -> Array:
    """Join arrays along their first axis, taking each vector as a row.

    Parameters
    ----------
    tup : sequence of array_like
        The arrays to concatenate, from the top down. A scalar counts as a 1 by 1 matrix.
    dtype : dtype, optional
        The dtype of the result; by default, what the arrays promote to. It may be narrower than
        theirs, but not of a lower kind, such as integer for floats.

    Returns
    -------
    array
        The joined array, with at least two dimensions.

    Raises
    ------
    TypeError
        If `tup` is not a sequence of numeric arrays, or `dtype` is of a lower kind than one of
        them.
    ValueError
        If `tup` is empty, or the shapes differ on an axis other than the joined one.

    See Also
    --------
    xops.hstack : Joins side by side.
    xops.numpy.stack : Joins along a new axis.
    xops.vsplit : Cuts the result apart again.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.vstack([[1, 2], [3, 4]])
    array([[1, 2],
           [3, 4]])
    """
    backend, arrays = _in_one_dtype(call, tup, dtype)
    return _joined(call, "the arrays in tup", backend, [with_leading_axes(x, 2) for x in arrays], 0)


@op
def dstack(call: Call, tup: Sequence[ArrayLike]) -> Array:
    """Join arrays along their third axis, adding axes as `atleast_3d` does.

    Parameters
    ----------
    tup : sequence of array_like
        The arrays to concatenate. Shape ``(n,)`` counts as ``(1, n, 1)``, and ``(m, n)`` as
        ``(m, n, 1)``.

    Returns
    -------
    array
        The joined array, with at least three dimensions, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `tup` is not a sequence of numeric arrays.
    ValueError
        If `tup` is empty, or the shapes differ on an axis other than the joined one.

    See Also
    --------
    xops.numpy.stack : Joins along a new axis.
    xops.dsplit : Cuts the result apart again.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.dstack([[1, 2], [3, 4]])
    array([[[1, 3],
            [2, 4]]])
    """
    backend, arrays = _in_one_dtype(call, tup, None)
    return _joined(call, "the arrays in tup", backend, [with_depth(x) for x in arrays], 2)


@op
def column_stack(call: Call, tup: Sequence[ArrayLike]) -> Array:
    """Join arrays along their second axis, taking each vector as a column.

    Parameters
    ----------
    tup : sequence of array_like
        The columns, or matrices of several columns, from left to right.

    Returns
    -------
    array
        The joined array, with at least two dimensions, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `tup` is not a sequence of numeric arrays.
    ValueError
        If `tup` is empty, or the shapes differ on an axis other than the joined one.

    See Also
    --------
    xops.hstack : Joins vectors end to end instead.
    xops.vstack : Takes each vector as a row.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.column_stack([[1, 2], [3, 4]])
    array([[1, 3],
           [2, 4]])
    """
    backend, arrays = _in_one_dtype(call, tup, None)
    columns = [x if x.ndim > 1 else backend.xp.reshape(x, (-1, 1)) for x in arrays]
    return _joined(call, "the arrays in tup", backend, columns, 1)


def _in_one_dtype(
    call: Call, tup: Sequence[ArrayLike], dtype: DTypeLike | None
) -> tuple[Backend, list[Array]]:
    named = each_named(call, "tup", tup)
    if dtype is None:
        return promoted(call, floating=False, **named)
    backend, arrays = as_arrays(call, **named)
    dtype = as_dtype(call, backend, backend.device(arrays[0]), dtype)
    target = backend.traits[dtype]
    for name, x in zip(named, arrays, strict=True):
        own = backend.traits[x.dtype]
        if _KINDS_IN_ORDER.index(own.kind) > _KINDS_IN_ORDER.index(target.kind):
            raise call.type_error(
                f"dtype {target.name} is of a lower kind than {name}, which is {own.name}"
            )
    return backend, [backend.cast(x, dtype) for x in arrays]


def _joined(call: Call, name: str, backend: Backend, arrays: list[Array], axis: int) -> Array:
    shapes = [tuple(x.shape) for x in arrays]

    def error() -> Exception:
        listed = " and ".join(map(str, dict.fromkeys(shapes)))
        return call.value_error(f"{name} must match on every axis but {axis}, got shapes {listed}")

    operands = [(x, [other for other in range(x.ndim) if other != axis]) for x in arrays]
    if any(x.ndim != arrays[0].ndim for x in arrays):
        raise error()
    return backend.xp.concat(equally_long(backend, error, *operands), axis=axis)
