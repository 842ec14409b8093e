"""Sampling an image between its elements."""

import math
from itertools import product

from ..._args import (
    as_arrays,
    as_choice,
    as_integer,
    check_kind,
    check_known_sizes,
    check_ndim,
    required,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import index_dtype, widest
from ..._types import Array, ArrayLike
from .._ufuncs import ANY
from .extension import MODES, as_image, finished


@op
def map_coordinates(
    call: Call,
    input: ArrayLike,
    coordinates: ArrayLike,
    order: int,
    mode: str = "constant",
    cval: ArrayLike = 0.0,
) -> Array:
    """Interpolate an array at fractional indices, as `scipy.ndimage.map_coordinates` does.

    Use it to resample or warp an image.

    Parameters
    ----------
    input : array_like
        An image or other array, of any number of dimensions.
    coordinates : array_like
        Real indices, of shape ``(input.ndim, ...)``: one row for each axis of `input`.
    order : {0, 1}
        0 takes the nearest element, and 1 interpolates linearly (bilinearly in two dimensions).
        SciPy's splines of higher order are not offered, so there is no default.
    mode : str, default "constant"
        What lies past the edges, as in `correlate_nd`, with two distinctions. "constant" gives
        `cval` from just past the outermost elements, while "grid-constant" interpolates towards it.
        With "wrap" the first and last element coincide, while with "grid-wrap" they are neighbours.
    cval : scalar, default 0.0
        The value past the edges in modes "constant" and "grid-constant".

    Returns
    -------
    array
        Shape ``coordinates.shape[1:]``, in the dtype of `input`. Unlike in SciPy, bools and
        integers give float64.

    Raises
    ------
    TypeError
        If `coordinates` is bool or complex, or `cval` is complex while `input` is real.
    ValueError
        If `input` is empty or 0-d, `coordinates` has the wrong number of rows, `order` is not 0 or
        1, or `mode` is unknown.

    See Also
    --------
    xops.interp : Interpolates in one dimension, between unevenly spaced points.

    Examples
    --------
    >>> xops.map_coordinates([[0, 2], [4, 6]], [[0.5, 1], [0.5, 3]], order=1, cval=-1)
    array([ 3., -1.])
    """
    backend, (x, points) = as_arrays(call, **required(call, input=input, coordinates=coordinates))
    image = as_image(call, x, as_choice(call, "mode", mode, MODES), cval, None, ANY)
    if (order := as_integer(call, "order", order)) not in (0, 1):
        raise call.value_error(f"order must be 0 or 1, got {order}")
    check_kind(call, "coordinates", backend, points, "iuf")
    check_ndim(call, "input", x, 1)
    check_known_sizes(call, *points.shape)
    if points.shape[:1] != (x.ndim,):
        raise call.value_error(
            f"coordinates must have {x.ndim} rows, one per axis, got shape {tuple(points.shape)}"
        )
    if 0 in x.shape:
        raise call.value_error(f"input must not be empty, got shape {tuple(x.shape)}")

    xp, flat = backend.xp, backend.xp.reshape(image.values, (-1,))
    rows = xp.reshape(widest(backend, points), (x.ndim, math.prod(points.shape[1:])))
    taps, is_past = [], xp.zeros_like(rows[0, :], dtype=xp.bool)
    with backend.quiet():
        for axis, length in enumerate(x.shape):
            at = rows[axis, :]
            is_past = is_past | (at < 0) | (at > length - 1)
            taps.append(_taps(backend, _mapped(backend, at, length, mode), length, order, mode))
        total: Array = 0.0
        for corner in product(*taps):
            place, share, is_inside = corner[0]
            for (index, weight, is_own), length in zip(corner[1:], x.shape[1:], strict=True):
                place, share, is_inside = place * length + index, share * weight, is_inside & is_own
            values = xp.where(is_inside, xp.take(flat, place), image.cval)
            total = total + values * backend.cast(share, values.dtype)
    if mode == "constant":
        total = xp.where(is_past, image.cval, total)
    return finished(image, xp.reshape(total, points.shape[1:]))


def _mapped(backend: Backend, at: Array, length: int, mode: str) -> Array:
    """Coordinates folded or clipped onto the axis, or just past it. Ties fall as in SciPy."""
    xp, last = backend.xp, length - 1
    if mode == "grid-constant":
        return xp.clip(at, -2.0, length + 1.0)
    if mode in ("constant", "nearest") or length == 1:
        return xp.clip(at, 0.0, float(last))
    period = {"wrap": last, "grid-wrap": length, "mirror": 2 * last}.get(mode, 2 * length)
    moved = xp.remainder(at, float(period))
    if mode == "wrap":
        moved = xp.where((at < 0) & (moved == 0), moved + last, moved)
    elif mode != "grid-wrap":
        is_image = (moved >= length) | ((at < 0) & (moved > last) & (mode == "mirror"))
        moved = xp.where(is_image, period - (mode != "mirror") - moved, moved)
    return xp.where((at < 0) | (at > last), moved, at)


def _taps(
    backend: Backend, at: Array, length: int, order: int, mode: str
) -> list[tuple[Array, Array, Array]]:
    """For each neighbour along one axis: its index, its weight, and False where `cval` applies."""
    xp, last = backend.xp, length - 1
    start = xp.floor(backend.detach(at) + (0.0 if order else 0.5))
    if order and mode in ("constant", "nearest", "wrap"):
        # At the last element, use the interval before it, so that the gradient is that slope.
        start = xp.clip(start, max=max(last - 1.0, 0.0))
    weights = [1 - (at - start), at - start] if order else [1 + 0 * start]
    first = backend.cast(xp.where(xp.isnan(start), 0.0, start), index_dtype(backend, at))
    taps = []
    for step, weight in enumerate(weights):
        index = first + step
        if mode == "grid-wrap":
            index = index % length
        elif mode == "mirror":
            index = xp.minimum(index, 2 * last - index)
        clipped = xp.clip(index, 0, last)
        taps.append((clipped, weight, (clipped == index) | (mode != "grid-constant")))
    return taps
