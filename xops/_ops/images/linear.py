"""Linear filters."""

import math
from collections.abc import Sequence
from typing import Any

from ... import _primitives as prims
from ..._args import (
    as_arrays,
    as_count,
    as_real,
    check_countable,
    check_kind,
    check_known_sizes,
    check_ndim,
    required,
)
from ..._backends import Backend, backend_of
from ..._call import Call, op
from ..._primitives.formulas import complex_from
from ..._primitives.precision import as_floating, for_sums_of, widest
from ..._shapes import element_count
from ..._types import Array, ArrayLike, Axes
from .._ufuncs import ANY
from .extension import (
    Image,
    as_image,
    as_size,
    check_window,
    extended,
    finished,
    for_each_axis,
    reaches,
)

_LEAST_SIGMA = 1e-15


@op
def correlate_nd(
    call: Call,
    input: ArrayLike,
    weights: ArrayLike,
    mode: str = "reflect",
    cval: ArrayLike = 0.0,
    origin: int | Sequence[int] = 0,
    *,
    axes: Axes | None = None,
) -> Array:
    """Correlate an n-d array with a kernel, as `scipy.ndimage.correlate` does.

    Each element becomes a weighted sum of its neighbours. A neighbour whose weight is 0 is ignored,
    even if it is NaN.

    Parameters
    ----------
    input : array_like
        An image or other array, of any number of dimensions.
    weights : array_like
        The kernel, with one dimension for each of `axes`. Complex weights are conjugated.
    mode : str or sequence of str, default "reflect"
        What lies past the edges of ``a b c``, for all axes or for each: "reflect"
        (``b a | a b c | c b``), "mirror" (``c b | a b c | b a``), "nearest"
        (``a a | a b c | c c``), "wrap" (``b c | a b c | a b``) or "constant", which is `cval`.
        "grid-mirror", "grid-wrap" and "grid-constant" mean "reflect", "wrap" and "constant".
    cval : scalar, default 0.0
        The value past the edges in mode "constant".
    origin : int or sequence of int, default 0
        The shift of the window, for all axes or for each. A positive one moves it towards lower
        indices.
    axes : int or sequence of int, optional
        The axes to filter. By default, all.

    Returns
    -------
    array
        The shape and dtype of `input`, made complex if `weights` is. Unlike in SciPy, bools and
        integers give float64.

    Raises
    ------
    TypeError
        If `cval` is complex while `input` and `weights` are real.
    ValueError
        If `weights` is empty or has the wrong number of dimensions, `mode` is unknown, or `origin`
        lies outside the kernel.
    numpy.exceptions.AxisError
        If an axis is out of range.
    MemoryError
        If the window is too large to compute.

    See Also
    --------
    xops.convolve_nd : Reverses the kernel.
    xops.correlate : Correlates two vectors, with zeros past their ends.

    Examples
    --------
    >>> xops.correlate_nd([[1, 2, 4]], [[-1, 0, 1]], mode="nearest")
    array([[1., 3., 2.]])
    """
    return _weighted(call, input, weights, mode, cval, origin, axes, flips=False)


