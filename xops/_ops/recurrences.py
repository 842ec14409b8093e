"""Linear recurrences and recursive filters."""

from typing import Any

from .. import _primitives as prims
from .._args import (
    as_arrays,
    as_axis,
    as_flag,
    broadcastable,
    check_kind,
    check_known_sizes,
    check_ndim,
    promoted,
    required,
)
from .._backends import Backend
from .._call import Call, op
from .._primitives.precision import as_floating, widest, without_half
from .._shapes import element_count
from .._types import Array, ArrayLike, Shape

__all__ = ["ewm_mean", "lfilter", "linear_recurrence", "sosfilt"]


@op
def linear_recurrence(
    call: Call, a: ArrayLike, b: ArrayLike, /, *, axis: int = -1, initial: ArrayLike | None = None
) -> Array:
    """Compute ``y[t] = a[t] * y[t - 1] + b[t]`` along an axis, in logarithmic depth.

    Discounted sums and first-order autoregressions have this form.

    Parameters
    ----------
    a : array_like
        The factor that multiplies the previous result at each step.
    b : array_like
        The term that each step adds. It broadcasts with `a`.
    axis : int, default -1
        The axis of the broadcast shape along which `t` runs.
    initial : array_like, optional
        The value of `y` before the first step; by default, 0. It must broadcast to the shape of the
        result without `axis`.

    Returns
    -------
    array
        Every ``y[t]``, in the broadcast shape of `a` and `b`. The dtype is the one that the inputs
        promote to, or float64 for integers and bools.

    Raises
    ------
    ValueError
        If `a` and `b` do not broadcast together, or `initial` does not fit their shape.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.lfilter : Runs a recurrence of any order, with constant coefficients.
    xops.scan : Runs a recurrence that is not linear.

    Examples
    --------
    >>> xops.linear_recurrence(0.5, [4, 0, 1], initial=8)
    array([8., 4., 3.])
    """
    named = {**required(call, a=a, b=b), "initial": 0 if initial is None else initial}
    backend, (a, b, start) = promoted(call, floating=True, **named)
    xp, dtype = backend.xp, b.dtype
    a, b = broadcastable(call, backend, a=a, b=b)
    axis = as_axis(call, axis, max(a.ndim, b.ndim))
    operands = xp.broadcast_arrays(without_half(backend, a), without_half(backend, b))
    a, b = [xp.moveaxis(x, axis, -1) for x in operands]
    _check_fits(call, "initial", start, b.shape[:-1])
    if element_count(b) == 0:
        return xp.astype(operands[1], dtype)
    start = without_half(backend, start)[..., None]
    return backend.cast(xp.moveaxis(prims.linear_recurrence(backend, a, b, start), -1, axis), dtype)


def _check_fits(call: Call, name: str, x: Array, shape: Shape) -> None:
    if x.ndim:
        check_known_sizes(call, *x.shape, *shape)
    pairs = zip(reversed(x.shape), reversed(shape), strict=False)
    if x.ndim > len(shape) or any(
        None not in pair and pair[0] not in (1, pair[1]) for pair in pairs
    ):
        raise call.value_error(
            f"{name} must broadcast to shape {tuple(shape)}, got shape {tuple(x.shape)}"
        )


