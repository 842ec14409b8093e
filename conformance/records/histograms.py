"""Histograms. The references compare Python numbers, which is exact; NumPy supplies equal edges."""

import bisect
import math
import warnings
from functools import partial

import numpy as np

from ..suite import INTEGERS, ORDERED, Bad, Record, Sample, exact, floating_dtype, typed

RULES = ("auto", "doane", "fd", "rice", "scott", "sqrt", "stone", "sturges")
LINE = np.array([1.0, 2.0, 4.0])
POINTS = np.arange(6.0).reshape(3, 2)
LONG = 9000  # enough for a search table


def without_nan(x):
    return np.sort(x[x == x])


def nearby(x, dtype):
    """Ascending edges of another dtype that lie on the values or just beside them."""
    with np.errstate(all="ignore"):
        return np.sort(np.where(x == x, x, 0).astype(x.dtype).astype(dtype))


def bincount_samples(data):
    def indices(length):
        return data.plain(length, low=0, high=7)

    yield Sample(indices(20)).eager()
    yield Sample(indices(5), minlength=12).eager()
    yield Sample(indices(0), None, 3).eager()
    yield Sample(indices(20), size=5)
    yield Sample(indices(0), size=2)
    yield Sample(indices(4), size=0)
    for dtype in ("bool", "int8", "float16", "float32", "float64", "complex128"):
        weights = data.rng.uniform(0, 9, 20).astype(dtype)
        yield Sample(indices(20), weights, 2).eager()
        yield Sample(indices(20), weights=weights, size=9)


def bincount_reference(x, weights=None, minlength=0, size=None):
    length = max(minlength, int(x.max(initial=0)) + (x.size > 0)) if size is None else size
    terms = np.ones(x.shape, object) if weights is None else exact(weights)
    totals = [sum(terms[x == index]) for index in range(length)]
    return typed(totals, "int64" if weights is None else floating_dtype(weights))


def digitize_samples(data):
    for right in (False, True):
        x, edges = data.extreme(4, 5), without_nan(data.extreme(9))
        yield Sample(x, edges, right)
        yield Sample(x, edges[::-1].copy(), right=right)
        yield Sample(x, [-1e300, -1, 0.5, 2, 2.0**63, 1e300], right)
        for other in ("int8", "int64", "uint64", "float32", "float64"):
            yield Sample(x, nearby(x.ravel(), other), right)
    yield Sample(data.extreme(9), np.sort(data.extreme(20)))
    yield Sample(data.plain(), data.plain(1))
    yield Sample(data.plain(3), data.plain(0))
    yield Sample(data.plain(0, 2), np.sort(data.plain(3)))
    yield Sample(data.extreme(LONG), without_nan(data.extreme(40)))


def digitize_reference(x, bins, right=False):
    def key(value):
        return (True, 0) if value != value else (False, value)

    edges = [key(edge) for edge in np.asarray(bins).tolist()]
    search = partial(bisect.bisect_left if right else bisect.bisect_right, sorted(edges))
    below = np.array([search(key(value)) for value in x.ravel().tolist()], "int64")
    return (below if edges == sorted(edges) else len(edges) - below).reshape(x.shape)


def edges_reference(a, bins=10, range=None, weights=None):
    if np.ndim(bins):
        return np.asarray(bins)
    dtype = floating_dtype(a, range if isinstance(range, np.ndarray) else None)
    a = a.astype("uint8" if a.dtype == bool else "float32" if dtype == "float16" else a.dtype)
    with warnings.catch_warnings(action="ignore"):
        return np.histogram_bin_edges(a, bins, range).astype(dtype)


def count_points(columns, edges, density, weights):
    """An object array of exact totals."""
    limits = [along.tolist() for along in edges]
    totals = np.zeros([len(along) - 1 for along in limits], object)
    terms = [1] * columns[0].size if weights is None else exact(weights).ravel()
    for term, *point in zip(terms, *(x.ravel().tolist() for x in columns), strict=True):
        pairs = list(zip(point, limits, strict=True))
        if totals.size and all(along[0] <= value <= along[-1] for value, along in pairs):
            totals[tuple(bisect.bisect(along[:-1], value) - 1 for value, along in pairs)] += term
    if not density:
        return totals
    volumes = math.prod(np.ix_(*(np.diff(exact(along)).astype(float) for along in edges)))
    return totals.astype(float) / volumes / float(totals.sum())


