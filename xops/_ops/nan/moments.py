import math
import numbers
from typing import Any

from ..._args import as_arrays, as_axes, as_dtype, as_flag
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import promote_traits
from ..._types import Array, ArrayLike, Axes, DType, DTypeLike
from .._precision import as_floating, without_half
from .._slices import count_true, mean_of
from .operands import as_mask, as_result_dtype, check_broadcasts, filled, in_play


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
    """Take the mean of the elements that `where` selects and that are not NaN.

    A slice with none gives NaN. Integers give float64, where `mean` gives the default float.

    Examples
    --------
    >>> xops.nanmean([[1, np.nan], [2, 4]], axis=0)
    array([1.5, 4. ])
    """
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    mask = as_mask(call, backend, where, a)
    dtype = as_result_dtype(call, backend, dtype, a)
    if mask is None and dtype is None and not backend.traits[a.dtype].is_inexact:
        return mean_of(backend, a, axes, keepdims)
    a, dtype = _widened(call, backend, a, dtype)
    if mask is not None or (result := backend.shortcut("nanmean", a, axes, keepdims)) is None:
        kept = in_play(backend, a, mask)
        count = count_true(backend, kept, axes, keepdims)
        result = _sum_over(backend, filled(backend, a, kept, 0), count, axes, keepdims)
    return backend.cast(result, dtype)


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
    """Take the variance of the elements that `where` selects and that are not NaN.

    On Dask, the input is read twice.

    Parameters
    ----------
    a : array_like
    axis : int or tuple of int, optional
    dtype : dtype, optional
        By default the real dtype of `a`, with float64 for integers.
    ddof, correction : float
        Two names for what is taken from the count to make the divisor. If that leaves nothing,
        the result is NaN.
    keepdims : bool
    where : array_like of bool, optional
    mean : array_like, optional
        The centre to measure from, shaped as `nanmean` gives it with `keepdims`.

    Examples
    --------
    >>> xops.nanvar([[1, np.nan, 3], [2, np.nan, np.nan]], axis=1, ddof=1)
    array([ 2., nan])
    """
    backend, variance, dtype = _variance(
        call, a, axis, dtype, ddof, keepdims, where, mean, correction
    )
    return backend.cast(variance, dtype)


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
    """Take the square root of `nanvar`. Where that is 0, so is the gradient.

    On Dask, the input is read twice.

    Examples
    --------
    >>> xops.nanstd([[1, np.nan, 5], [2, 2, np.nan]], axis=1)
    array([2., 0.])
    """
    backend, variance, dtype = _variance(
        call, a, axis, dtype, ddof, keepdims, where, mean, correction
    )
    xp, varies = backend.xp, variance > 0
    return backend.cast(xp.where(varies, xp.sqrt(xp.where(varies, variance, 1.0)), variance), dtype)


def _variance(
    call: Call,
    a: Any,
    axis: Any,
    dtype: Any,
    ddof: Any,
    keepdims: Any,
    where: Any,
    mean: Any,
    correction: Any,
) -> tuple[Backend, Array, DType]:
    """The backend, the variance before its last rounding, and the dtype of the result."""
    backend, (a, where, mean) = as_arrays(call, a=a, where=where, mean=mean)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    correction = _as_correction(call, ddof, correction)
    xp, mask = backend.xp, as_mask(call, backend, where, a)
    wanted = None if dtype is None else as_dtype(call, backend, backend.device(a), dtype)
    if mask is None and wanted is None and mean is None and not backend.traits[a.dtype].is_inexact:
        variance = backend.shortcut("integer_variances", a, axes, keepdims, correction)
        if variance is not None:
            return backend, variance, variance.dtype
    a, dtype = _widened(call, backend, a, wanted)
    if wanted is None:
        dtype = backend.dtypes[backend.traits[dtype].component.name]
    is_complex = backend.traits[a.dtype].kind == "c"
    kept = in_play(backend, a, mask)
    count = count_true(backend, kept, axes, keepdims=True)
    if mean is None:
        mean = _sum_over(backend, filled(backend, a, kept, 0), count, axes, keepdims=True)
        if (again := backend.shortcut("reread", a, mean)) is not None:
            a, kept = again, in_play(backend, again, mask)
    else:
        check_broadcasts(call, "mean", mean, a)
        if backend.traits[mean.dtype].kind == "c" and not is_complex:
            raise call.type_error(f"mean must be real, as a is; got {describe(mean)}")
    with backend.quiet():
        deviations = filled(backend, a - backend.cast(mean, a.dtype), kept, 0)
    squares = xp.real(deviations) ** 2 + xp.imag(deviations) ** 2 if is_complex else deviations**2
    count = backend.cast(count if keepdims else xp.squeeze(count, axis=axes), squares.dtype)
    return backend, _sum_over(backend, squares, count - correction, axes, keepdims), dtype


def _as_correction(call: Call, ddof: Any, correction: Any) -> float:
    name, value = ("ddof", ddof) if correction is None else ("correction", correction)
    if not isinstance(value, (int, float, numbers.Real)):
        raise call.type_error(f"{name} must be a real number, got {describe(value)}")
    if correction is not None and ddof != 0:
        raise call.value_error("ddof is another name for correction, but both were given")
    return float(value)


def _widened(call: Call, backend: Backend, a: Array, dtype: DType | None) -> tuple[Array, DType]:
    """`a` in a floating dtype no narrower than the result's, and the dtype of the result."""
    if dtype is None:
        a = as_floating(backend, a)
        return without_half(backend, a), a.dtype
    own, wanted = backend.traits[a.dtype], backend.traits[dtype]
    if own.is_inexact and not wanted.is_inexact:
        raise call.type_error(f"dtype must be floating, as a is; got {wanted.name}")
    a = as_floating(backend, a)
    if wanted.is_inexact:
        wider = promote_traits(backend.traits[a.dtype], wanted.component)
        a = backend.cast(a, backend.dtypes[wider.name])
    return without_half(backend, a), dtype


def _sum_over(
    backend: Backend, terms: Array, divisor: Array, axes: tuple[int, ...], keepdims: bool
) -> Array:
    """Sums over their divisors. Where one is not positive: NaN, which stays out of gradients."""
    xp, is_positive = backend.xp, divisor > 0
    divisor = backend.cast(divisor, backend.dtypes[backend.traits[terms.dtype].component.name])
    with backend.quiet():
        quotient = xp.sum(terms, axis=axes, keepdims=keepdims) / xp.where(is_positive, divisor, 1.0)
    return xp.where(is_positive, quotient, math.nan)
