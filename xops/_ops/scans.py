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
    """Find the largest element so far along an axis, as a named tuple ``(values, indices)``.

    Ties go to the latest index, and a NaN beats every number, as in PyTorch.

    On Dask, the axis is brought into one chunk.

    Examples
    --------
    >>> tuple(xops.cummax([1, 3, 2, 3]))
    (array([1, 3, 3, 3]), array([0, 1, 1, 3]))
    """
    return _running_extreme(call, x, axis, largest=True)


@op
def cummin(call: Call, x: ArrayLike, /, axis: int = -1) -> Selected:
    """Find the smallest element so far along an axis, as a named tuple ``(values, indices)``.

    Ties go to the latest index, and a NaN beats every number, as in PyTorch.

    On Dask, the axis is brought into one chunk.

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

    `x` is real. Bools and integers give float64.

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
    """Integrate `y` by the trapezoidal rule, up to each of its points along an axis.

    Parameters
    ----------
    y : array_like
    x : array_like, optional
        Where `y` was sampled: 1-d, or with as many axes as `y`.
    dx : float
        The spacing, if `x` is not given.
    axis : int
    initial : 0, optional
        Start with a zero, so that the result is as long as `y` rather than one shorter.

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
    """Sample points with the rank of `y`."""
    check_known_sizes(call, y.shape[axis], *x.shape[axis if x.ndim > 1 else 0 :][:1])
    if x.ndim not in (1, y.ndim) or x.shape[axis if x.ndim > 1 else 0] != y.shape[axis]:
        raise call.value_error(
            f"x must be 1-d or have the rank of y, and match its shape, {tuple(y.shape)}, along "
            f"axis {axis}; got shape {tuple(x.shape)}"
        )
    if x.ndim == y.ndim:
        return x
    return backend.xp.reshape(x, (*(1,) * axis, x.shape[0], *(1,) * (y.ndim - axis - 1)))