def edges_samples(data):
    yield Sample(data.plain(3, 7), 4)
    yield Sample(data.plain(9), bins=4, range=(-2, 6))
    yield Sample(data.plain(9), 2, np.array([-1.5, 2.5]))
    yield Sample(data.plain(9), 2, [1, 1])
    yield Sample(data.of([3, 3]), 2).kinked()
    yield Sample(data.plain(0), 4)
    yield Sample(data.plain(5), np.sort(data.plain(4)), weights=data.positive(5))
    yield Sample(data.plain(5), [-2, 0, 0, 3])
    if data.name in ("int16", "uint64", "float32", "float64"):
        yield Sample(data.plain(30, low=0.1, high=77), 13)
        for rule in RULES:
            yield Sample(data.plain(70, low=0, high=12) ** 2, rule).eager().kinked()
            yield Sample(data.of([2, 2, 2]), rule).eager().kinked()
        yield Sample(data.plain(70), "auto", (1, 7.5)).eager().kinked()
        yield Sample(data.plain(0), "fd").eager()


def histogram_samples(data):
    for sample in edges_samples(data):
        if data.name != "bfloat16" or np.ndim(sample.args[1:2] or 0) > 1:  # else: float16's edges
            yield sample
    x = data.extreme(30)
    yield Sample(x, without_nan(np.concatenate([x[:8], data.plain(2)]))).kinked()
    yield Sample(x, 8, (-8, 8))
    yield Sample(x, [-math.inf, -1e300, 0, 0.25, 0.5, 1e300, math.inf])
    yield Sample(x, [-3e30, -2e30])
    yield Sample(x, np.array([2]))
    for other in ("int8", "int64", "uint64", "float32", "float64"):
        yield Sample(x, nearby(x[:12], other)).kinked()
    edges = np.array([-9.0, -1.5, 0.5, 9.0])
    yield Sample(data.plain(20), edges, weights=data.plain(20, low=0, high=5)).kinked()
    yield Sample(data.plain(20), 4, (-10, 10), True, data.rng.uniform(1, 2, 20))
    yield Sample(data.plain(20), np.array([-100, 0, 100], "int8"), density=True)
    yield Sample(data.plain(20), 2, (-8, 8), weights=np.arange(20) * (1 + 2j))
    yield Sample(data.extreme(LONG), 16, (-8, 8))
    yield Sample(data.extreme(LONG), edges, weights=data.indices(9, LONG))


def histogram_reference(a, bins=10, range=None, density=None, weights=None):
    edges = edges_reference(a, bins, range)
    dtype = "int64" if weights is None or weights.dtype == bool else weights.dtype
    dtype = floating_dtype(a, edges, weights) if density else dtype
    return typed(count_points([a], [edges], density, weights), dtype), edges


def grid_samples(data):
    """Two columns, and the other arguments."""
    edges = np.array([-7.5, -1.5, 0.5, 6.5])
    yield data.extreme(30), data.extreme(30), {"bins": (edges, [-math.inf, 0, 1, math.inf])}
    yield data.plain(30), data.plain(30), {"bins": (4, edges), "range": [(-8, 8), None]}
    options = {"bins": 2, "range": [[-10, 10], [0, 8]], "weights": data.rng.uniform(1, 2, 20)}
    yield data.plain(20), data.plain(20), options
    yield data.plain(20), data.plain(20), {**options, "density": True}
    yield data.plain(0), data.plain(0), {"bins": 2}
    if data.name != "bfloat16":
        yield data.plain(20), np.arange(20), {"bins": [4, 3], "weights": data.positive(20)}


def histogram2d_samples(data):
    for x, y, options in grid_samples(data):
        yield Sample(x, y, **options)
    yield Sample(data.plain(9), data.plain(9), np.array([-4.5, 0.5, 3.5]))


def histogram2d_reference(x, y, bins=10, **options):
    are_edges = not isinstance(bins, int) and len(bins) != 2
    counts, edges = histogramdd_reference((x, y), (bins, bins) if are_edges else bins, **options)
    return counts, *edges


def histogramdd_samples(data):
    for x, y, options in grid_samples(data):
        yield Sample((x, y), **options)
    yield Sample(data.plain(9), 4, [(-8, 8)])
    if data.kind == "f":  # integers are also tried as lists, whose rows would mean dimensions
        yield Sample(data.plain(12, 3), (1, 2, 4), [(-8, 8)] * 3, density=True)
        yield Sample(data.plain(12, 2), np.array([[-5.0, 0, 5], [-9, 1, 2]]))


def histogramdd_reference(sample, bins=10, range=None, density=None, weights=None):
    columns = list(sample if isinstance(sample, tuple) else np.atleast_2d(sample.T))
    each_bins = [bins] * len(columns) if isinstance(bins, int) else bins
    edges = list(map(edges_reference, columns, each_bins, range or [None] * len(columns)))
    dtype = floating_dtype(*columns, *edges, weights) if density else floating_dtype(weights, 1)
    return typed(count_points(columns, edges, density, weights), dtype), edges


