"""Counting points in the cells of a grid."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from .._types import Array
from .backend import Backend
from .formulas import fused
from .primitive import primitive
from .scattering import scatter
from .sorting import searchsorted


class Dimension(NamedTuple):
    """One coordinate of some points, and adjacent bins for it, all in one dtype."""

    values: Array
    starts: Array
    """Ascending, and at least one. Each bin runs from its start up to the next one's."""
    top: Array
    """The greatest value that any bin takes; 0-d."""


@primitive
def tally(backend: Backend, dimensions: Sequence[Dimension], weights: Array | None) -> Array:
    """The number of points in each cell of a grid, or the sum of their weights in its dtype.

    Points in no cell are left out. The tallies of chunks of the points add up to that of all.
    """
    xp, device = backend.xp, backend.device(dimensions[0].values)
    index_dtype = backend.default_dtype("indexing", device)
    shape = tuple([starts.shape[0] for _, starts, _ in dimensions])
    size = math.prod(shape)
    cells: Array = 0
    is_inside: Array = True
    for values, starts, top in dimensions:
        found = backend.cast(searchsorted(backend, starts, values, "right"), index_dtype)
        cells, is_inside = fused(
            backend, _refined, cells, is_inside, found, values, top, starts.shape[0]
        )
    if weights is None:
        weights = xp.broadcast_to(backend.scalar(1, index_dtype, device), cells.shape)
    totals = xp.zeros(size + 1, dtype=weights.dtype, device=device)
    totals = scatter(backend, totals, xp.where(is_inside, cells, size), weights, "sum")
    return xp.reshape(totals[:size], shape)


def _refined(
    backend: Backend,
    cells: Any,
    is_inside: Any,
    found: Array,
    values: Array,
    top: Array,
    count: int,
) -> tuple[Array, Array]:
    """Add one dimension to each point's flat cell index, and to its mask of being in the grid."""
    return cells * count - 1 + found, (found > 0) & backend.xp.less_equal(values, top) & is_inside
