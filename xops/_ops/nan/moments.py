"""Means, variances and standard deviations, ignoring NaN."""

import math
import numbers
from typing import Any

from ... import _primitives as prims
from ..._args import as_arrays, as_axes, as_dtype, as_flag
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import promote_traits
from ..._primitives.differences import difference
from ..._primitives.precision import floating_dtype, working_dtype
from ..._primitives.squares import Terms
from ..._types import Array, ArrayLike, Axes, DType, DTypeLike
from .._slices import mean_of
from .operands import as_mask, as_result_dtype, broadcast_against, in_play


@op
def nanmean(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """Compute the mean along axes, ignoring NaN.

    A slice with no values left gives NaN, without NumPy's warning.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    dtype : dtype, optional
        The dtype of the result. By default it is that of `a`, or float64 for integers and bools,
        for which `mean` gives the backend's default float.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.

    Returns
    -------
    array
        The means, in the shape of `a` without `axis`.

    Raises
    ------
    TypeError
        If `dtype` is not floating although `a` is, or not complex although `a` is.
    ValueError
        If `where` does not broadcast, or `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.mean : Gives NaN for a slice that holds one.
    xops.nanmedian : Is robust to outliers.
    xops.average : Takes weights.

    Examples
    --------
    >>> xops.nanmean([[1, np.nan], [2, 4]], axis=0)
    array([1.5, 4. ])
    """
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    mask = as_mask(call, backend, where, a)
    working, dtype = _dtypes(call, backend, a, as_result_dtype(call, backend, dtype, a))
    if mask is None and not backend.traits[a.dtype].is_inexact:
        return backend.cast(mean_of(backend, a, working, axes, keepdims), dtype)

    if mask is not None:
        a = backend.xp.where(mask, backend.cast(a, working), math.nan)
    return backend.cast(prims.nan_total(backend, a, axes, keepdims, working, True), dtype)


@op
def nanvar(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    where: ArrayLike | None = None,
    mean: ArrayLike | None = None,
    correction: float | None = None,
) -> Array:
    """Compute the variance along axes, ignoring NaN.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    dtype : dtype, optional
        The dtype of the result. By default it is real, in the precision of `a`, or float64 for
        integers and bools.
    ddof : float, default 0
        The divisor is the count of values minus this, so 1 gives the sample estimate. A slice whose
        divisor is not positive gives NaN, without NumPy's warning.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.
    mean : array_like, optional
        The centre to measure deviations from, shaped as `nanmean` gives it with `keepdims`. By
        default it is computed.
    correction : float, optional
        The standard's name for `ddof`. Give only one of them.

    Returns
    -------
    array
        The variances, in the shape of `a` without `axis`.

    Raises
    ------
    TypeError
        If `dtype` is not floating although `a` is, `ddof` or `correction` is not a real number, or
        `mean` is complex and `a` is not.
    ValueError
        If both `ddof` and `correction` are given, or `where` or `mean` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.var : Gives NaN for a slice that holds one.
    xops.nanstd : Gives the square root of this.

    Examples
    --------
    >>> xops.nanvar([[1, np.nan, 3], [2, np.nan, np.nan]], axis=1, ddof=1)
    array([ 2., nan])
    """
    return _spread(call, a, axis, dtype, ddof, keepdims, where, mean, correction, rooted=False)


@op
def nanstd(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    where: ArrayLike | None = None,
    mean: ArrayLike | None = None,
    correction: float | None = None,
) -> Array:
    """Compute the standard deviation along axes, ignoring NaN.

    Where the result is 0, so is its gradient.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    dtype : dtype, optional
        The dtype of the result. By default it is real, in the precision of `a`, or float64 for
        integers and bools.
    ddof : float, default 0
        The divisor is the count of values minus this, so 1 gives the sample estimate. A slice whose
        divisor is not positive gives NaN, without NumPy's warning.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    where : array_like of bool, optional
        A mask of the elements to include, which must broadcast to the shape of `a`.
    mean : array_like, optional
        The centre to measure deviations from, shaped as `nanmean` gives it with `keepdims`. By
        default it is computed.
    correction : float, optional
        The standard's name for `ddof`. Give only one of them.

    Returns
    -------
    array
        The standard deviations, in the shape of `a` without `axis`.

    Raises
    ------
    TypeError
        If `dtype` is not floating although `a` is, `ddof` or `correction` is not a real number, or
        `mean` is complex and `a` is not.
    ValueError
        If both `ddof` and `correction` are given, or `where` or `mean` does not broadcast.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.numpy.std : Gives NaN for a slice that holds one.
    xops.nanvar : Gives the square of this.

    Examples
    --------
    >>> xops.nanstd([[1, np.nan, 5], [2, 2, np.nan]], axis=1)
    array([2., 0.])
    """
    return _spread(call, a, axis, dtype, ddof, keepdims, where, mean, correction, rooted=True)


def _spread(
    call: Call,
    a: Any,
    axis: Any,
    dtype: Any,
    ddof: Any,
    keepdims: Any,
    where: Any,
    mean: Any,
    correction: Any,
    rooted: bool,
) -> Array:
    backend, (a, where, mean) = as_arrays(call, a=a, where=where, mean=mean)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    correction = _as_correction(call, ddof, correction)
    mask = as_mask(call, backend, where, a)
    wanted = None if dtype is None else as_dtype(call, backend, backend.device(a), dtype)
    working, dtype = _dtypes(call, backend, a, wanted)
    if wanted is None:
        dtype = backend.dtypes[backend.traits[dtype].component.name]
    if mean is not None:
        mask = in_play(backend, a, mask)
        a, mean = broadcast_against(call, "mean", backend, mean, a)
        if backend.traits[mean.dtype].kind == "c" and backend.traits[working].kind != "c":
            raise call.type_error(f"mean must be real, as a is; got {describe(mean)}")
        with backend.quiet():
            a = difference(backend, a, mean, working)
    terms = Terms(axes, working, centred=mean is None, rooted=rooted)
    skips_nan = mean is None and backend.traits[a.dtype].is_inexact
    result = prims.variance(backend, a, mask, terms, correction, keepdims, skips_nan)
    return backend.cast(result, dtype)


def _as_correction(call: Call, ddof: Any, correction: Any) -> float:
    name, value = ("ddof", ddof) if correction is None else ("correction", correction)
    if not isinstance(value, (int, float, numbers.Real)):
        raise call.type_error(f"{name} must be a real number, got {describe(value)}")
    if correction is not None and ddof != 0:
        raise call.value_error("ddof is another name for correction, but both were given")
    return float(value)


def _dtypes(call: Call, backend: Backend, a: Array, dtype: DType | None) -> tuple[DType, DType]:
    """A floating dtype to work in, no narrower than the result's, and the dtype of the result."""
    floating = floating_dtype(backend, a)
    if dtype is None:
        return working_dtype(backend, floating), floating
    wanted = backend.traits[dtype]
    if wanted.is_inexact:
        floating = backend.dtypes[promote_traits(backend.traits[floating], wanted.component).name]
    elif backend.traits[a.dtype].is_inexact:
        raise call.type_error(f"dtype must be floating, as a is; got {wanted.name}")
    return working_dtype(backend, floating), dtype
