"""Placing values among edges of another dtype, by exact value.

The edges adapt: each gives way to the nearest value of the other dtype on its far side, which
splits that dtype's values just as the edge does.
"""

import math
from typing import Literal

from ..._args.literals import read_literal
from ..._backends import Backend
from ..._call import Call
from ..._dtypes import holds_exactly, promote_traits
from ..._types import Array, ArrayLike, DType
from .._exact import cast_exactly
from .._precision import index_dtype, without_half


def count_below(
    backend: Backend, edges: Array, x: Array, side: Literal["left", "right"] = "left"
) -> Array:
    """How many ascending edges lie below each value, or with "right", at or below it."""
    xp = backend.xp
    x, dtype = comparable(backend, x), index_dtype(backend, x)
    thresholds, lost = round_into(backend, edges, x.dtype, up=side == "right")
    found = backend.cast(backend.searchsorted(thresholds, x, side), dtype)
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


def round_into(backend: Backend, x: Array, dtype: DType, up: bool) -> tuple[Array, Array | None]:
    """The nearest values of a dtype at or above `x`, or at or below it.

    An integer dtype may have none. It then gives its limit, and the second result marks the place.
    """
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
    """`x`, which was made from `given`. Python floats take the precision of a floating `other`."""
    xp = backend.xp
    own, beside = backend.traits[x.dtype], backend.traits[other.dtype]
    is_narrower = own.kind == beside.kind == "f" and promote_traits(own, beside) != beside
    if not is_narrower or read_literal(call, "bins", given) is None:
        return x
    with backend.quiet():
        rounded = backend.cast(backend.cast(x, other.dtype), x.dtype)
    return xp.where(xp.isinf(rounded) | (rounded == 0), x, rounded)
