"""Groups of equal elements, and runs of equal neighbours."""

from typing import NamedTuple

from .._types import Array
from .backend import Backend
from .compaction import compact
from .ordering import positions, row_order, run_numbers, run_starts, unsorted
from .primitive import primitive
from .sorting import argsort, sort


class Request(NamedTuple):
    """Which parts of `Groups` to make beside the values, and how."""

    first: bool = False
    inverse: bool = False
    counts: bool = False
    equal_nan: bool = False
    """Whether NaNs make one group. Rows that hold a NaN never do."""
    size: int | None = None
    """How many groups to give, so that no value is read. Padding groups have a count of 0."""
    fill: Array | None = None
    """The value of the padding groups; by default, that of the first group."""


class Groups(NamedTuple):
    """A part that was not asked for may be None."""

    values: Array
    first: Array
    """Where each group first occurs."""
    inverse: Array
    """The group of each element."""
    counts: Array


@primitive
def grouping(backend: Backend, x: Array, request: Request) -> Groups:
    """The distinct elements of a vector, or rows of a matrix, in ascending order."""
    if x.ndim == 1 and not (request.first or request.inverse):
        return runs(backend, sort(backend, x, 0), request)
    order = argsort(backend, x, 0) if x.ndim == 1 else row_order(backend, x)
    return groups_in_order(backend, backend.xp.take(x, order, axis=0), order, request)


def groups_in_order(backend: Backend, ordered: Array, order: Array, request: Request) -> Groups:
    """`grouping` of an array, given its stable order and its elements in that order."""
    groups = runs(backend, ordered, request)
    has_first = request.first and ordered.shape[0]
    first = backend.xp.take(order, groups.first) if has_first else groups.first
    inverse = unsorted(backend, groups.inverse, order) if request.inverse else None
    return Groups(groups.values, first, inverse, groups.counts)


@primitive
def runs(backend: Backend, x: Array, request: Request) -> Groups:
    """The runs of equal neighbours among the elements of a vector or the rows of a matrix."""
    xp = backend.xp
    length, size = x.shape[0], request.size
    if x.ndim == 1:
        starts = run_starts(backend, x, equal_nan=request.equal_nan)
    else:
        starts = xp.any(run_starts(backend, xp.matrix_transpose(x)), axis=0)
        starts = starts | (positions(backend, x, length) == 0)  # even a row with no elements
    fill = x[0, ...] if request.fill is None and size is not None and length else request.fill
    values = compact(backend, x, starts, size, fill)
    first = counts = None
    if request.first:
        first = compact(backend, positions(backend, x, length), starts, size)
    if request.counts:
        counts = _run_lengths(backend, starts, size)
    return Groups(values, first, run_numbers(backend, starts) if request.inverse else None, counts)


def _run_lengths(backend: Backend, starts: Array, size: int | None) -> Array:
    xp = backend.xp
    at_edge = xp.concat([starts, xp.ones((1,), dtype=xp.bool, device=backend.device(starts))])
    if size is None:
        (edges,) = xp.nonzero(at_edge)
    else:
        everywhere = positions(backend, starts, at_edge.shape[0])
        edges = compact(backend, everywhere, at_edge, size + 1, everywhere[-1])
    return edges[1:] - edges[:-1]
