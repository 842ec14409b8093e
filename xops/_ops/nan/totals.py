"""Sums and products, whole and cumulative, ignoring NaN."""

from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axes, as_axis, as_flag
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.mapping import Reduction
from ..._primitives.precision import without_half, working_dtype
from ..._types import Array, ArrayLike, Axes, DType, DTypeLike
from .operands import as_initial, as_mask, as_result_dtype, filled, in_play


@op
def nansum(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Sum along axes, counting NaN as 0.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    dtype : dtype, optional
        The dtype of the result, to which the elements are cast first. By default floats keep
        theirs, and bools and narrow integers widen as they do in `sum`. Unlike in NumPy, half
        precision accumulates in float32.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    initial : scalar, optional
        A value to add to every sum.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.

    Returns
    -------
    array
        The sums, in the shape of `a` without `axis`. A slice with no values left gives `initial`,
        or 0.

    Raises
    ------
    TypeError
        If `a` or `initial` is complex and the dtype of the result is not.
    ValueError
        If `initial` is not a scalar or does not fit the dtype, or `where` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.sum : Gives NaN for a slice that holds one.
    xops.nancumsum : Gives the running sums.

    Examples
    --------
    >>> xops.nansum([[1, np.nan], [2, 4]], axis=0)
    array([3., 4.])
    """
    return _total(call, a, axis, dtype, keepdims, initial, where, identity=0)


@op
def nanprod(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Multiply the elements along axes, counting NaN as 1.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    dtype : dtype, optional
        The dtype of the result, to which the elements are cast first. By default floats keep
        theirs, and bools and narrow integers widen as they do in `sum`. Unlike in NumPy, half
        precision accumulates in float32.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    initial : scalar, optional
        A value to multiply every product by.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.

    Returns
    -------
    array
        The products, in the shape of `a` without `axis`. A slice with no values left gives
        `initial`, or 1.

    Raises
    ------
    TypeError
        If `a` or `initial` is complex and the dtype of the result is not.
    ValueError
        If `initial` is not a scalar or does not fit the dtype, or `where` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.prod : Gives NaN for a slice that holds one.
    xops.nancumprod : Gives the running products.

    Examples
    --------
    >>> xops.nanprod([[3, np.nan], [2, 4]], axis=0)
    array([6., 4.])
    """
    return _total(call, a, axis, dtype, keepdims, initial, where, identity=1)


@op
def nancumsum(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Compute the cumulative sum along an axis, counting NaN as 0.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int, optional
        The axis to accumulate along. By default, `a` is flattened first.
    dtype : dtype, optional
        The dtype of the result, to which the elements are cast first. By default floats keep
        theirs, and bools and narrow integers widen as they do in `sum`. Unlike in NumPy, half
        precision accumulates in float32.

    Returns
    -------
    array
        The running sums, in the shape of `a`, or 1-d if there is no `axis`.

    Raises
    ------
    TypeError
        If `a` is not numeric, or is complex and `dtype` is not.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.cumulative_sum : Gives NaN from the first NaN on.
    xops.nansum : Gives only the total.

    Examples
    --------
    >>> xops.nancumsum([1, np.nan, 2])
    array([1., 1., 3.])
    """
    return _running_total(call, a, axis, dtype, identity=0)


@op
def nancumprod(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Compute the cumulative product along an axis, counting NaN as 1.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int, optional
        The axis to accumulate along. By default, `a` is flattened first.
    dtype : dtype, optional
        The dtype of the result, to which the elements are cast first. By default floats keep
        theirs, and bools and narrow integers widen as they do in `sum`. Unlike in NumPy, half
        precision accumulates in float32.

    Returns
    -------
    array
        The running products, in the shape of `a`, or 1-d if there is no `axis`.

    Raises
    ------
    TypeError
        If `a` is not numeric, or is complex and `dtype` is not.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.cumulative_prod : Gives NaN from the first NaN on.
    xops.nanprod : Gives only the whole product.

    Examples
    --------
    >>> xops.nancumprod([3, np.nan, 2])
    array([3., 3., 6.])
    """
    return _running_total(call, a, axis, dtype, identity=1)


def _total(
    call: Call,
    a: Any,
    axis: Any,
    dtype: Any,
    keepdims: Any,
    initial: Any,
    where: Any,
    identity: int,
) -> Array:
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    xp, mask = backend.xp, as_mask(call, backend, where, a)
    dtype = as_result_dtype(call, backend, dtype, a)
    dtype = _result_dtype(backend, a, dtype)
    reduce, merge = (xp.sum, "add") if identity == 0 else (xp.prod, "multiply")

    def total(a: Array, mask: Array | None) -> Array:
        return reduce(_terms(backend, a, mask, dtype, identity), axis=axes, keepdims=keepdims)

    # A floating product is not split into pieces: one could overflow and another be 0, giving NaN.
    is_ordered = identity == 1 and dtype is not None and backend.traits[dtype].is_inexact
    how = Reduction(axes, keepdims, merge, whole=axes if is_ordered else ())
    if identity == 0 and mask is None and backend.traits[a.dtype].is_inexact and a.dtype == dtype:
        result = prims.nan_total(backend, a, axes, keepdims, working_dtype(backend, dtype), False)
    else:
        result = prims.reduce_pieces(backend, total, [a, mask], how)
    dtype = result.dtype if dtype is None else dtype
    if initial is not None:
        initial = as_initial(call, backend, initial, a, dtype)
        result = getattr(xp, merge)(result, backend.cast(initial, result.dtype))
    return backend.cast(result, dtype)


def _running_total(call: Call, a: Any, axis: Any, dtype: Any, identity: int) -> Array:
    backend, a = as_array(call, "a", a)
    xp = backend.xp
    if axis is None or a.ndim == 0:
        a = xp.reshape(a, (-1,))
    axis = 0 if axis is None else as_axis(call, axis, a.ndim)
    dtype = _result_dtype(backend, a, as_result_dtype(call, backend, dtype, a))
    terms = _terms(backend, a, None, dtype, identity)
    result = (xp.cumulative_sum if identity == 0 else xp.cumulative_prod)(terms, axis=axis)
    return result if dtype is None else backend.cast(result, dtype)


def _result_dtype(backend: Backend, a: Array, dtype: DType | None) -> DType | None:
    """The dtype of the result, or None if `a` holds integers or bools that are to be widened."""
    return a.dtype if dtype is None and backend.traits[a.dtype].is_inexact else dtype


def _terms(
    backend: Backend, a: Array, mask: Array | None, dtype: DType | None, identity: int
) -> Array:
    """`a` in the dtype to accumulate in, with `identity` for NaN and masked-out elements."""
    a = filled(backend, a, in_play(backend, a, mask), identity)
    if dtype is not None:
        a = backend.cast(a, dtype)
    if backend.traits[a.dtype].kind == "b":
        a = backend.cast(a, backend.xp.int8)
    return without_half(backend, a)