@op
def ewm_mean(
    call: Call, x: ArrayLike, alpha: ArrayLike, /, *, axis: int = -1, adjust: bool = True
) -> Array:
    """Compute the exponentially weighted moving average along an axis, as pandas does.

    A NaN is skipped: the result there repeats the previous mean, but the weights of earlier values
    still shrink. Unlike in pandas, an infinity counts as a value.

    Parameters
    ----------
    x : array_like
        The real series to smooth.
    alpha : float or 0-d array
        The smoothing factor, above 0 and at most 1. At each step, the weights of earlier values are
        multiplied by ``1 - alpha``.
    axis : int, default -1
        The axis along which time runs.
    adjust : bool, default True
        If true, each result is the weighted sum so far divided by the sum of the weights. If false,
        it is ``(1 - alpha) * previous + alpha * value``, starting from the first value.

    Returns
    -------
    array
        The means, with the shape and dtype of `x`. Integers and bools give float64. Positions
        before the first number are NaN.

    Raises
    ------
    TypeError
        If `x` or `alpha` is complex or not numeric.
    ValueError
        If `alpha` is not a scalar, or is out of range.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.rolling_reduce : Takes a moving average with equal weights, over a fixed window.
    xops.linear_recurrence : Allows a different decay at each step.

    Examples
    --------
    >>> xops.ewm_mean([0, 3, np.nan], 0.5)
    array([0., 2., 2.])
    """
    backend, (x, rate) = as_arrays(call, **required(call, x=x, alpha=alpha))
    check_kind(call, "x", backend, x, "biuf")
    check_kind(call, "alpha", backend, rate, "iuf")
    check_ndim(call, "alpha", rate, 0, 0)
    axis, adjust = as_axis(call, axis, x.ndim), as_flag(call, "adjust", adjust)
    problem = "alpha must be above 0 and at most 1"
    if isinstance(alpha, (int, float)):
        if not 0 < alpha <= 1:
            raise call.value_error(f"{problem}, got {alpha}")
    else:
        rate = backend.require(rate, (rate > 0) & (rate <= 1), lambda: call.value_error(problem))
    xp, x = backend.xp, as_floating(backend, x)
    if element_count(x) == 0:
        return xp.asarray(x, copy=True)
    lanes = xp.moveaxis(without_half(backend, x), axis, -1)
    means = prims.ewm_mean(backend, lanes, widest(backend, rate), adjust)
    return backend.cast(xp.moveaxis(means, -1, axis), x.dtype)


@op
def lfilter(
    call: Call,
    b: ArrayLike,
    a: ArrayLike,
    x: ArrayLike,
    axis: int = -1,
    zi: ArrayLike | None = None,
) -> Any:
    """Apply an IIR or FIR digital filter along an axis, as `scipy.signal.lfilter` does.

    The output `y` is such that ``convolve(a, y)`` and ``convolve(b, x)`` agree over the length of
    `x`, if the filter starts at rest.

    On a GPU, orders up to 2 take logarithmic depth. Higher orders take a step for each block of
    samples, so prefer `sosfilt` for those.

    Parameters
    ----------
    b, a : array_like
        The 1-d coefficients of the numerator and of the denominator. ``a[0]`` must not be 0.
    x : array_like
        The signal.
    axis : int, default -1
        The axis of `x` along which time runs.
    zi : array_like, optional
        The initial state; by default, zeros. It is shaped like `x`, but has length
        ``max(len(a), len(b)) - 1`` along `axis`. Other axes of length 1 broadcast.

    Returns
    -------
    y : array
        The filtered signal, in the shape of `x`. The dtype is the one that the inputs promote to,
        or float64 for integers and bools.
    zf : array
        The final state, which continues the filter when it is passed as `zi`. It is returned only
        if `zi` is given; otherwise the result is `y` alone.

    Raises
    ------
    ValueError
        If `a` or `b` is empty or has more than one dimension, ``a[0]`` is 0, or `zi` has the wrong
        shape.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.sosfilt : Is numerically safer for a filter of high order.
    xops.convolve : Applies an FIR filter to a 1-d signal.
    xops.linear_recurrence : Allows first-order coefficients that vary in time.

    Examples
    --------
    >>> xops.lfilter([1], [1, -0.5], [8, 0, 0, 1])
    array([8., 4., 2., 2.])
    """
    backend, (b, a, x, state) = promoted(
        call, floating=True, **required(call, b=b, a=a, x=x), zi=zi
    )
    xp, axis = backend.xp, as_axis(call, axis, x.ndim)
    b, a = _coefficients(call, backend, "b", b), _coefficients(call, backend, "a", a)
    a = backend.require(a, a[0] != 0, lambda: call.value_error("a[0] must not be 0"))
    order = max(a.shape[0], b.shape[0]) - 1
    state = _state(call, backend, state, x, axis, (), order)
    y, state = _filtered(backend, b, a, xp.moveaxis(without_half(backend, x), axis, -1), state)
    y, state = [backend.cast(xp.moveaxis(each, -1, axis), x.dtype) for each in (y, state)]
    return y if zi is None else (y, state)