BAD_BINS = [
    Bad(TypeError, "dtype of a", Sample(LINE * 1j)),
    Bad(ValueError, "bins must be positive, got 0", Sample(LINE, 0)),
    Bad(TypeError, "bins must be an integer", Sample(LINE, 2.5)),
    Bad(ValueError, "bins must be one of", Sample(LINE, "best")),
    Bad(ValueError, "bins must increase", Sample(LINE, np.array([0, 3, 1], "uint8"))),
    Bad(ValueError, "NaN", Sample(LINE, [0, math.nan])),
    Bad(ValueError, "bins must have 1 dimension", Sample(LINE, POINTS)),
    Bad(ValueError, "at least one edge", Sample(LINE, [])),
    Bad(MemoryError, "bins", Sample(LINE, 10**15)),
    Bad(ValueError, "too many bins", Sample(np.array([1, 1 + 2e-16]), 10)),
    Bad(ValueError, "not finite", Sample(np.array([1, math.nan]))),
    Bad(ValueError, "range must be finite", Sample(LINE, range=(0, math.inf))),
    Bad(ValueError, "must not decrease, got [2, 1]", Sample(LINE, range=(2, 1))),
    Bad(ValueError, "range must be a pair", Sample(LINE, range=(0, 1, 2))),
    Bad(ValueError, "weights must have the shape of a", Sample(LINE, weights=POINTS)),
    Bad(TypeError, "weights", Sample(LINE, "auto", weights=LINE)),
]

binning = partial(Record, dtypes=ORDERED, checks_values=True, ulps=4)

RECORDS = [
    binning(
        "bincount",
        bincount_samples,
        bincount_reference,
        dtypes=("bool", *INTEGERS),
        bad=[
            Bad(ValueError, "x must not be negative, got -1", Sample(np.array([1, -1]))),
            Bad(ValueError, "x must not be negative", Sample(np.array([-1]), size=2)),
            Bad(TypeError, "dtype of x", Sample(LINE)),
            Bad(ValueError, "x must have 1 dimension", Sample(np.ones((2, 2), int))),
            Bad(ValueError, "weights", Sample(np.arange(2), LINE)),
            Bad(ValueError, "minlength", Sample(np.arange(2), minlength=-1)),
            Bad(TypeError, "size", Sample(np.arange(2), size=1.5)),
            Bad(MemoryError, "x asks", Sample(np.array([2**63 - 1]))),
            Bad(MemoryError, "x asks", Sample(np.array([2**63], "uint64"))),
        ],
    ),
    binning(
        "digitize",
        digitize_samples,
        digitize_reference,
        differentiable=False,
        bad=[
            Bad(ValueError, "order", Sample(LINE, np.array([0, 3, 1]))),
            Bad(ValueError, "bins must have 1 dimension", Sample(LINE, POINTS)),
            Bad(TypeError, "dtype of x", Sample(LINE * 1j, LINE)),
            Bad(TypeError, "bins", Sample(LINE, None)),
            Bad(TypeError, "right", Sample(LINE, LINE, "yes")),
        ],
    ),
    binning("histogram_bin_edges", edges_samples, edges_reference, bad=BAD_BINS),
    binning("histogram", histogram_samples, histogram_reference, bad=BAD_BINS),
    binning(
        "histogram2d",
        histogram2d_samples,
        histogram2d_reference,
        bad=[
            Bad(ValueError, "x and y must have the same length", Sample(LINE, np.ones(2))),
            Bad(ValueError, "y must have 1 dimension", Sample(LINE, POINTS)),
            Bad(ValueError, "bins[1] must be positive", Sample(LINE, LINE, (2, 0))),
        ],
    ),
    binning(
        "histogramdd",
        histogramdd_samples,
        histogramdd_reference,
        bad=[
            Bad(ValueError, "bins must have an item for each", Sample(POINTS, (2, 2, 2))),
            Bad(ValueError, "range must have an item for each", Sample(POINTS, range=[(0, 1)])),
            Bad(ValueError, "range[1]", Sample(POINTS, range=[None, (0, math.nan)])),
            Bad(TypeError, "bins", Sample(POINTS, "auto")),
            Bad(ValueError, "weights", Sample(POINTS, weights=np.ones(2))),
            Bad(ValueError, "sample", Sample(np.ones((2, 2, 2)))),
            Bad(MemoryError, "bins", Sample(np.ones((1, 8)), 100)),
        ],
    ),
]
