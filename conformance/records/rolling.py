"""Moving windows and fills. The references look at each window by itself."""

import math
import statistics

import numpy as np
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, typed

LINE = np.arange(5.0)
REDUCTIONS = ("sum", "mean", "var", "std", "min", "max", "median")


def by_windows(statistic, x, window, axis=-1, min_count=None, center=False):
    lanes = np.moveaxis(x.astype(float), axis, -1)
    out, ahead = np.full(lanes.shape, np.nan), (window - 1) // 2 if center else 0
    for *batch, at in np.ndindex(lanes.shape):
        held = lanes[(*batch, slice(max(at + ahead + 1 - window, 0), at + ahead + 1))]
        held = held[~np.isnan(held)]
        if held.size >= (window if min_count is None else min_count):
            out[(*batch, at)] = statistic(held)
    return np.moveaxis(out, -1, axis)


def reduce_reference(x, window, reduce, ddof=0, **options):
    def statistic(held):
        if reduce == "sum":
            return math.fsum(held) if np.isfinite(held).all() else held.sum()
        if reduce in ("var", "std"):
            if held.size <= ddof or not np.isfinite(held).all():
                return np.nan
            deviation = statistics.pstdev(held.tolist()) * (held.size / (held.size - ddof)) ** 0.5
            return deviation if reduce == "std" else deviation * deviation
        return getattr(np, reduce)(held) if held.size else np.nan

    return typed(by_windows(statistic, x, window, **options), floating_dtype(x))


def reduce_samples(data):
    for reduce in REDUCTIONS:
        yield Sample(data.plain(2, 11), 3, reduce)
        yield Sample(data.with_nans(9, 2), 4, reduce, axis=0, min_count=1, center=True).kinked()
    yield Sample(data.plain(7), 1, "std").kinked()
    yield Sample(data.of([2, 2, 2, 5, 5, 1, 1, 1]), 3, "var", min_count=1)
    yield Sample(data.of([2, 2, 5, 5, 1, 1, 3]), 3, "std")
    yield Sample(data.with_nans(9), 3, "var", min_count=1)
    yield Sample(data.plain(9), 4, reduce="var", ddof=1, min_count=0)
    yield Sample(data.plain(4), 10**15, "mean", min_count=2)
    yield Sample(data.plain(4), 9, "max", center=True, min_count=3)
    yield Sample(data.plain(4), 9, "sum")
    yield Sample(data.plain(2, 0), 2, "sum")
    if data.kind == "f":
        spoilt = data.of([1, math.inf, 2, 3, math.nan, math.nan, -math.inf, math.inf, 4, 6, 7])
        for reduce in REDUCTIONS:
            yield Sample(spoilt, 2, reduce, min_count=0).kinked()


def quantile_samples(data):
    yield Sample(data.plain(2, 12), 5, 0.3)
    yield Sample(data.ties(13), 4, [0, 0.5, 1], min_count=1)
    yield Sample(data.plain(6), 3, np.array(0.4))
    yield Sample(data.plain(0, 3), 2, 0.5)
    for method in ("linear", "lower", "nearest", "hazen", "averaged_inverted_cdf"):
        options = {"axis": 0, "min_count": 2, "center": True, "method": method}
        yield Sample(data.with_nans(11, 2), 6, 0.75, **options).kinked()


def quantile_reference(x, window, q, method="linear", **options):
    results = [
        by_windows(lambda held, q=level: np.quantile(held, q, method=method), x, window, **options)
        for level in np.ravel(q)
    ]
    return typed(np.reshape(results, (*np.shape(q), *x.shape)), floating_dtype(x))


def fill_samples(data):
    yield Sample(data.with_nans(3, 9, share=0.5))
    yield Sample(data.with_nans(12, 2, share=0.6), axis=0, limit=2)
    yield Sample(data.with_nans(8), limit=0)
    yield Sample(data.with_nans(8, share=0.5), limit=10**30)
    yield Sample(data.extreme(12))
    yield Sample(data.plain(2, 0))


def ffill_reference(x, axis=-1, limit=None):
    lanes = np.moveaxis(x, axis, -1)
    out = lanes.copy()
    for *batch, at in np.ndindex(lanes.shape):
        reach = lanes[(*batch, slice(0 if limit is None else max(at - limit, 0), at + 1))]
        if (numbers := reach[reach == reach]).size:
            out[(*batch, at)] = numbers[-1]
    return np.moveaxis(out, -1, axis)


def bfill_reference(x, axis=-1, limit=None):
    return np.flip(ffill_reference(np.flip(x, axis), axis, limit), axis)


BAD_FILLS = [
    Bad(ValueError, "limit", Sample(LINE, limit=-1)),
    Bad(AxisError, "1", Sample(LINE, axis=1)),
]

RECORDS = [
    Record(
        "rolling_reduce",
        reduce_samples,
        reduce_reference,
        [
            Bad(ValueError, "window must be at least 1", Sample(LINE, 0, "sum")),
            Bad(TypeError, "window", Sample(LINE, 2.5, "sum")),
            Bad(ValueError, "reduce must be one of", Sample(LINE, 2, "mode")),
            Bad(ValueError, "min_count", Sample(LINE, 2, "sum", min_count=3)),
            Bad(TypeError, "complex", Sample(LINE * 1j, 2, "sum")),
        ],
        ORDERED,
        ulps=8,
        cancels=True,
        slow=True,
    ),
    Record(
        "rolling_quantile",
        quantile_samples,
        quantile_reference,
        [
            Bad(ValueError, "q must lie", Sample(LINE, 2, 50)),
            Bad(ValueError, "method", Sample(LINE, 2, 0.5, method="best")),
            Bad(ValueError, "window", Sample(LINE, -1, 0.5)),
        ],
        ORDERED,
        ulps=8,
        cancels=True,
        slow=True,
    ),
    Record("ffill", fill_samples, ffill_reference, BAD_FILLS),
    Record("bfill", fill_samples, bfill_reference, BAD_FILLS),
]