@op
def convolve_nd(
    call: Call,
    input: ArrayLike,
    weights: ArrayLike,
    mode: str = "reflect",
    cval: ArrayLike = 0.0,
    origin: int | Sequence[int] = 0,
    *,
    axes: Axes | None = None,
) -> Array:
    """Convolve an n-d array with a kernel, as `scipy.ndimage.convolve` does.

    This is `correlate_nd` with the kernel reversed along every axis, and not conjugated.

    Parameters
    ----------
    input : array_like
        An image or other array, of any number of dimensions.
    weights : array_like
        The kernel, with one dimension for each of `axes`.
    mode : str or sequence of str, default "reflect"
        What lies past the edges, for all axes or for each: "reflect", "mirror", "nearest", "wrap"
        or "constant", as `correlate_nd` describes.
    cval : scalar, default 0.0
        The value past the edges in mode "constant".
    origin : int or sequence of int, default 0
        The shift of the window, for all axes or for each. A positive one moves it towards higher
        indices.
    axes : int or sequence of int, optional
        The axes to filter. By default, all.

    Returns
    -------
    array
        The shape and dtype of `input`, made complex if `weights` is. Unlike in SciPy, bools and
        integers give float64.

    Raises
    ------
    TypeError
        If `cval` is complex while `input` and `weights` are real.
    ValueError
        If `weights` is empty or has the wrong number of dimensions, `mode` is unknown, or `origin`
        lies outside the kernel.
    numpy.exceptions.AxisError
        If an axis is out of range.
    MemoryError
        If the window is too large to compute.

    See Also
    --------
    xops.correlate_nd : Applies the kernel as it is given.
    xops.convolve : Convolves two vectors, with zeros past their ends.
    xops.gaussian_filter : Blurs, one axis at a time.

    Examples
    --------
    >>> xops.convolve_nd([[0, 1, 0]], [[1, 2, 3]], mode="constant")
    array([[1., 2., 3.]])
    """
    return _weighted(call, input, weights, mode, cval, origin, axes, flips=True)


def _weighted(
    call: Call,
    input: ArrayLike,
    weights: ArrayLike,
    mode: str,
    cval: ArrayLike,
    origin: Any,
    axes: Axes | None,
    flips: bool,
) -> Array:
    backend, (x, weights) = as_arrays(call, **required(call, input=input, weights=weights))
    xp, x = backend.xp, as_floating(backend, x)
    if backend.traits[weights.dtype].kind == "c":
        x = backend.cast(x, xp.result_type(x.dtype, xp.complex64))
        weights = weights if flips else xp.conj(weights)
    image = as_image(call, x, mode, cval, axes, ANY)
    check_ndim(call, "weights", weights, len(image.axes), len(image.axes))
    check_known_sizes(call, *weights.shape)
    if element_count(weights) == 0:
        raise call.value_error(f"weights must not be empty, got shape {tuple(weights.shape)}")
    pairs = reaches(call, image, weights.shape, origin, -1 if flips else 1)
    weights = xp.flip(weights) if flips else weights
    sizes = dict(zip(image.axes, weights.shape, strict=True))
    check_window(call, "weights", image, sizes, math.prod(weights.shape))
    # The weights may cancel, as a derivative's do, so the sums are taken in double precision.
    wide = "complex128" if backend.traits[x.dtype].kind == "c" else "float64"
    weights = backend.cast(weights, backend.dtype(wide, backend.device(x)))
    return finished(image, _correlated(image, image.values, weights, image.axes, pairs))


def _correlated(
    image: Image, x: Array, weights: Array, axes: Sequence[int], pairs: Sequence[Any]
) -> Array:
    backend, xp = image.backend, image.backend.xp
    if element_count(x) == 0:
        return x
    weights = weights[(..., *[None] * (x.ndim - weights.ndim))]
    weights = xp.moveaxis(weights, tuple(range(len(axes))), tuple(axes))
    padded = extended(image, x, dict(zip(axes, pairs, strict=True)))
    return prims.correlation(backend, padded, weights)


