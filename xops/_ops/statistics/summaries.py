"""Weighted averages and ranges."""

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axes, as_flag, check_kind
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import promote_traits
from ..._primitives.mapping import Reduction
from ..._primitives.precision import floating_dtype, working_dtype
from ..._types import Array, ArrayLike, Axes, DType
from .._slices import aligned_weights, check_not_empty, divisor, mean_of, sum_in


class ZeroWeightError(ValueError, ZeroDivisionError):
    """Weights that sum to zero. Code written for NumPy catches this as a `ZeroDivisionError`."""


@op
def average(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    weights: ArrayLike | None = None,
    returned: bool = False,
    *,
    keepdims: bool = False,
) -> Array | tuple[Array, Array]:
    """Compute the weighted average (weighted mean) along some axes.

    Parameters
    ----------
    a : array_like
        The values to average.
    axis : int or tuple of int, optional
        The axes to reduce. By default, all of them.
    weights : array_like, optional
        In the shape of `a`, or with its lengths along `axis`. By default all elements count
        equally. Checking that their sum is not zero waits for a GPU.
    returned : bool, default False
        Whether to also return the sums of the weights.
    keepdims : bool, default False
        Whether the reduced axes stay in the result, with length 1.

    Returns
    -------
    array or tuple of array
        The shape of `a` without the reduced axes. The dtype is that of `a`, or float64 for
        integers, promoted with that of `weights`. With `returned`, a tuple of the averages and the
        sums of the weights, in the same shape and dtype.

    Raises
    ------
    TypeError
        If `a` or `weights` is not numeric.
    ValueError
        If `weights` has the wrong shape, or `axis` repeats an axis.
    ZeroDivisionError
        If the weights of a slice sum to zero. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanmean : An unweighted mean that skips NaN.
    xops.rolling_reduce : Computes a moving average.

    Examples
    --------
    >>> xops.average([[1, 2], [3, 8]], axis=1, weights=[3, 1])
    array([1.25, 4.25])
    """
    backend, (a, weights) = as_arrays(call, a=a, weights=weights)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    returned = as_flag(call, "returned", returned)
    xp, dtype = backend.xp, floating_dtype(backend, a)
    if weights is None:
        result = mean_of(backend, a, dtype, axes, keepdims)
        if returned:
            total = divisor(backend, a, axes, keepdims, working_dtype(backend, dtype))
    else:
        traits = promote_traits(backend.traits[dtype], backend.traits[weights.dtype])
        dtype = backend.dtype(traits.name, backend.device(a))
        a, weights = aligned_weights(call, backend, a, weights, axes)
        total = total_weight(call, backend, weights, working_dtype(backend, dtype), axes, keepdims)
        result = _weighted_sum(backend, a, weights, total.dtype, axes, keepdims) / total
    result = backend.cast(result, dtype)
    if not returned:
        return result
    return result, xp.astype(xp.broadcast_to(total, result.shape), dtype, copy=True)


def _weighted_sum(
    backend: Backend, a: Array, weights: Array, dtype: DType, axes: tuple[int, ...], keepdims: bool
) -> Array:
    def total(a: Array, weights: Array) -> Array:
        terms = backend.cast(a, dtype) * backend.cast(weights, dtype)
        return backend.xp.sum(terms, axis=axes, keepdims=keepdims)

    return prims.reduce_pieces(backend, total, [a, weights], Reduction(axes, keepdims))


def total_weight(
    call: Call,
    backend: Backend,
    weights: Array,
    dtype: DType,
    axes: tuple[int, ...],
    keepdims: bool,
) -> Array:
    total = sum_in(backend, weights, dtype, axes, keepdims)
    problem = f"{call.name}: the weights must not sum to zero"
    return backend.require(total, total != 0, lambda: ZeroWeightError(problem))


@op
def ptp(call: Call, a: ArrayLike, axis: Axes | None = None, *, keepdims: bool = False) -> Array:
    """Compute the range of the values, or "peak to peak": the maximum minus the minimum.

    Parameters
    ----------
    a : array_like
        Integers or real floats. Unlike in NumPy, complex numbers are refused.
    axis : int or tuple of int, optional
        The axes to reduce. By default, all of them.
    keepdims : bool, default False
        Whether the reduced axes stay in the result, with length 1.

    Returns
    -------
    array
        The shape of `a` without the reduced axes, in the dtype of `a`. As in NumPy, a range too
        wide for a signed integer dtype wraps around.

    Raises
    ------
    TypeError
        If `a` is bool, complex or not numeric.
    ValueError
        If a reduced axis is empty, or `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.quantile : Gives the ends of a range that resists outliers, such as the interquartile
        range.

    Examples
    --------
    >>> xops.ptp([[4, 9, 2], [6, 5, 7]], axis=1)
    array([7, 2])
    """
    backend, a = as_array(call, "a", a)
    check_kind(call, "a", backend, a, "iuf")
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    check_not_empty(call, a, axes)
    xp = backend.xp
    greatest = xp.max(a, axis=axes, keepdims=keepdims)
    return xp.subtract(greatest, xp.min(a, axis=axes, keepdims=keepdims))
