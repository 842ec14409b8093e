"""Linear interpolation in one dimension."""

from ... import _primitives as prims
from ..._args import check_kind, check_known_sizes, check_ndim, locate, required
from ..._args.arrays import common_traits, convert
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.differences import difference
from ..._primitives.formulas import complex_from
from ..._primitives.precision import lacks_digits_for, widest
from ..._shapes import element_count
from ..._types import Array, ArrayLike, DType


@op
def interp(
    call: Call,
    x: ArrayLike,
    xp: ArrayLike,
    fp: ArrayLike,
    left: ArrayLike | None = None,
    right: ArrayLike | None = None,
    period: ArrayLike | None = None,
) -> Array:
    """Interpolate linearly at `x` between the points ``(xp[i], fp[i])``.

    On Dask, `xp` and `fp` are each brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real positions at which to interpolate, of any shape.
    xp : array_like
        A real vector of the known positions. Without `period` it must ascend, which is not checked.
    fp : array_like
        The real or complex value at each position in `xp`.
    left, right : scalar, optional
        The results before the first point and after the last. By default, ``fp[0]`` and ``fp[-1]``.
    period : scalar, optional
        Take `x` and `xp` modulo this, and ignore `left` and `right`. If it is an array, checking
        that it is not zero waits for a GPU.

    Returns
    -------
    array
        The shape of `x`, in the dtype that `x`, `xp` and `fp` promote to. Bools and integers give
        float64. Unlike in NumPy, float32 stays float32.

    Raises
    ------
    TypeError
        If `x`, `xp` or `period` is complex, or `left` or `right` is complex while `fp` is real.
    ValueError
        If `xp` and `fp` are not vectors of one non-zero length, `left`, `right` or `period` is not
        a scalar, or `period` is zero.

    See Also
    --------
    xops.lerp : Blends two arrays by a weight.
    xops.map_coordinates : Interpolates on a regular grid of any dimension.

    Examples
    --------
    >>> xops.interp([0, 1.5, 2.75, 9], [1, 2, 3], [30, 20, 0])
    array([30., 25.,  5.,  0.])
    """
    given = required(call, x=x, xp=xp, fp=fp)
    options = {"left": left, "right": right, "period": period}
    place = locate(call, {**given, **options})
    backend = place.backend
    points, knots, values = [convert(call, name, value, place) for name, value in given.items()]
    _check_line(call, backend, points, knots, values)
    traits = common_traits(backend, [x if type(x) in PYTHON_TYPES else points, knots, values])
    dtype = backend.dtype(traits.name if traits.is_inexact else "float64", place.device)
    keeps_integers = (
        points.dtype == knots.dtype
        and lacks_digits_for(backend, knots)
        and (period is None or (type(period) is int and backend.traits[knots.dtype].kind == "i"))
    )
    knots, values = knots if keeps_integers else widest(backend, knots), widest(backend, values)

    def scalar(name: str, like: Array) -> Array:
        value = convert(call, name, options[name], place)
        check_kind(call, name, backend, value, "biuf" + backend.traits[like.dtype].kind)
        if element_count(value) != 1:
            raise call.value_error(f"{name} must be a scalar, got shape {tuple(value.shape)}")
        return backend.cast(backend.xp.reshape(value, ()), like.dtype)

    if period is not None:
        length = backend.xp.abs(scalar("period", knots))
        problem = "period must not be zero"
        if type(period) not in PYTHON_TYPES:
            length = backend.require(length, length != 0, lambda: call.value_error(problem))
        elif period == 0:
            raise call.value_error(problem)
        points = backend.xp.remainder(backend.cast(points, knots.dtype), length)
        knots, values = _one_turn(backend, knots, values, length)
        left = right = None
    before = values[0] if left is None else scalar("left", values)
    after = values[-1] if right is None else scalar("right", values)

    if traits.kind != "c":
        return _interpolate(backend, points, knots, values, before, after, dtype)
    component = backend.dtypes[backend.traits[dtype].component.name]
    real, imag = [
        _interpolate(backend, points, knots, part(values), part(before), part(after), component)
        for part in (backend.xp.real, backend.xp.imag)
    ]
    return complex_from(backend, real, imag)


def _check_line(call: Call, backend: Backend, x: Array, knots: Array, values: Array) -> None:
    check_kind(call, "x", backend, x, "biuf")
    check_kind(call, "xp", backend, knots, "biuf")
    check_ndim(call, "xp", knots, 1, 1)
    check_ndim(call, "fp", values, 1, 1)
    check_known_sizes(call, *knots.shape, *values.shape)
    if knots.shape != values.shape:
        lengths = f"{knots.shape[0]} and {values.shape[0]}"
        raise call.value_error(f"xp and fp must have the same length, got {lengths}")
    if knots.shape[0] == 0:
        raise call.value_error("xp and fp must not be empty")


def _one_turn(backend: Backend, knots: Array, values: Array, period: Array) -> tuple[Array, Array]:
    """The points reduced to one period and sorted, with one wrapped point added at each end."""
    xp = backend.xp
    knots = xp.remainder(knots, period)
    order = prims.argsort(backend, knots, 0)
    knots, values = xp.take(knots, order), xp.take(values, order)
    return (
        xp.concat([knots[-1:] - period, knots, knots[:1] + period]),
        xp.concat([values[-1:], values, values[:1]]),
    )


def _interpolate(
    backend: Backend, x: Array, knots: Array, values: Array, left: Array, right: Array, dtype: DType
) -> Array:
    if backend.traits[knots.dtype].is_integer:
        return backend.cast(_between_integers(backend, x, knots, values, left, right), dtype)
    return prims.interpolate(backend, x, knots, values, left, right, backend.traits[dtype].name)


def _between_integers(
    backend: Backend, x: Array, knots: Array, values: Array, left: Array, right: Array
) -> Array:
    xp, points = backend.xp, backend.xp.reshape(x, (-1,))
    after = prims.searchsorted(backend, knots, points, "right")
    ends = [xp.clip(index, 0, knots.shape[0] - 1) for index in (after - 1, after)]
    (start, stop), (first, last) = [[xp.take(y, end) for end in ends] for y in (knots, values)]
    offset, width = [difference(backend, end, start, values.dtype) for end in (points, stop)]
    inner = xp.where(offset == 0, first, first + offset / xp.clip(width, min=1.0) * (last - first))
    inner = xp.where(points < knots[0], left, xp.where(points > knots[-1], right, inner))
    return xp.reshape(inner, x.shape)
