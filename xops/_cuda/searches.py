"""Bisection of a sorted vector, and selection among a few neighbours."""

import math
from collections.abc import Sequence
from typing import Any

from .._primitives.backend import Backend
from .._primitives.images import places
from .._primitives.interpolation import line_between
from .._primitives.loops import while_loop
from .._tracing.graph import Node, cast, constant, where
from .._types import Array, Shape
from .card import Card
from .launches import each
from .symbols import At, Memory, coordinates, flat_position, repeated

__all__ = [
    "interpolate",
    "interpolation_slopes",
    "local_median",
    "median_sources",
    "membership",
    "searchsorted",
]

_MOST_NEIGHBOURS = 49  # each is compared with all the others


def _place(backend: Backend, ordered: Memory, value: Node, side: str) -> Node:
    """Find by bisection where `value` goes in `ordered`. NaN counts as the greatest value."""

    def halved(bounds: Sequence[Node]) -> list[Node]:
        low, high = bounds
        entry = ordered[middle := (low + high) >> 1]
        if side == "left":
            is_before = (entry < value) | ((value != value) & (entry == entry))
        else:
            is_before = (entry <= value) | (value != value)
        return [where(is_before, middle + 1, low), where(is_before, high, middle)]

    bounds = [constant(0, "int64"), ordered.shape[0]]
    return while_loop(backend, lambda s: s[0] < s[1], halved, bounds, None)[0]  # type: ignore[no-any-return]


def searchsorted(card: Card, ordered: Array, values: Array, side: str = "left") -> Array:
    return each(card, _insertion_point, values.shape, ordered, values, side)[0]


def _insertion_point(backend: Backend, at: At, ordered: Memory, values: Memory, side: str) -> Node:
    return _place(backend, ordered, values[at], side)


def membership(card: Card, x: Array, needles: Array) -> Array:
    if x.dtype == card.xp.bool:
        return None
    return each(card, _is_member, x.shape, x, card.xp.sort(card.backend.detach(needles)))[0]


def _is_member(backend: Backend, at: At, x: Memory, ordered: Memory) -> Node:
    return ordered[_place(backend, ordered, x[at], "left")] == x[at]


def interpolate(
    card: Card, x: Array, knots: Array, values: Array, left: Array, right: Array, dtype: str
) -> Array:
    if dtype not in ("float32", "float64"):
        return None
    return each(card, _interpolated, x.shape, x, knots, values, left, right, dtype)[0]


def interpolation_slopes(card: Card, x: Array, knots: Array, values: Array) -> Array:
    return each(card, _slope, x.shape, x, knots, values)[0]


def _line(backend: Backend, point: Node, knots: Memory, values: Memory) -> tuple[Node, ...]:
    """The index of the last knot at or below `point`, whether a segment follows, and its line."""
    k = _place(backend, knots, point, "right") - 1
    line = line_between(backend, knots[k], knots[k + 1], values[k], values[k + 1])
    return k, (k >= 0) & (k < knots.shape[0] - 1), *line


def _slope(backend: Backend, at: At, x: Memory, knots: Memory, values: Memory) -> Node:
    _, is_inner, _, slope, _ = _line(backend, cast(x[at], "float64"), knots, values)
    return where(is_inner, slope, 0.0)


def _interpolated(
    backend: Backend, at: At, x: Memory, knots: Memory, values: Memory, *rest: Any
) -> Node:
    point, (left, right, dtype) = cast(x[at], "float64"), rest
    k, is_inner, is_regular, slope, base = _line(backend, point, knots, values)
    level = where(is_inner, base, where(k < 0, left[()], right[()]))
    # At a knot, take its own value, which the constant for an irregular segment may not equal.
    level = where(point == knots[k], values[k], level)
    result = where(is_inner & is_regular, slope * (point - knots[k]) + base, level)
    return cast(where(point == point, result, math.nan), dtype)


def local_median(card: Card, x: Array, extents: Shape, taps: Any) -> Array:
    return _medians(card, x, extents, taps, False)


def median_sources(card: Card, x: Array, extents: Shape, taps: Any) -> Array:
    return _medians(card, x, extents, taps, True)


def _medians(card: Card, x: Array, extents: Shape, taps: Any, is_source: bool) -> Array:
    count = math.prod(extents)
    if taps is not None or count > _MOST_NEIGHBOURS:
        return None
    return each(card, _median, places(x.shape, extents), x, tuple(extents), count, is_source)[0]


def _median(backend: Backend, at: At, x: Memory, extents: At, count: Node, is_source: bool) -> Node:
    def neighbour(tap: Node) -> At:
        return tuple([corner + k for corner, k in zip(at, coordinates(tap, extents), strict=True)])

    def better(tap: Node, chosen: Node) -> Node:
        """Choose `tap` if it is NaN or the median in stable order, unless a NaN is chosen."""
        value, held = x[neighbour(tap)], x[neighbour(chosen)]

        def counted(other: Node, rank: Node) -> Node:
            rival = x[neighbour(other)]
            return rank + ((rival < value) | ((rival == value) & (other < tap)))

        is_middle = repeated(backend, count, counted, constant(0, "int64")) == count // 2
        return where((held == held) & (is_middle | (value != value)), tap, chosen)

    found = neighbour(repeated(backend, count, better, constant(0, "int64")))
    return flat_position(found, x.shape) if is_source else x[found]
