"""Running extremes and totals."""

import numbers

from .. import _primitives as prims
from .._args import (
    Place,
    as_array,
    as_axis,
    broadcastable,
    check_kind,
    check_known_sizes,
    promoted,
    required,
)
from .._args.arrays import convert
from .._args.scalars import describe
from .._backends import Backend
from .._call import Call, op
from .._primitives.precision import as_floating, without_half
from .._shapes import along, extent
from .._types import Array, ArrayLike
from .calculus.differences import gaps
from .selection import Selected

__all__ = ["cummax", "cummin", "cumulative_trapezoid", "logcumsumexp"]


@op
def cummax(call: Call, x: ArrayLike, /, axis: int = -1) -> Selected:
    """Find the cumulative maximum along an axis, and the index at which each occurs.

    As in PyTorch, a tie goes to the latest index, and once a NaN appears the running maximum stays
    NaN.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values, with at least one axis.
    axis : int, default -1
        The axis to scan along.

    Returns
    -------
    tuple of array
        A named tuple ``(values, indices)``, both in the shape of `x`. The values have the dtype of
        `x`, and the indices the index dtype.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.cummin : The running minimum.
    xops.rolling_reduce : The maximum over a moving window of fixed length.

    Examples
    --------
    >>> tuple(xops.cummax([1, 3, 2, 3]))
    (array([1, 3, 3, 3]), array([0, 1, 1, 3]))
    """
    return _running_extreme(call, x, axis, largest=True)


@op
def cummin(call: Call, x: ArrayLike, /, axis: int = -1) -> Selected:
    """Find the cumulative minimum along an axis, and the index at which each occurs.

    As in PyTorch, a tie goes to the latest index, and once a NaN appears the running minimum stays
    NaN.

    On Dask, the axis is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values, with at least one axis.
    axis : int, default -1
        The axis to scan along.

    Returns
    -------
    tuple of array
        A named tuple ``(values, indices)``, both in the shape of `x`. The values have the dtype of
        `x`, and the indices the index dtype.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.cummax : The running maximum.
    xops.rolling_reduce : The minimum over a moving window of fixed length.

    Examples
    --------
    >>> xops.cummin([3, 1, 2, 0]).values
    array([3, 1, 1, 0])
    """
    return _running_extreme(call, x, axis, largest=False)


def _running_extreme(call: Call, x: ArrayLike, axis: int, largest: bool) -> Selected:
    backend, x = as_array(call, "x", x)
    check_kind(call, "x", backend, x, "biuf")
    return Selected(*prims.running_extreme(backend, x, as_axis(call, axis, x.ndim), largest))


@op
def logcumsumexp(call: Call, x: ArrayLike, /, axis: int = -1) -> Array:
    """Compute ``log(cumsum(exp(x)))`` along an axis, with no overflow or underflow on the way.

    Parameters
    ----------
    x : array_like
        Real values, such as log probabilities. Unlike in PyTorch, complex input is refused.
    axis : int, default -1
        The axis to accumulate along.

    Returns
    -------
    array
        In the shape of `x`. Floats keep their dtype, and bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.logsumexp : Gives only the total.

    Examples
    --------
    >>> xops.logcumsumexp([-1000.0, 1000.0, 1000.0]).round(3)
    array([-1000.   ,  1000.   ,  1000.693])
    """
    backend, x = as_array(call, "x", x)
    check_kind(call, "x", backend, x, "biuf")
    axis = as_axis(call, axis, x.ndim)
    x = as_floating(backend, x)
    return backend.cast(prims.running_logaddexp(backend, without_half(backend, x), axis), x.dtype)


@op
def cumulative_trapezoid(
    call: Call,
    y: ArrayLike,
    x: ArrayLike | None = None,
    dx: ArrayLike = 1.0,
    axis: int = -1,
    initial: float | None = None,
) -> Array:
    """Compute the running integral of `y` along an axis, by the trapezoidal rule.

    Unlike in SciPy, sums and differences of integers do not wrap around.

    Parameters
    ----------
    y : array_like
        The samples to integrate.
    x : array_like, optional
        The points at which `y` was sampled. It is 1-d or has as many axes as `y`, and is as long as
        `y` along `axis`. By default the points are `dx` apart.
    dx : float, default 1.0
        The spacing of the samples. It is ignored if `x` is given.
    axis : int, default -1
        The axis to integrate along.
    initial : {None, 0}, optional
        With 0, the result starts with a zero, which makes it as long as `y`.

    Returns
    -------
    array
        The shape of `y`, but one shorter along `axis` unless `initial` is 0. The dtype is the
        promotion of `y` with `x` or `dx`, and float64 for integers.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If `y` is empty along `axis`, the shape of `x` or `dx` does not match that of `y`, or
        `initial` is neither None nor 0.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.trapezoid : Gives only the whole integral.

    Examples
    --------
    >>> xops.cumulative_trapezoid([1, 3, 5], dx=2, initial=0)
    array([ 0.,  4., 12.])
    """
    if initial is not None and not (isinstance(initial, numbers.Real) and not initial):
        raise call.value_error(f"initial must be None or 0, got {describe(initial)}")
    name, spacing = ("dx", dx) if x is None else ("x", x)
    backend, (y, spacing) = promoted(call, floating=True, **required(call, y=y, **{name: spacing}))
    xp, dtype = backend.xp, y.dtype
    axis = as_axis(call, axis, y.ndim)
    if extent(y, axis) == 0:
        raise call.value_error(f"y must have a point along axis {axis}, got shape {tuple(y.shape)}")
    later, earlier = along(axis, slice(1, None)), along(axis, slice(None, -1))

    y, widths = without_half(backend, y), without_half(backend, spacing)
    if x is not None:
        given = convert(call, "x", x, Place(backend, backend.device(y)))
        points = _along_axis(call, backend, given, y, axis)
        widths = gaps(backend, points, axis, y.dtype)
    named = {"the intervals of y": y[later] + y[earlier], f"those of {name}": widths / 2}
    areas = xp.multiply(*broadcastable(call, backend, **named))
    totals = xp.cumulative_sum(areas, axis=axis - y.ndim, include_initial=initial is not None)
    return backend.cast(totals, dtype)


def _along_axis(call: Call, backend: Backend, x: Array, y: Array, axis: int) -> Array:
    """Check the sample points `x` against `y`, and give them as many axes as `y` has."""
    check_known_sizes(call, y.shape[axis], *x.shape[axis if x.ndim > 1 else 0 :][:1])
    if x.ndim not in (1, y.ndim) or x.shape[axis if x.ndim > 1 else 0] != y.shape[axis]:
        raise call.value_error(
            f"x must be 1-d or have the rank of y, and match its shape, {tuple(y.shape)}, along "
            f"axis {axis}; got shape {tuple(x.shape)}"
        )
    if x.ndim == y.ndim:
        return x
    return backend.xp.reshape(x, (*(1,) * axis, x.shape[0], *(1,) * (y.ndim - axis - 1)))
