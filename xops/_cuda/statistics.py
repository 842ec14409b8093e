"""Statistics as associative functions, for reductions and for moving windows alike.

A state is a list of float64 parts, of which the first is the number of values that it covers.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from .._tracing.graph import Node, cast, where
from .._tracing.tracer import TRACER
from .launches import State

xp = TRACER.xp


class Statistic(NamedTuple):
    of_one: Callable[[Node], State]
    """Gives the parts after the count for one value. A missing value gets zeros instead."""
    merged: Callable[[State, State], State]
    """Gives the parts after the count, from an earlier and a later state."""
    result: Callable[[State, Node | float], Node]
    """Gives the statistic from a state and `ddof`. For a spread, it is the standard deviation."""

    def enter(self, value: Node, is_kept: Node | bool) -> State:
        parts = self.of_one(cast(value, "float64"))
        return [cast(is_kept, "float64"), *[where(is_kept, x, 0.0) for x in parts]]

    def combine(self, a: State, b: State) -> State:
        return [a[0] + b[0], *self.merged(a, b)]


def _share(part: State, other: State) -> Node:
    return part[0] / xp.clip(part[0] + other[0], min=1.0)  # type: ignore[no-any-return]


def _merged_squares(a: State, b: State) -> State:
    """Chan's update of the mean and the sum of squared deviations."""
    gap, share = b[1] - a[1], _share(b, a)
    return [a[1] + gap * share, a[2] + b[2] + gap * gap * a[0] * share]


def _merged_roots(a: State, b: State) -> State:
    """Merge standard deviations without squaring. The mean is an offset from the first value."""
    (count, first, offset, root), (own, other) = a, (_share(a, b), _share(b, a))
    gap = where((count > 0) & (b[0] > 0), (b[1] - first) + (b[2] - offset), 0.0)
    within = xp.hypot(root * xp.sqrt(own), b[3] * xp.sqrt(other))
    return [
        where(count > 0, first, b[1]),
        where(count > 0, offset + gap * other, b[2]),
        xp.hypot(within, gap * xp.sqrt(own * other)),
    ]


def _extreme(pick: Callable[[Node, Node], Node]) -> Statistic:
    return Statistic(
        lambda x: [x],
        lambda a, b: [where(a[0] == 0, b[1], where(b[0] == 0, a[1], pick(a[1], b[1])))],
        lambda state, _: state[1],
    )


SUM = Statistic(lambda x: [x], lambda a, b: [a[1] + b[1]], lambda state, _: state[1])
MEAN = SUM._replace(result=lambda state, _: state[1] / state[0])
MAX, MIN = _extreme(xp.maximum), _extreme(xp.minimum)

# For float32, whose squares cannot overflow or underflow in float64. An infinity gives NaN.
SPREAD = Statistic(
    lambda x: [x, x - x], _merged_squares, lambda state, ddof: xp.sqrt(state[2] / (state[0] - ddof))
)
# For float64. The values are divided by 4, so that their differences cannot overflow.
WIDE_SPREAD = Statistic(
    lambda x: [where(xp.isinf(x), math.nan, x / 4), x - x, x - x],
    _merged_roots,
    lambda state, ddof: state[3] * xp.sqrt(state[0] / (state[0] - ddof)) * 4,
)
