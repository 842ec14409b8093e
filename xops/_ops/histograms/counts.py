"""Histograms in one, two or more dimensions."""

from collections.abc import Sequence
from typing import Any

from ... import _primitives as prims
from ..._args import (
    Place,
    as_flag,
    check_holdable,
    check_kind,
    check_known_sizes,
    check_ndim,
    equally_long,
    locate,
)
from ..._args.arrays import convert
from ..._args.literals import SEQUENCES
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._numerics.ranks import comparable, round_like
from ..._primitives.precision import floating_dtype, index_dtype, widest
from ..._primitives.tallies import Dimension
from ..._shapes import extent
from ..._types import Array, ArrayLike
from .edges import Bins, as_bins, check_distinct, has_length
from .weights import summable, with_weights


@op
def histogram_bin_edges(
    call: Call,
    a: ArrayLike,
    bins: int | str | ArrayLike = 10,
    range: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> Array:
    """Find the bin edges that `histogram` would use, without counting.

    Parameters
    ----------
    a : array_like
        Real values of any shape, which are flattened.
    bins : int, array_like or str, default 10
        A number of equal bins, a vector of ascending edges, or a rule that chooses the width:
        "auto", "doane", "fd", "rice", "scott", "sqrt", "stone" or "sturges". A rule reads the
        values, so it cannot be traced.
    range : (float, float), optional
        The outer edges of equal bins. By default, the least and greatest value of `a`. It is
        ignored if `bins` holds the edges.
    weights : array_like, optional
        One for each value, in the shape of `a`. They are checked, but do not move the edges.

    Returns
    -------
    array
        A vector of one more edge than there are bins. Given edges keep their dtype. Others take the
        floating dtype of `a`, promoted with `range` if that is an array.

    Raises
    ------
    TypeError
        If `a` or the edges are complex, or a rule is used with `weights` or under tracing.
    ValueError
        If `bins` is below 1 or an unknown rule; the edges are empty, decrease or hold NaN; the
        range decreases or is not finite; the bins are too narrow for their dtype; or `weights` has
        the wrong shape.
    MemoryError
        If there are too many bins.

    See Also
    --------
    xops.histogram : Also counts the values.
    xops.digitize : Finds the bin of each value, given the edges.

    Examples
    --------
    >>> xops.histogram_bin_edges([0, 0, 1, 2, 3, 3, 4, 5], bins="auto")
    array([0.  , 1.25, 2.5 , 3.75, 5.  ])
    """
    return _prepare(call, a, bins, range, weights)[3].edges


@op
def histogram(
    call: Call,
    a: ArrayLike,
    bins: int | str | ArrayLike = 10,
    range: ArrayLike | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """Count the values that fall in each bin.

    A bin includes its lower edge, and the last bin its upper edge too. NaN and values outside the
    edges are in no bin. Unlike in NumPy, values are compared with the edges exactly, whatever their
    dtypes. Checking the edges and the range waits for a GPU.

    On Dask, the input is read twice unless the range or the edges are given.

    Parameters
    ----------
    a : array_like
        Real values of any shape, which are flattened.
    bins : int, array_like or str, default 10
        A number of equal bins, a vector of ascending edges, or a rule that chooses the width:
        "auto", "doane", "fd", "rice", "scott", "sqrt", "stone" or "sturges". A rule reads the
        values, so it cannot be traced.
    range : (float, float), optional
        The outer edges of equal bins. By default, the least and greatest value of `a`. It is
        ignored if `bins` holds the edges.
    density : bool, optional
        If true, divide by the total and by each bin's width, so that the result integrates to 1.
    weights : array_like, optional
        What each value adds to its bin, in the shape of `a`. Each bin is summed separately, in the
        widest dtype of the weights' kind.

    Returns
    -------
    counts : array
        One for each bin, in the index dtype, or in the dtype of `weights` unless that is bool.
        Densities are floating.
    edges : array
        One more than there are bins, as from `histogram_bin_edges`.

    Raises
    ------
    TypeError
        If `a` or the edges are complex, or a rule is used with `weights` or under tracing.
    ValueError
        If `bins` is below 1 or an unknown rule; the edges are empty, decrease or hold NaN; the
        range decreases or is not finite; the bins are too narrow for their dtype; or `weights` has
        the wrong shape.
    MemoryError
        If there are too many bins.

    See Also
    --------
    xops.histogramdd : Counts points in several dimensions.
    xops.bincount : Counts each non-negative integer.
    xops.digitize : Finds the bin of each value.

    Examples
    --------
    >>> xops.histogram([1, 2, 1, 4], bins=3)
    (array([2, 1, 1]), array([1., 2., 3., 4.]))
    """
    density = density is not None and as_flag(call, "density", density)
    backend, x, weights, (edges, limits) = _prepare(call, a, bins, range, weights)
    totals = _tally(backend, [x], [limits], weights)
    if density:
        dtype = floating_dtype(backend, x, edges, *([] if weights is None else [weights]))
        return backend.cast(_density(backend, totals, [edges]), dtype), edges
    if weights is None or backend.traits[weights.dtype].kind == "b":
        return totals, edges
    return backend.cast(totals, weights.dtype), edges


@op
def histogram2d(
    call: Call,
    x: ArrayLike,
    y: ArrayLike,
    bins: Any = 10,
    range: Any = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """Count the points ``(x[i], y[i])`` that fall in each cell of a grid.

    Each dimension is binned as in `histogram`.

    On Dask, the input is read twice unless the range or the edges are given.

    Parameters
    ----------
    x, y : array_like
        The real coordinates of the points, as vectors of one length.
    bins : int, array_like or pair of them, default 10
        A number of bins or a vector of edges for both dimensions, or one of these for each. Any
        sequence of two items is read as one for each.
    range : pair, optional
        For each dimension, the outer edges ``(low, high)``, or None for the extremes of the data.
    density : bool, optional
        If true, divide by the total and by the size of each cell, so that the result integrates to
        1.
    weights : array_like, optional
        What each point adds to its cell, instead of 1.

    Returns
    -------
    counts : array
        A matrix with `x` along its first axis, in the dtype that `histogramdd` gives.
    x_edges, y_edges : array
        The edges of each dimension, one more than it has bins.

    Raises
    ------
    TypeError
        If the coordinates or edges are complex, or `bins` names a rule.
    ValueError
        If `x`, `y` and `weights` are not vectors of one length, a number of bins is below 1, edges
        decrease or hold NaN, or a range decreases or is not finite.
    MemoryError
        If there are too many cells.

    See Also
    --------
    xops.histogramdd : Takes any number of dimensions.
    xops.histogram : Takes one dimension, and can choose the bins by a rule.

    Examples
    --------
    >>> xops.histogram2d([0, 1, 1], [0, 0, 4], bins=2)[0]
    array([[1., 0.],
           [1., 1.]])
    """
    place = locate(call, {"x": x, "y": y, "bins": bins, "range": range, "weights": weights})
    columns = {"x": convert(call, "x", x, place), "y": convert(call, "y", y, place)}
    if has_length(bins) and _length(call, bins) != 2:
        bins = (bins, bins)
    counts, (x_edges, y_edges) = _count_points(call, place, columns, bins, range, density, weights)
    return counts, x_edges, y_edges


@op
def histogramdd(
    call: Call,
    sample: ArrayLike,
    bins: Any = 10,
    range: Any = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, list[Array]]:
    """Count the points that fall in each cell of a grid of any number of dimensions.

    Each dimension is binned as in `histogram`.

    On Dask, the input is read twice unless the range or the edges are given.

    Parameters
    ----------
    sample : array or sequence of array_like
        The real coordinates. An array has a row for each point, but a list or tuple has a vector
        for each dimension. A single vector holds points of one dimension.
    bins : int or sequence, default 10
        A number of bins for all dimensions, or for each a number or a vector of edges.
    range : sequence, optional
        For each dimension, the outer edges ``(low, high)``, or None for the extremes of the data.
    density : bool, optional
        If true, divide by the total and by the size of each cell, so that the result integrates to
        1.
    weights : array_like, optional
        What each point adds to its cell, instead of 1.

    Returns
    -------
    counts : array
        An axis for each dimension, in the widest float or, unlike in NumPy, the dtype of floating
        weights. Densities take the floating dtype that the data, edges and weights promote to.
    edges : list of array
        The edges of each dimension, one more than it has bins.

    Raises
    ------
    TypeError
        If the coordinates or edges are complex, or `bins` names a rule.
    ValueError
        If `bins`, `range` or `weights` does not match the shape of `sample`, a number of bins is
        below 1, edges decrease or hold NaN, or a range decreases or is not finite.
    MemoryError
        If there are too many cells.

    See Also
    --------
    xops.histogram2d : Takes two vectors of coordinates.
    xops.histogram : Takes one dimension, and can choose the bins by a rule.

    Examples
    --------
    >>> xops.histogramdd(np.array([[0, 0], [1, 0], [1, 4]]), bins=(2, 1))
    (array([[1.],
           [2.]]), [array([0. , 0.5, 1. ]), array([0., 4.])])
    """
    place = locate(call, {"sample": sample, "bins": bins, "range": range, "weights": weights})
    if isinstance(sample, SEQUENCES) and len(sample) > 0 and has_length(sample[0]):
        names = [f"sample[{index}]" for index, _ in enumerate(sample)]
        columns = {
            name: convert(call, name, x, place) for name, x in zip(names, sample, strict=True)
        }
    else:
        xp, points = place.backend.xp, convert(call, "sample", sample, place)
        check_ndim(call, "sample", points, 0, 2)
        if points.ndim < 2:
            points = xp.reshape(points, (-1, 1))
        if points.shape[1] == 0:
            raise call.value_error(f"sample must have a column, got shape {tuple(points.shape)}")
        # Each column is read several times, so it pays to make it contiguous first.
        rows = xp.reshape(xp.reshape(points.T, (-1,)), points.T.shape)
        columns = {f"sample[:, {index}]": x for index, x in enumerate(xp.unstack(rows))}
    return _count_points(call, place, columns, bins, range, density, weights)


def _prepare(
    call: Call, a: ArrayLike, bins: Any, range: Any, weights: Any
) -> tuple[Backend, Array, Array | None, Bins]:
    place = locate(call, {"a": a, "bins": bins, "range": range, "weights": weights})
    backend, x = place.backend, convert(call, "a", a, place)
    check_kind(call, "a", backend, x, "biuf")
    if weights is not None:
        weights = convert(call, "weights", weights, place)
        x, weights = with_weights(call, backend, "a", x, weights)
        if isinstance(bins, str):
            raise call.type_error(f"weights cannot be used with a rule for bins, got {bins!r}")
    x = backend.xp.reshape(x, (-1,))
    found = as_bins(call, place, x, bins, range)
    if not has_length(bins):
        edges = check_distinct(call, backend, found.edges)
        found = Bins(edges, edges)
    return backend, x, weights, found


def _tally(
    backend: Backend, columns: Sequence[Array], limits: Sequence[Array], weights: Array | None
) -> Array:
    """Counts in the index dtype, or sums in the widest dtype of the weights' kind."""
    xp = backend.xp
    weights = None if weights is None else summable(backend, weights)
    shape = tuple([extent(along[1:], 0) for along in limits])
    if 0 in shape or None in shape:
        dtype = index_dtype(backend, columns[0]) if weights is None else weights.dtype
        return xp.zeros(shape, dtype=dtype, device=backend.device(columns[0]))
    dimensions, overflows = [], []
    for x, edges in zip(columns, limits, strict=True):
        values = comparable(backend, x)
        starts, too_high = round_like(backend, edges[:-1], values, up=True)
        top, too_low = round_like(backend, edges[-1], values, up=False)
        dimensions.append(Dimension(values, starts, top))
        overflows.append((too_high, too_low))
    totals = prims.tally(backend, dimensions, weights)
    for axis, (too_high, too_low) in enumerate(overflows):
        if too_high is not None and too_low is not None:
            restored = _restored(backend, xp.moveaxis(totals, axis, -1), too_high, too_low)
            totals = xp.moveaxis(restored, -1, axis)
    return totals


def _restored(backend: Backend, totals: Array, too_high: Array, too_low: Array) -> Array:
    """Correct the totals, along the last axis, of bins outside the range of the data's dtype.

    Edges above an integer dtype were clamped to its greatest value, so data equal to that value
    was counted in the very last bin. That count goes back to the last bin that starts within the
    range, and the bins outside the range are emptied.
    """
    xp = backend.xp
    is_robbed = xp.concat([too_high[1:], xp.zeros_like(too_high[:1])])
    totals = xp.where(is_robbed, xp.add(totals, totals[..., -1:]), totals)
    return xp.where(too_high | too_low, xp.zeros_like(totals), totals)


def _count_points(
    call: Call,
    place: Place,
    columns: dict[str, Array],
    bins: Any,
    ranges: Any,
    density: Any,
    weights: Any,
) -> tuple[Array, list[Array]]:
    backend = place.backend
    density = density is not None and as_flag(call, "density", density)
    columns = _checked_columns(call, backend, columns)
    first_name, first = next(iter(columns.items()))
    if weights is not None:
        weights = convert(call, "weights", weights, place)
        weights = with_weights(call, backend, first_name, first, weights)[1]
    ndim = len(columns)
    bins = _one_each(call, "bins", bins if has_length(bins) else [bins] * ndim, ndim)
    ranges = _one_each(call, "range", [None] * ndim if ranges is None else ranges, ndim)
    grid = []
    for index, x in enumerate(columns.values()):
        if isinstance(bins[index], str):
            raise call.type_error(f"bins must be numbers or edges, got {describe(bins[index])}")
        grid.append(as_bins(call, place, x, bins[index], ranges[index], f"[{index}]"))
    edges = [dimension.edges for dimension in grid]
    check_holdable(call, "bins", [along.shape[0] - 1 for along in edges])

    totals = _tally(backend, list(columns.values()), [limits for _, limits in grid], weights)
    weighed = [] if weights is None else [weights]
    if density:
        dtype = floating_dtype(backend, *columns.values(), *edges, *weighed)
        return backend.cast(_density(backend, totals, edges), dtype), edges
    return backend.cast(totals, floating_dtype(backend, *(weighed or [totals]))), edges


def _checked_columns(call: Call, backend: Backend, columns: dict[str, Array]) -> dict[str, Array]:
    for name, x in columns.items():
        check_kind(call, name, backend, x, "biuf")
        check_ndim(call, name, x, 1, 1)
    lengths = " and ".join(["{}"] * len(columns))
    problem = f"{' and '.join(columns)} must have the same length, got {lengths}"
    error = call.size_error(problem, *[x.shape[0] for x in columns.values()])
    operands = [(x, [0]) for x in columns.values()]
    checked = equally_long(backend, error, *operands)
    return dict(zip(columns, checked, strict=True))


def _length(call: Call, items: Any) -> int:
    length = len(items) if isinstance(items, SEQUENCES) else items.shape[0]
    check_known_sizes(call, length)
    return int(length)


def _one_each(call: Call, name: str, items: Any, ndim: int) -> list[Any]:
    if not has_length(items) or _length(call, items) != ndim:
        raise call.value_error(
            f"{name} must have an item for each of the {ndim} dimensions, got {describe(items)}"
        )
    return list(items) if isinstance(items, SEQUENCES) else [items[i, ...] for i in range(ndim)]


def _density(backend: Backend, totals: Array, edges: Sequence[Array]) -> Array:
    xp = backend.xp
    totals = widest(backend, totals)
    total = xp.sum(totals)
    for axis, along in enumerate(edges):
        totals = totals / _widths(backend, along)[(slice(None), *[None] * (len(edges) - 1 - axis))]
    return totals / total


def _widths(backend: Backend, edges: Array) -> Array:
    """The differences of ascending edges, rounded only once."""
    if backend.traits[edges.dtype].is_inexact:
        edges = widest(backend, edges)
    else:  # a width may overflow a signed dtype, but wraps round to the right unsigned value
        edges = backend.cast(edges, backend.dtype("uint64", backend.device(edges)))
    return widest(backend, backend.xp.subtract(edges[1:], edges[:-1]))
