"""From values to the numbers of their bins, and from those to counts."""

from typing import Literal

from ... import _primitives as prims
from ..._args import (
    as_arrays,
    as_count,
    as_flag,
    check_allocatable,
    check_kind,
    check_known_sizes,
    check_ndim,
    locate,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._numerics.ranks import as_compared_with, as_exact_pair, comparable, count_below, owner
from ..._primitives.precision import floating_dtype, index_dtype, widest
from ..._shapes import extent
from ..._types import Array, ArrayLike
from .._compaction import as_size
from .._indices import allocatable_indices, as_indices
from .weights import with_weights


@op
def bincount(
    call: Call,
    x: ArrayLike,
    /,
    weights: ArrayLike | None = None,
    minlength: int = 0,
    *,
    size: int | None = None,
) -> Array:
    """Count how often each non-negative integer occurs, or add up its weights.

    Parameters
    ----------
    x : array_like
        A vector of integers or bools. Checking that none is negative waits for a GPU; under
        tracing, negative values are left out.
    weights : array_like, optional
        What each element adds to its bin, instead of 1. They are summed in double precision.
    minlength : int, default 0
        The least length of the result, which otherwise ends at the greatest value.
    size : int, optional
        The exact length of the result, which tracing needs. It overrides `minlength`, and values of
        `size` or more are left out.

    Returns
    -------
    array
        A vector of counts in the index dtype, or of sums in the dtype of `weights`. Bool and
        integer weights give float64, but unlike in NumPy, float32 stays float32.

    Raises
    ------
    TypeError
        If `x` holds neither integers nor bools, or is traced and `size` is not given.
    ValueError
        If `x` is not 1-d, `weights` has another shape, or a value, `minlength` or `size` is
        negative.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.segment_reduce : Groups by integer ids, with other reductions than the sum.
    xops.unique : Counts values of any sign, size or dtype.
    xops.histogram : Counts values in intervals.

    Examples
    --------
    >>> xops.bincount([0, 3, 1, 3])
    array([1, 1, 0, 2])
    >>> xops.bincount([0, 3, 1, 3], weights=[0.5, 1, 2, 4], size=2)
    array([0.5, 2. ])
    """
    backend, (x, weights) = as_arrays(call, x=x, weights=weights)
    check_ndim(call, "x", x, 1, 1)
    if extent(x, 0) == 0 or backend.traits[x.dtype].kind == "b":
        x = backend.cast(x, index_dtype(backend, x))
    check_kind(call, "x", backend, x, "iu")
    x, weights = with_weights(call, backend, "x", x, weights)
    minlength = as_count(call, "minlength", minlength)
    check_allocatable(call, "minlength", (minlength,))
    size = as_size(call, backend, size, x)

    wide = None if weights is None else widest(backend, weights)
    totals = _bincount(call, backend, as_indices(call, "x", backend, x), wide, minlength, size)
    return totals if weights is None else backend.cast(totals, floating_dtype(backend, weights))


def _bincount(
    call: Call, backend: Backend, x: Array, weights: Array | None, minlength: int, size: int | None
) -> Array:
    xp = backend.xp
    is_index = x >= 0
    x = backend.require(
        x, is_index, lambda: call.value_error(f"x must not be negative, got {int(xp.min(x))}")
    )
    if weights is None:
        weights, _ = xp.broadcast_arrays(backend.scalar(1, x.dtype, backend.device(x)), x)
    if size is not None:
        x = xp.where(is_index & (x < size), x, size)
        return prims.reduce_by_index(backend, x, weights, "sum", size + 1)[:size]
    greatest: int | None = -1
    if extent(x, 0) != 0:
        problem = "size must be given when x is traced or lazy"
        greatest = backend.size_from(xp.max(x), lambda: call.type_error(problem))
    if greatest is None:
        x = allocatable_indices(call, "x", backend, x)
    length = None if greatest is None else max(greatest + 1, minlength)
    check_allocatable(call, "x", (length,))
    return prims.reduce_by_index(backend, x, weights, "sum", length, minlength)


@op
def digitize(call: Call, x: ArrayLike, bins: ArrayLike, right: bool = False) -> Array:
    """Find the bin of each value: the index ``i`` for which ``bins[i - 1] <= x < bins[i]``.

    Unlike in NumPy, values and edges are compared exactly, whatever their dtypes. NaN lies above
    every edge.

    On Dask, `bins` is brought into one chunk.

    Parameters
    ----------
    x : array_like
        Real values to bucketize, of any shape.
    bins : array_like
        A vector of ascending or descending edges. If they descend, ``bins[i - 1] > x >= bins[i]``.
        Checking their order waits for a GPU.
    right : bool, default False
        Whether a bin includes its greater edge instead of its lesser.

    Returns
    -------
    array
        Indices from 0 to ``len(bins)``, in the shape of `x` and the index dtype.

    Raises
    ------
    TypeError
        If `x` or `bins` is complex or not numeric.
    ValueError
        If `bins` is not 1-d, or is not in order.

    See Also
    --------
    xops.numpy.searchsorted : Needs ascending edges, and does not check them.
    xops.histogram : Counts the values in each bin.

    Examples
    --------
    >>> xops.digitize([0.2, 1.0, 6.4, 12], [0, 1, 2.5, 10])
    array([1, 2, 3, 4])
    """
    if bins is None:
        raise call.type_error("bins must be numeric array data, got None")
    place = locate(call, {"x": x, "bins": bins})
    backend, xp = place.backend, place.backend.xp
    values, edges = as_exact_pair(call, place, x=x, bins=bins)
    check_kind(call, "x", owner(backend, values), values, "biuf")
    check_kind(call, "bins", owner(backend, edges), edges, "biuf")
    check_ndim(call, "bins", edges, 1, 1)
    check_known_sizes(call, *edges.shape)
    side: Literal["left", "right"] = "left" if as_flag(call, "right", right) else "right"
    if owner(backend, values) is owner(backend, edges):
        values, edges = (
            as_compared_with(call, backend, x, values, edges),
            as_compared_with(call, backend, bins, edges, values),
        )
    edges = comparable(owner(backend, edges), edges)
    if edges.shape[0] < 2:
        return count_below(backend, edges, values, side)
    edges, descends = _ascending(call, owner(backend, edges), edges)
    below = count_below(backend, edges, values, side)
    if owner(backend, descends).is_lazy(descends):
        return xp.where(descends, edges.shape[0] - below, below)
    return edges.shape[0] - below if descends else below


def _ascending(call: Call, backend: Backend, edges: Array) -> tuple[Array, Array]:
    """The edges in ascending order, and whether that reversed them."""
    descends = ~_in_order(backend, edges[0], edges[-1])
    edges = backend.xp.where(descends, backend.xp.flip(edges), edges)
    in_order = _in_order(backend, edges[:-1], edges[1:])
    problem = "bins must be in ascending or descending order"
    return backend.require(edges, in_order, lambda: call.value_error(problem)), descends


def _in_order(backend: Backend, earlier: Array, later: Array) -> Array:
    return backend.xp.less_equal(earlier, later) | backend.xp.isnan(later)
