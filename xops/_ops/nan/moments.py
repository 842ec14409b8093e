import math
import numbers
from typing import Any

from ..._args import as_arrays, as_axes, as_dtype, as_flag
from ..._args.scalars import describe
from ..._backends import Backend
from ..._backends.portable.reduce_pieces import Reduction
from ..._call import Call, op
from ..._dtypes import promote_traits
from ..._types import Array, ArrayLike, Axes, DType, DTypeLike
from .._precision import floating_dtype, index_dtype, working_dtype
from .._slices import count_true, divisor, mean_of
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
    working, dtype = _dtypes(call, backend, a, as_result_dtype(call, backend, dtype, a))
    if mask is None and not backend.traits[a.dtype].is_inexact:
        return backend.cast(mean_of(backend, a, working, axes, keepdims), dtype)
    is_plain = mask is None and a.dtype == working
    if not is_plain or (result := backend.shortcut("nanmean", a, axes, keepdims)) is None:
        result = _quotient(backend, *_totals(backend, a, mask, working, axes, keepdims))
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
    mask = as_mask(call, backend, where, a)
    wanted = None if dtype is None else as_dtype(call, backend, backend.device(a), dtype)
    working, dtype = _dtypes(call, backend, a, wanted)
    if wanted is None:
        dtype = backend.dtypes[backend.traits[dtype].component.name]
    is_complex = backend.traits[working].kind == "c"
    if mean is None:
        mean = _quotient(backend, *_totals(backend, a, mask, working, axes, keepdims=True))
        if (again := backend.shortcut("reread", a, mean)) is not None:
            a = again
    else:
        check_broadcasts(call, "mean", mean, a)
        if backend.traits[mean.dtype].kind == "c" and not is_complex:
            raise call.type_error(f"mean must be real, as a is; got {describe(mean)}")
    squares, count = _totals(backend, a, mask, working, axes, keepdims, mean)
    freedom = backend.cast(count, squares.dtype) - correction
    return backend, _quotient(backend, squares, freedom), dtype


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


def _totals(
    backend: Backend,
    a: Array,
    mask: Array | None,
    dtype: DType,
    axes: tuple[int, ...],
    keepdims: bool,
    centre: Array | None = None,
) -> tuple[Array, Array]:
    """Sum the elements in play, or their squared distances from `centre`, and count them."""
    xp, takes_all = backend.xp, mask is None and not backend.traits[a.dtype].is_inexact

    def totals(a: Array, mask: Array | None, centre: Array | None) -> Any:
        a = backend.cast(a, dtype)
        kept = None if takes_all else in_play(backend, a, mask)
        if centre is None:
            terms = filled(backend, a, kept, 0)
        else:
            terms = _squared(backend, filled(backend, a - backend.cast(centre, dtype), kept, 0))
        total = xp.sum(terms, axis=axes, keepdims=keepdims)
        return total if takes_all else (total, count_true(backend, kept, axes, keepdims))

    with backend.quiet():
        found = backend.reduce_pieces(totals, [a, mask, centre], Reduction(axes, keepdims))
    if takes_all:
        return found, divisor(backend, a, axes, keepdims, index_dtype(backend, a))
    total, count = found
    return total, count


def _squared(backend: Backend, x: Array) -> Array:
    if backend.traits[x.dtype].kind == "c":
        return backend.xp.real(x) ** 2 + backend.xp.imag(x) ** 2
    return x**2


def _quotient(backend: Backend, total: Array, count: Array) -> Array:
    """Where the count is not positive: NaN, which stays out of gradients."""
    xp, is_positive = backend.xp, count > 0
    count = backend.cast(count, backend.dtypes[backend.traits[total.dtype].component.name])
    with backend.quiet():
        return xp.where(is_positive, total / xp.where(is_positive, count, 1.0), math.nan)