@op
def gaussian_filter(
    call: Call,
    input: ArrayLike,
    sigma: ArrayLike,
    order: int | Sequence[int] = 0,
    mode: str | Sequence[str] = "reflect",
    cval: ArrayLike = 0.0,
    truncate: float = 4.0,
    *,
    radius: int | Sequence[int | None] | None = None,
    axes: Axes | None = None,
) -> Array:
    """Blur with a Gaussian or its derivatives, as `scipy.ndimage.gaussian_filter` does.

    Parameters
    ----------
    input : array_like
        An image or other array, of any number of dimensions.
    sigma : float, array or sequence of them
        The standard deviation in elements, for all axes or for each. An axis for which it is 0 is
        left alone. An array receives a gradient, and under tracing needs `radius`.
    order : int or sequence of int, default 0
        The order of the derivative, for all axes or for each. 0 only smooths.
    mode : str or sequence of str, default "reflect"
        What lies past the edges, for all axes or for each: "reflect", "mirror", "nearest", "wrap"
        or "constant", as `correlate_nd` describes.
    cval : scalar, default 0.0
        The value past the edges in mode "constant".
    truncate : float, default 4.0
        The radius of the kernel, in standard deviations.
    radius : int or sequence of int, optional
        The radius of the kernel in elements, for all axes or for each. It overrides `truncate`.
    axes : int or sequence of int, optional
        The axes to filter. By default, all.

    Returns
    -------
    array
        The shape and dtype of `input`. Unlike in SciPy, bools and integers give float64.

    Raises
    ------
    TypeError
        If `sigma` is traced or lazy and `radius` is not given, or `cval` is complex while `input`
        is real.
    ValueError
        If `sigma` or `truncate` is negative or not finite, `order` or `radius` is negative, `mode`
        is unknown, or a sequence does not have one value for each axis.
    numpy.exceptions.AxisError
        If an axis is out of range.
    MemoryError
        If the window is too large to compute.

    See Also
    --------
    xops.uniform_filter : Averages over a box, in a time that does not grow with its size.
    xops.median_filter : Removes spikes, and keeps edges sharp.

    Examples
    --------
    >>> xops.gaussian_filter([0, 0, 1, 0, 0], 0.5).round(3)
    array([0.   , 0.106, 0.787, 0.106, 0.   ])
    """
    image = as_image(call, input, mode, cval, axes, ANY)
    if not 0 <= (truncate := as_real(call, "truncate", truncate)) < math.inf:
        raise call.value_error(f"truncate must be finite and not negative, got {truncate}")
    backend, x = image.backend, image.values
    sigmas = for_each_axis(call, "sigma", sigma, image.axes, _as_sigma)
    orders = for_each_axis(call, "order", order, image.axes, as_count)
    radii = for_each_axis(call, "radius", radius, image.axes, _as_radius)
    if any(orders):  # a derivative would magnify the rounding errors of earlier axes
        x = widest(backend, x)
    for axis, width, derivative, reach in zip(image.axes, sigmas, orders, radii, strict=True):
        is_number = isinstance(width, float)
        if is_number or reach is None:
            known = _known_sigma(call, width)
            if is_number and known <= _LEAST_SIGMA:
                continue
            # `int` fails on infinity, so the radius is capped; `check_window` then refuses it.
            reach = int(min(truncate * known + 0.5, 1e300)) if reach is None else reach
        if element_count(x) != 0:
            check_window(call, "sigma or radius", image, {axis: 2 * reach + 1}, 2 * reach + 1)
            check_countable(call, "order", derivative)
        else:
            reach = derivative = 0
        weights = _gaussian(call, backend, x, width, derivative, reach)
        x = for_sums_of(backend, x, 2 * reach + 1)
        x = _correlated(image, x, backend.cast(weights, x.dtype), [axis], [(reach, reach)])
    return finished(image, x)


def _as_sigma(call: Call, name: str, value: Any) -> Any:
    """A float, or a 0-d array."""
    backend = backend_of(value)
    if backend is None or value.ndim:
        return as_real(call, name, value)
    check_kind(call, name, backend, backend.clean(value), "iuf")
    return value


def _as_radius(call: Call, name: str, value: Any) -> int | None:
    return None if value is None else as_count(call, name, value)


def _known_sigma(call: Call, sigma: Any) -> float:
    if (backend := backend_of(sigma)) is not None and (sigma := backend.known(sigma)) is None:
        raise call.type_error(
            "sigma is a traced or lazy array, so radius must be known now; pass radius="
        )
    if not 0 <= (known := as_real(call, "sigma", sigma)) < math.inf:
        raise call.value_error(f"sigma must be finite and not negative, got {known}")
    return known


