"""NumPy's 13 quantile methods. Each maps a level to a position among the sorted elements."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ..._args import as_choice
from ..._backends import Backend
from ..._call import Call
from ..._primitives.formulas import fused
from ..._primitives.precision import index_dtype, widest
from ..._shapes import is_array
from ..._types import Array
from .levels import Levels
from .products import split_product


class Method(NamedTuple):
    position: Callable[[Any, Any, Any], Any]
    """``position(xp, span * q, q)`` is the fractional index of level `q` in the sorted slice.

    It counts from 0, and may lie beyond either end. Adding 2 to ``span * q`` must add 2 to it,
    because `split_product` takes an even integer out of that product.
    """
    shortfall: int = 0
    """The span is the number of elements minus this."""
    jumps: bool = False
    """Whether the position moves in steps as the level rises."""
    interpolates: bool = True
    """Whether the position can fall between two elements."""


def _plotting(alpha: float, beta: float) -> Method:
    """Hyndman and Fan's family, where element k has level (k - alpha) / (n + 1 - alpha - beta)."""
    return Method(lambda xp, nq, q: nq + (alpha + q * (1 - alpha - beta)) - 1)


def _element(position: Callable[[Any, Any, Any], Any], shortfall: int = 0) -> Method:
    return Method(position, shortfall, jumps=True, interpolates=False)


METHODS = {
    "inverted_cdf": _element(lambda xp, nq, q: xp.ceil(nq) - 1),
    "averaged_inverted_cdf": Method(
        lambda xp, nq, q: (xp.ceil(nq) - 1 + xp.floor(nq)) / 2, jumps=True
    ),
    "closest_observation": _element(lambda xp, nq, q: xp.round(nq) - 1),
    "interpolated_inverted_cdf": _plotting(0, 1),
    "hazen": _plotting(1 / 2, 1 / 2),
    "weibull": _plotting(0, 0),
    "linear": Method(lambda xp, nq, q: nq, 1),
    "median_unbiased": _plotting(1 / 3, 1 / 3),
    "normal_unbiased": _plotting(3 / 8, 3 / 8),
    "lower": _element(lambda xp, nq, q: xp.floor(nq), 1),
    "higher": _element(lambda xp, nq, q: xp.ceil(nq), 1),
    "midpoint": Method(lambda xp, nq, q: (xp.floor(nq) + xp.ceil(nq)) / 2, 1, jumps=True),
    "nearest": _element(lambda xp, nq, q: xp.round(nq), 1),
}


class _Scalars:
    """The namespace in which a method runs on Python numbers."""

    ceil, floor, round = math.ceil, math.floor, round


def as_method(call: Call, method: Any) -> Method:
    return METHODS[as_choice(call, "method", method, METHODS)]


def bracket(
    backend: Backend, like: Array, method: Method, levels: Levels, count: int | Array, ndim: int
) -> tuple[Array, Array, Array]:
    """The two ranks that enclose each quantile, and the fraction of the way from one to the other.

    The slices form an array of `ndim` dimensions, and each has `count` elements. The results have
    an extra first axis for the levels. An empty slice gets rank 0.
    """
    xp, device, index = backend.xp, backend.device(like), index_dtype(backend, like)
    if not is_array(count):
        if isinstance(levels.values, list):
            return _bracket_on_host(backend, like, method, levels.values, count, ndim)
        count = backend.scalar(count, index, device)
    last, span = xp.maximum(count - 1, 0), xp.maximum(count - method.shortfall, 0)
    q = levels.column(backend, like, ndim)
    if backend.has_dtype("float64", device):
        start, product = xp.zeros_like(span), widest(backend, span) * q
    else:
        start, product = split_product(backend, span, levels, ndim, snaps=method.jumps)
    position = method.position(xp, product, q)
    floor = xp.floor(position)
    lower, upper = [start + backend.cast(end, index) for end in (floor, xp.ceil(position))]
    if is_array(levels.values) and not method.jumps:
        # Take two distinct ranks even at a whole position, since the gradient with respect to the
        # level is the slope between them.
        below = xp.clip(lower, 0, xp.maximum(last - 1, 0))
        fraction = xp.clip(backend.cast(lower - below, floor.dtype) + (position - floor), 0, 1)
        return below, xp.minimum(below + 1, last), fraction
    fraction = xp.where((lower >= 0) & (lower < last), position - floor, 0.0)
    return xp.clip(lower, 0, last), xp.clip(upper, 0, last), fraction


def _bracket_on_host(
    backend: Backend, like: Array, method: Method, levels: list[float], count: int, ndim: int
) -> tuple[Array, Array, Array]:
    span = count - method.shortfall
    positions = [min(max(method.position(_Scalars, span * q, q), 0), count - 1) for q in levels]
    device, index = backend.device(like), index_dtype(backend, like)
    lower = backend.from_python([math.floor(p) for p in positions], index, device)
    upper = backend.from_python([math.ceil(p) for p in positions], index, device)
    fractions = [float(p - math.floor(p)) for p in positions]
    fraction = backend.from_python(fractions, backend.dtype("float64", device), device)
    column = (slice(None), *[None] * ndim)
    return lower[column], upper[column], fraction[column]


def halfway(backend: Backend, low: Array, high: Array) -> Array:
    """The mean of two arrays in the widest float, which is finite if they are."""
    return fused(backend, _halfway, low, high)[0]


def _halfway(backend: Backend, low: Array, high: Array) -> tuple[Array]:
    xp, traits = backend.xp, backend.traits[low.dtype]
    if traits.kind == "i" and traits.bits >= 32:
        # Integers of opposite sign may cancel, so they are averaged before they are rounded to
        # floats. The bitwise form cannot overflow.
        odd = low ^ high
        return (widest(backend, (low & high) + (odd >> 1)) + widest(backend, odd & 1) / 2,)
    low, high = widest(backend, low), widest(backend, high)
    with backend.quiet():
        total = low + high
        return (xp.where(xp.isfinite(total), total / 2, low / 2 + high / 2),)
