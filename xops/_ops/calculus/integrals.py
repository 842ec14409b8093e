"""Ops that accumulate along an axis: the trapezoidal rule and phase unwrapping."""

import math

from ... import _primitives as prims
from ..._args import (
    Place,
    as_axis,
    broadcastable,
    check_kind,
    check_ndim,
    locate,
    promoted,
    required,
)
from ..._args.arrays import common_traits, convert
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.precision import widest, without_half
from ..._shapes import along, extent
from ..._types import Array, ArrayLike
from .differences import gaps


@op
def trapezoid(
    call: Call, y: ArrayLike, x: ArrayLike | None = None, dx: ArrayLike = 1.0, axis: int = -1
) -> Array:
    """Integrate samples along an axis by the trapezoidal rule.

    Parameters
    ----------
    y : array_like
        The samples, whose area under the curve is wanted.
    x : array_like, optional
        The positions of the samples: a vector, or an array that broadcasts with `y`.
    dx : array_like, default 1.0
        The distance between samples. It is ignored if `x` is given.
    axis : int, default -1
        The axis along which to integrate.

    Returns
    -------
    array
        The shape of `y` (broadcast with the spacing) without `axis`, in the promoted dtype. Bools
        and integers give float64, and unlike in NumPy they never wrap on the way.

    Raises
    ------
    ValueError
        If `y` or `x` is 0-d, or the spacing does not broadcast with the intervals of `y`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.cumulative_trapezoid : Gives the running integral.

    Examples
    --------
    >>> xops.trapezoid([[1, 2, 3], [0, 4, 0]], x=[0, 1, 3])
    array([6.5, 6. ])
    """
    name, spacing = ("dx", dx) if x is None else ("x", x)
    backend, (y, spacing) = promoted(call, floating=True, **required(call, y=y, **{name: spacing}))
    check_ndim(call, "y", y, 1)
    xp, dtype = backend.xp, y.dtype
    y, steps = without_half(backend, y), without_half(backend, spacing)
    own_axis = as_axis(call, axis, y.ndim)
    if name == "x":
        points = convert(call, "x", x, Place(backend, backend.device(y)))
        check_ndim(call, "x", points, 1)
        if points.ndim == 1:
            steps = gaps(backend, points, 0, y.dtype)[(..., *(None,) * (y.ndim - 1 - own_axis))]
        else:
            steps = gaps(backend, points, as_axis(call, axis, points.ndim), y.dtype)

    length = extent(y, own_axis)
    if steps.ndim == 0 and length is not None and length >= 2:
        ends = xp.add(y[along(own_axis, 0)], y[along(own_axis, -1)]) / 2
        inner = xp.sum(y[along(own_axis, slice(1, -1))], axis=own_axis)
        return backend.cast(xp.add(inner, ends) * steps, dtype)
    later = earlier = y
    if length != 0:
        later, earlier = y[along(own_axis, slice(1, None))], y[along(own_axis, slice(None, -1))]
    named = {"the intervals of y": xp.add(later, earlier), f"those of {name}": steps}
    areas = xp.multiply(*broadcastable(call, backend, **named))
    return backend.cast(xp.sum(areas, axis=own_axis - y.ndim) / 2, dtype)


@op
def unwrap(
    call: Call,
    p: ArrayLike,
    discont: ArrayLike | None = None,
    axis: int = -1,
    *,
    period: ArrayLike = 2 * math.pi,
) -> Array:
    """Remove the jumps of a phase or other periodic quantity, by adding whole periods.

    Parameters
    ----------
    p : array_like
        Real samples, such as angles.
    discont : scalar, optional
        Jumps smaller than this are kept. Those of up to half a period always are.
    axis : int, default -1
        The axis along which samples follow each other.
    period : scalar, default 2 * pi
        The positive length of one period, such as 360 for degrees.

    Returns
    -------
    array
        The shape of `p`, in the dtype that `p` and `period` promote to. Integers therefore stay
        integers if `period` is an integer too.

    Raises
    ------
    TypeError
        If an argument is complex.
    ValueError
        If `p` is 0-d, `discont` or `period` is not a scalar, or `period` is a Python number that is
        not positive and finite.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.angle : Gives the wrapped phase of complex numbers.

    Examples
    --------
    >>> xops.unwrap([340, 355, 10, 25], period=360)
    array([340, 355, 370, 385])
    """
    place = locate(call, {**required(call, p=p, period=period), "discont": discont})
    backend = place.backend
    xp = backend.xp
    x, turn = convert(call, "p", p, place), convert(call, "period", period, place)
    check_ndim(call, "p", x, 1)
    check_kind(call, "p", backend, x, "biuf")
    check_kind(call, "period", backend, turn, "iuf")
    check_ndim(call, "period", turn, 0, 0)
    axis = as_axis(call, axis, x.ndim)
    is_literal = type(period) in PYTHON_TYPES
    if is_literal and not 0 < period < math.inf:
        raise call.value_error(f"period must be positive and finite, got {period}")
    traits = common_traits(backend, [x, period if is_literal else turn])
    dtype = backend.dtype(traits.name, place.device)
    # Integers are subtracted in int64, since a jump could wrap in a narrow or unsigned dtype.
    working = backend.dtype("int64", place.device) if traits.is_integer else dtype
    x = without_half(backend, backend.cast(x, working))
    turn = backend.cast(turn, x.dtype)

    jumps = prims.neighbour_differences(backend, x, 1, axis)
    turns = _turns_in(backend, backend.detach(jumps), backend.detach(turn))
    if discont is not None:
        least = convert(call, "discont", discont, place)
        check_kind(call, "discont", backend, least, "biuf")
        check_ndim(call, "discont", least, 0, 0)
        sizes = widest(backend, xp.abs(jumps)) if traits.is_integer else xp.abs(jumps)
        turns = xp.where(sizes < backend.cast(least, sizes.dtype), xp.zeros_like(turns), turns)
    if extent(x, axis) == 0:
        return backend.cast(x, dtype)
    # Counts of periods add up exactly, whereas a running sum of the corrections would drift.
    turns = xp.cumulative_sum(turns, axis=axis, include_initial=True)
    return backend.cast(xp.subtract(x, turns * turn), dtype)


def _turns_in(backend: Backend, jumps: Array, period: Array) -> Array:
    """Each jump rounded to whole periods. A tie goes towards zero, and infinity gives NaN."""
    xp = backend.xp
    sizes = xp.abs(jumps)
    if backend.traits[jumps.dtype].is_integer:
        return xp.sign(jumps) * xp.floor_divide(sizes + xp.floor_divide(period - 1, 2), period)
    with backend.quiet():
        return xp.copysign(xp.ceil(sizes / period - 0.5), jumps) + 0 * sizes