def _gaussian(call: Call, backend: Backend, x: Array, sigma: Any, order: int, radius: int) -> Array:
    xp = backend.xp
    offsets = widest(backend, xp.arange(-radius, radius + 1, device=backend.device(x)))
    if isinstance(sigma, float):
        return _bell(backend, offsets, sigma, order)
    _, (_, sigma) = as_arrays(call, input=x, sigma=sigma)
    problem = "sigma must be finite and not negative"
    is_valid = (sigma >= 0) & xp.isfinite(sigma)
    sigma = widest(backend, backend.require(sigma, is_valid, lambda: call.value_error(problem)))
    is_none = sigma <= _LEAST_SIGMA
    weights = _bell(backend, offsets, xp.where(is_none, 1.0, sigma), order)
    return xp.where(is_none, backend.cast(offsets == 0, weights.dtype), weights)


def _bell(backend: Backend, offsets: Array, sigma: Any, order: int) -> Array:
    """The weights for a derivative of the Gaussian, scaled so that order 0 sums to 1."""
    z = offsets / sigma
    bell = backend.xp.exp(-0.5 * z * z)
    previous, weights = 0.0, bell / backend.xp.sum(bell)
    for n in range(order):  # Hermite's recurrence
        previous, weights = weights, (z * weights - n / sigma * previous) / sigma
    return weights


@op
def uniform_filter(
    call: Call,
    input: ArrayLike,
    size: int | Sequence[int] = 3,
    mode: str | Sequence[str] = "reflect",
    cval: ArrayLike = 0.0,
    origin: int | Sequence[int] = 0,
    *,
    axes: Axes | None = None,
) -> Array:
    """Average over a box around each element, as `scipy.ndimage.uniform_filter` does.

    This is a box blur, or a centred moving average. The time does not grow with `size`, and a NaN
    or a spike affects only the boxes that hold it.

    Parameters
    ----------
    input : array_like
        An image or other array, of any number of dimensions.
    size : int or sequence of int, default 3
        The length of the box, for all axes or for each.
    mode : str or sequence of str, default "reflect"
        What lies past the edges, for all axes or for each: "reflect", "mirror", "nearest", "wrap"
        or "constant", as `correlate_nd` describes.
    cval : scalar, default 0.0
        The value past the edges in mode "constant".
    origin : int or sequence of int, default 0
        The shift of the window, for all axes or for each. A positive one moves it towards lower
        indices.
    axes : int or sequence of int, optional
        The axes to filter. By default, all.

    Returns
    -------
    array
        The shape and dtype of `input`. Unlike in SciPy, bools and integers give float64.

    Raises
    ------
    TypeError
        If `size` is not an integer, or `cval` is complex while `input` is real.
    ValueError
        If `size` is below 1, `mode` is unknown, `origin` lies outside the box, or a sequence does
        not have one value for each axis.
    numpy.exceptions.AxisError
        If an axis is out of range.
    MemoryError
        If the window is too large to compute.

    See Also
    --------
    xops.rolling_reduce : Takes a moving average along one axis, and skips NaN.
    xops.gaussian_filter : Gives nearer neighbours more weight.

    Examples
    --------
    >>> xops.uniform_filter([0, 3, 6, 0], 3, mode="constant")
    array([1., 3., 3., 2.])
    """
    image = as_image(call, input, mode, cval, axes, ANY)
    backend, xp, x = image.backend, image.backend.xp, image.values
    sizes = for_each_axis(call, "size", size, image.axes, as_size)

    def means(padded: Array, axis: int, length: int) -> Array:
        if backend.traits[padded.dtype].kind == "c":
            parts = [means(part(padded), axis, length) for part in (xp.real, xp.imag)]
            return complex_from(backend, *parts)
        lanes = xp.moveaxis(padded, axis, -1)
        trailing = prims.rolling_reduce(backend, lanes, length, "mean", length, 0)
        return xp.moveaxis(trailing[..., length - 1 :], -1, axis)

    pairs = reaches(call, image, sizes, origin)
    for axis, length, pair in zip(image.axes, sizes, pairs, strict=True):
        if length > 1 and element_count(x) != 0:
            check_window(call, "size", image, {axis: length}, 1)
            x = means(extended(image, x, {axis: pair}), axis, length)
    return finished(image, x)
