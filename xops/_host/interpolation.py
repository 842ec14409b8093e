"""The broken line through some points, with a table to find each segment."""

from typing import Any

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values
from .search_tables import search_table, table_pays

_FEW_KNOTS = 4  # NumPy scans this many quicker than a table is read
_PROBES = 64
_NEAR = 4  # segments, within which its search is short and predictable


def interpolate(
    x: Values, knots: Values, values: Values, left: Values, right: Values, dtype: str
) -> Values | None:
    if knots.size < 2 or dtype == "bfloat16":
        return None
    points = x.reshape(-1)
    if (slopes := _tabulated_slopes(points, knots, values)) is None:
        return np.asarray(np.interp(x, knots, values, left.item(), right.item()), dtype)
    out = np.empty(x.shape, dtype)
    _fill(points, knots, values, slopes, left, right, out.reshape(-1))
    return out


def _tabulated_slopes(x: Values, knots: Values, values: Values) -> Values | None:
    """The slope after each knot but the last, if all is finite and a table beats NumPy's search."""
    if knots.size <= _FEW_KNOTS or not table_pays(knots, x) or _seldom_searches(x, knots):
        return None
    with np.errstate(all="ignore"):
        widths = np.diff(knots)
        slopes = np.diff(values) / np.where(widths == 0, 1, widths)
    return slopes if np.isfinite(widths).all() and np.isfinite(slopes).all() else None


def _seldom_searches(x: Values, knots: Values) -> bool:
    """Whether NumPy would seldom search: it first tries both ends, then near the last point."""
    probes = np.arange(_PROBES) * ((x.size - 1) // _PROBES)
    last, segment = knots.searchsorted(x[probes]), knots.searchsorted(x[probes + 1])
    return bool(np.mean((abs(segment - last) <= _NEAR) | (segment % knots.size == 0)) > 0.9)


def _fill(
    x: Values, knots: Values, values: Values, slopes: Values, left: Any, right: Any, out: Values
) -> None:
    # Each point looks up its line, and there is a level one beyond either end.
    table = search_table(knots, "right", x.size)
    anchors = np.concatenate([knots[:1], knots])
    bases = np.concatenate([[left], values[:-1], [right]])
    slopes = np.concatenate([[0], slopes, [0]])
    for block in blocks(x.size, limits.block // 2):
        points = x[block].astype(np.float64, copy=False)
        lines = table.find(points)
        offsets = points.clip(knots[0], knots[-1])
        offsets -= anchors.take(lines, mode="clip")
        rises = slopes.take(lines, mode="clip")
        rises *= offsets
        np.add(rises, bases.take(lines, mode="clip"), out=out[block])
        if right != values[-1]:
            out[block][points == knots[-1]] = values[-1]
