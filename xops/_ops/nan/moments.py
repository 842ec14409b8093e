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
    """Take the variance of the elements that `where` selects and that are not NaN.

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
    """Take the square root of `nanvar`. Where that is 0, so is the gradient.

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
