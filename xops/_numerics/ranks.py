"""Placing values among edges of another dtype, by exact value.

Each edge is rounded up or down into the dtype of the values, in whichever direction leaves every
comparison unchanged. Host data that a device without 64-bit types would round stays a NumPy array
until that has been done.
"""

import math
from typing import Literal

import numpy as np

from .. import _primitives as prims
from .._args import Place
from .._args.arrays import convert, on_host
from .._args.literals import read_literal
from .._args.shapes import length_of
from .._backends import NUMPY, Backend, backend_of
from .._call import Call
from .._dtypes import holds_exactly, promote_traits
from .._primitives.precision import index_dtype, without_half, working_dtype
from .._types import Array, ArrayLike, DType
from .exact import cast_exactly


def as_exact(call: Call, name: str, value: ArrayLike, place: Place, other: Array) -> Array:
    """Like `convert`, for a value to be placed among `other`. It may stay on the host."""
    backend, device = place
    host = None if backend.has_dtype("float64", device) else on_host(call, name, value)
    if host is not None and host.dtype.kind in "iu" and not backend.holds(host, device):
        return host
    if host is not None and host.dtype == float and not backend.traits[other.dtype].is_inexact:
        return host
    return convert(call, name, value, place)


def as_exact_pair(call: Call, place: Place, /, **pair: ArrayLike) -> list[Array]:
    """`as_exact` for whichever of two arguments is not an array; for the second, if neither is."""
    (first_name, first), (second_name, second) = pair.items()
    if backend_of(first) is None and backend_of(second) is not None:
        second = convert(call, second_name, second, place)
        return [as_exact(call, first_name, first, place, second), second]
    first = convert(call, first_name, first, place)
    return [first, as_exact(call, second_name, second, place, first)]


def owner(backend: Backend, x: Array) -> Backend:
    """The backend that holds a result of `as_exact`, which is NumPy if it stayed on the host."""
    is_on_host = isinstance(x, (np.ndarray, np.generic))
    return NUMPY if is_on_host and not backend.adopts(NUMPY) else backend


def place_among(
    backend: Backend, ordered: Array, x: Array, side: Literal["left", "right"]
) -> Array:
    """Like `count_below`, but it rounds the values instead, so that the edges are not copied."""
    xp = backend.xp
    if backend.traits[ordered.dtype].kind == "b":
        ordered = comparable(backend, ordered)
    x, lost = round_like(backend, x, ordered, up=side == "left")
    search = prims.searchsorted if ordered.ndim == 1 else prims.search_rows
    found = search(backend, ordered, x, side)
    if lost is None:
        return found
    return xp.where(lost, length_of(backend, ordered, -1) if side == "left" else 0, found)


def count_below(
    backend: Backend, edges: Array, x: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """How many ascending edges lie below each value, or with "right", at or below it."""
    xp = backend.xp
    if owner(backend, x) is not backend:
        return place_among(backend, edges, x, side)
    x, dtype = comparable(backend, x), index_dtype(backend, x)
    thresholds, lost = round_like(backend, edges, x, up=side == "right")
    found = backend.cast(prims.searchsorted(backend, thresholds, x, side), dtype)
    if lost is None:
        return found
    if side == "right":
        return xp.minimum(found, xp.count_nonzero(~lost))
    return xp.maximum(found, xp.count_nonzero(lost))


def comparable(backend: Backend, x: Array) -> Array:
    """The same real values, with no gradient, in a dtype that every backend can search."""
    if backend.traits[x.dtype].kind == "b":
        return backend.cast(x, backend.xp.uint8)
    return without_half(backend, backend.detach(x))


def round_like(backend: Backend, x: Array, like: Array, up: bool) -> tuple[Array, Array | None]:
    """`round_into` the dtype of `like`, and onto its device."""
    source = owner(backend, x)
    if source is backend:
        return round_into(backend, x, like.dtype, up)
    name = backend.traits[working_dtype(backend, like.dtype)].name
    rounded, lost = [
        part if part is None else backend.from_numpy(np.asarray(part), backend.device(like))
        for part in round_into(source, x, source.dtypes[name], up)
    ]
    return round_into(backend, rounded, like.dtype, up)[0], lost


def round_into(backend: Backend, x: Array, dtype: DType, up: bool) -> tuple[Array, Array | None]:
    """The nearest values of a dtype at or above `x`, or at or below it.

    An integer dtype may have no such value. The result there is the dtype's limit, and the second
    result is a mask of those places.
    """
    if x.dtype == dtype:
        return backend.detach(x), None
    x = comparable(backend, x)
    target = backend.traits[dtype]
    if holds_exactly(target, backend.traits[x.dtype]):
        return backend.cast(x, dtype), None
    if target.is_inexact:
        return _round_to_float(backend, x, dtype, up), None
    xp, device = backend.xp, backend.device(x)
    if backend.traits[x.dtype].is_inexact:
        x = xp.ceil(x) if up else xp.floor(x)
    whole, fits = cast_exactly(backend, x, dtype)
    is_negative = xp.less(x, 0)  # NaN sorts last, and so counts as too high
    least, greatest = [backend.scalar(bound, dtype, device) for bound in target.bounds]
    whole = xp.where(fits, whole, xp.where(is_negative, least, greatest))
    return whole, xp.logical_not(fits) & (~is_negative if up else is_negative)


def _round_to_float(backend: Backend, x: Array, dtype: DType, up: bool) -> Array:
    xp = backend.xp
    falls_short = xp.less if up else xp.greater
    with backend.quiet():
        nearest = backend.cast(x, dtype)
        restored, fits = cast_exactly(backend, nearest, x.dtype)
        is_short = falls_short(restored, x)
        if fits is not None and backend.traits[x.dtype].is_integer:
            # What does not fit was rounded up past the greatest integer.
            is_short = xp.where(fits, is_short, not up)
        onward = xp.nextafter(nearest, xp.full_like(nearest, math.inf if up else -math.inf))
    return xp.where(is_short, onward, nearest)


def as_compared_with(
    call: Call, backend: Backend, given: ArrayLike, x: Array, other: Array
) -> Array:
    """Round `x` to the precision of a floating `other`, if `given` was Python floats.

    `x` is the array that was made from `given`. A value that would round to 0 or infinity is kept.
    """
    xp = backend.xp
    own, beside = backend.traits[x.dtype], backend.traits[other.dtype]
    is_narrower = own.kind == beside.kind == "f" and promote_traits(own, beside) != beside
    if not is_narrower or read_literal(call, "bins", given) is None:
        return x
    with backend.quiet():
        rounded = backend.cast(backend.cast(x, other.dtype), x.dtype)
    return xp.where(xp.isinf(rounded) | (rounded == 0), x, rounded)