@op
def sosfilt(
    call: Call, sos: ArrayLike, x: ArrayLike, axis: int = -1, zi: ArrayLike | None = None
) -> Any:
    """Apply a cascade of second-order sections (biquads), as `scipy.signal.sosfilt` does.

    Parameters
    ----------
    sos : array_like, shape (sections, 6)
        A row ``[b0, b1, b2, a0, a1, a2]`` for each section, which holds the `b` and the `a` of one
        `lfilter`. The sections are applied in order. `a0` must not be 0, but need not be 1.
    x : array_like
        The signal.
    axis : int, default -1
        The axis of `x` along which time runs.
    zi : array_like, optional
        The initial states, one for each section along the first axis; by default, zeros. Each is
        shaped like `x`, but has length 2 along `axis`.

    Returns
    -------
    y : array
        The filtered signal, in the shape of `x`. The dtype is the one that the inputs promote to,
        or float64 for integers and bools.
    zf : array
        The final state, which continues the filter when it is passed as `zi`. It is returned only
        if `zi` is given; otherwise the result is `y` alone.

    Raises
    ------
    ValueError
        If `sos` or `zi` has the wrong shape, or an `a0` is 0.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.lfilter : Takes the filter as one numerator and one denominator.

    Examples
    --------
    >>> xops.sosfilt([[1, 0, 0, 1, -1, 0], [1, 0, 0, 1, -1, 0]], [1, 0, 0, 0])
    array([1., 2., 3., 4.])
    """
    backend, (sos, x, states) = promoted(call, floating=True, **required(call, sos=sos, x=x), zi=zi)
    xp, axis = backend.xp, as_axis(call, axis, x.ndim)
    check_known_sizes(call, *sos.shape)
    sos = widest(backend, sos[None, :] if sos.ndim == 1 else sos)
    if sos.ndim != 2 or sos.shape[1] != 6 or not sos.shape[0]:
        raise call.value_error(f"sos must have shape (sections, 6), got {tuple(sos.shape)}")
    sos = backend.require(sos, sos[:, 3] != 0, lambda: call.value_error("sos[:, 3] must not be 0"))
    states = _state(call, backend, states, x, axis, sos.shape[:1], 2)
    y, finals = xp.moveaxis(widest(backend, x), axis, -1), []
    for n in range(sos.shape[0]):
        y, final = _filtered(backend, sos[n, :3], sos[n, 3:], y, states[n, ...])
        finals.append(xp.moveaxis(final, -1, axis))
    y = backend.cast(xp.moveaxis(y, -1, axis), x.dtype)
    return y if zi is None else (y, backend.cast(xp.stack(finals), x.dtype))


def _coefficients(call: Call, backend: Backend, name: str, x: Array) -> Array:
    check_ndim(call, name, x, 0, 1)
    check_known_sizes(call, *x.shape)
    if element_count(x) == 0:
        raise call.value_error(f"{name} must not be empty")
    return widest(backend, backend.xp.reshape(x, (-1,)))


def _state(
    call: Call, backend: Backend, zi: Array, x: Array, axis: int, sections: Shape, order: int
) -> Array:
    """The initial state, from `zi` or zeros, broadcast in full and with `axis` moved last."""
    xp = backend.xp
    check_known_sizes(call, *x.shape[:axis], *x.shape[axis + 1 :])
    shape = (*sections, *x.shape[:axis], order, *x.shape[axis + 1 :])
    if zi is None:
        zi = xp.zeros((), dtype=x.dtype, device=backend.device(x))
    else:
        check_known_sizes(call, *zi.shape)
        if zi.ndim != len(shape) or zi.shape[axis - x.ndim] != order:
            raise call.value_error(f"zi must have shape {shape}, got {tuple(zi.shape)}")
        _check_fits(call, "zi", zi, shape)
    return xp.moveaxis(xp.broadcast_to(widest(backend, zi), shape), axis - x.ndim, -1)


def _filtered(backend: Backend, b: Array, a: Array, x: Array, state: Array) -> tuple[Array, Array]:
    if element_count(x) == 0:
        return backend.xp.asarray(x, copy=True), backend.xp.asarray(state, copy=True)
    with backend.quiet():
        return prims.lfilter(backend, b / a[0], a / a[0], x, state)
