"""Minima, maxima and their indices, ignoring NaN."""

from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axes, as_axis, as_flag
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import has_empty_slices
from ..._types import Array, ArrayLike, Axes
from .._slices import check_not_empty, reduced_shape
from .operands import as_initial, as_mask


@op
def nanmin(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Find the minimum along axes, ignoring NaN.

    A slice of nothing but NaN gives NaN, without NumPy's warning. Complex numbers are ordered by
    real part first.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    initial : scalar, optional
        An extra candidate for every slice. It is required if a slice is empty or `where` is given.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.

    Returns
    -------
    array
        The minima, in the shape of `a` without `axis`, and in its dtype.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `initial` is complex and `a` is not.
    ValueError
        If `initial` is required and missing, is not a scalar or does not fit the dtype, or if
        `where` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.min : Gives NaN for a slice that holds one.
    xops.nanargmin : Gives the index of the minimum.
    xops.fmin : Compares two arrays element by element, ignoring NaN.

    Examples
    --------
    >>> xops.nanmin([[3, np.nan], [2, np.nan]], axis=0)
    array([ 2., nan])
    """
    return _reduce(call, a, axis, keepdims, initial, where, largest=False)


@op
def nanmax(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Find the maximum along axes, ignoring NaN.

    A slice of nothing but NaN gives NaN, without NumPy's warning. Complex numbers are ordered by
    real part first.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    initial : scalar, optional
        An extra candidate for every slice. It is required if a slice is empty or `where` is given.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.

    Returns
    -------
    array
        The maxima, in the shape of `a` without `axis`, and in its dtype.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `initial` is complex and `a` is not.
    ValueError
        If `initial` is required and missing, is not a scalar or does not fit the dtype, or if
        `where` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.max : Gives NaN for a slice that holds one.
    xops.nanargmax : Gives the index of the maximum.
    xops.fmax : Compares two arrays element by element, ignoring NaN.

    Examples
    --------
    >>> xops.nanmax([[3, np.nan], [2, np.nan]], axis=0, initial=0)
    array([3., 0.])
    """
    return _reduce(call, a, axis, keepdims, initial, where, largest=True)


@op
def nanargmin(
    call: Call, a: ArrayLike, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """Find the index of the minimum along an axis, ignoring NaN.

    Of equal elements, the first wins. Unlike in NumPy, the index is never that of a NaN, even if
    the best value is infinite.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int, optional
        The axis to search along. By default, the index is into the flattened array.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.

    Returns
    -------
    array
        The indices, in the shape of `a` without `axis`, and in the index dtype.

    Raises
    ------
    ValueError
        If a slice is empty or holds nothing but NaN. The check for NaN waits for a GPU; under
        tracing, such a slice gives 0.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanmin : Gives the minimum itself.
    xops.numpy.argmin : Does not skip NaN.

    Notes
    -----
    On Dask, the input is read twice.

    Examples
    --------
    >>> xops.nanargmin([[np.nan, 4], [2, 3]], axis=1)
    array([1, 0])
    """
    return _locate(call, a, axis, keepdims, largest=False)


@op
def nanargmax(
    call: Call, a: ArrayLike, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """Find the index of the maximum along an axis, ignoring NaN.

    Of equal elements, the first wins. Unlike in NumPy, the index is never that of a NaN, even if
    the best value is infinite.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int, optional
        The axis to search along. By default, the index is into the flattened array.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.

    Returns
    -------
    array
        The indices, in the shape of `a` without `axis`, and in the index dtype.

    Raises
    ------
    ValueError
        If a slice is empty or holds nothing but NaN. The check for NaN waits for a GPU; under
        tracing, such a slice gives 0.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanmax : Gives the maximum itself.
    xops.numpy.argmax : Does not skip NaN.

    Notes
    -----
    On Dask, the input is read twice.

    Examples
    --------
    >>> xops.nanargmax([[np.nan, -np.inf], [3, 3]], axis=1)
    array([1, 0])
    """
    return _locate(call, a, axis, keepdims, largest=True)


def _reduce(
    call: Call, a: Any, axis: Any, keepdims: Any, initial: Any, where: Any, largest: bool
) -> Array:
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    xp, mask = backend.xp, as_mask(call, backend, where, a)
    if initial is None:
        if mask is not None:
            raise call.value_error("initial must be given with where, which may select nothing")
        check_not_empty(call, a, axes)
        return _extreme(backend, a, axes, keepdims, largest)
    initial = as_initial(call, backend, initial, a, a.dtype)
    candidates = [xp.broadcast_to(initial, reduced_shape(a, axes, keepdims))]
    if not has_empty_slices(a, axes):
        a = a if mask is None else xp.where(mask, a, initial)
        candidates.append(_extreme(backend, a, axes, keepdims, largest))
    return _extreme(backend, xp.stack(candidates), (0,), False, largest)


def _locate(call: Call, a: Any, axis: Any, keepdims: Any, largest: bool) -> Array:
    backend, a = as_array(call, "a", a)
    axis = None if axis is None else as_axis(call, axis, a.ndim)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    check_not_empty(call, a, axes)
    xp, traits, a = backend.xp, backend.traits[a.dtype], backend.detach(a)
    if not traits.is_inexact:
        a = backend.cast(a, xp.int8) if traits.kind == "b" else a
        return (xp.argmax if largest else xp.argmin)(a, axis=axis, keepdims=keepdims)
    problem = "a must have an element that is not NaN in each slice"
    return prims.nan_position(
        backend, a, axis, keepdims, largest, lambda: call.value_error(problem)
    )


def _extreme(
    backend: Backend, a: Array, axes: tuple[int, ...], keepdims: bool, largest: bool
) -> Array:
    xp, kind = backend.xp, backend.traits[a.dtype].kind
    if kind == "b":
        return (xp.any if largest else xp.all)(a, axis=axes, keepdims=keepdims)
    if kind in "iu":
        return (xp.max if largest else xp.min)(a, axis=axes, keepdims=keepdims)
    return prims.nan_extreme(backend, a, axes, keepdims, largest)
