"""The jobs. Each gives the calls that do it, by library; "usual" is NumPy's or SciPy's.

A peer's own container is made before the clock starts. One that is not installed is left out.
"""

from functools import partial
from importlib import import_module, util

import numpy as np
import scipy.signal
import scipy.spatial
import scipy.special
import scipy.stats

import xops

PEERS = ("bottleneck", "fast_histogram", "numbagg", "numexpr", "numpy_groupies", "pandas", "polars")
installed = {name: import_module(name) for name in PEERS if util.find_spec(name)}
JOBS = {}
ONE_PASS = ("nansum", "nanmean", "nanargmax", "nanmax", "segment", "histogram")
THREADED = (*ONE_PASS, "nanvar", "nanstd", "cdist", "nan_to_num", "isclose", "polyval", "isin")
THREADED += ("softmax", "logsumexp", "interp", "searchsorted")
THREADED += ("moving mean", "moving std", "moving max", "gaussian", "median_filter", "normal")


class Job:
    """`ours` and `usual` take the arrays; each peer takes its module first, and returns a call."""

    def __init__(self, arrays, ours, usual, torch=None, is_random=False, **peers):
        self.is_random = is_random
        self.arrays, self.ours, self.usual, self.torch = arrays, ours, usual, torch
        self.peers = {
            name: prepare(installed[name], *arrays)
            for name, prepare in peers.items()
            if name in installed
        }


class Data:
    def __init__(self, size, dtype):
        self.size, self.dtype, self.rng = size, dtype, np.random.default_rng(0)

    def normal(self, *shape):
        return self.rng.standard_normal(shape or self.size).astype(self.dtype)

    def with_nans(self):
        return np.where(self.rng.random(self.size) < 0.1, np.nan, self.normal())

    def matrix(self, x):
        return x.reshape(-1, 1000 if self.size > 10_000 else 40)

    def wide_integers(self, distinct):
        return self.rng.choice(self.rng.integers(-(2**62), 2**62, distinct), self.size)


def job(name):
    return lambda make: JOBS.setdefault(name, make)


def named(name, **options):
    return lambda module, *arrays: partial(getattr(module, name), *arrays, **options)


def series(method):
    return lambda module, x, *others: partial(method, module.Series(x), *others)


def _nan_reduction(name, axis, data):
    x = data.with_nans() if axis is None else data.matrix(data.with_nans())
    options = {"axis": axis} | ({"ddof": 0} if name in ("nanvar", "nanstd") else {})
    ours, usual = (partial(getattr(module, name), **options) for module in (xops, np))
    in_torch = name in ("nansum", "nanmean")
    peers = dict.fromkeys(("bottleneck", "numbagg"), named(name, **options))
    return Job([x], ours, usual, (lambda x: getattr(x, name)(axis)) if in_torch else None, **peers)


for _name in ("nansum", "nanmean", "nanvar", "nanstd", "nanargmax"):
    for _part, _axis in {"whole": None, "rows": 1, "columns": 0}.items():
        JOBS[f"{_name}, {_part}"] = partial(_nan_reduction, _name, _axis)
JOBS["nanmax"] = partial(_nan_reduction, "nanmax", None)


def _segments(how, data):
    count = min(1000, data.size // 20)
    start, combine = (-np.inf, np.maximum) if how == "max" else (0.0, np.add)

    def usual(x, ids):
        totals = np.full(count, start, x.dtype)
        combine.at(totals, ids, x)
        return totals / np.bincount(ids).astype(x.dtype) if how == "mean" else totals

    return Job(
        [data.normal(), data.rng.permutation(data.size) % count],
        lambda x, ids: xops.segment_reduce(x, ids, how, num_segments=count),
        usual,
        lambda x, ids: x.new_zeros(count).scatter_reduce_(
            0, ids, x, how.replace("max", "amax"), include_self=False
        ),
        numbagg=named(f"group_nan{how}", num_labels=count),
        numpy_groupies=lambda g, x, ids: partial(g.aggregate, ids, x, how, size=count),
    )


JOBS.update({f"segment_reduce, {how}": partial(_segments, how) for how in ("sum", "mean", "max")})


@job("histogram")
def _(data):
    return Job(
        [data.normal()],
        lambda x: xops.histogram(x, 128, (-4, 4))[0],
        lambda x: np.histogram(x, 128, (-4, 4))[0],
        lambda x: x.histogram(128, range=(-4, 4))[0],
        fast_histogram=named("histogram1d", bins=128, range=(-4, 4)),
    )


@job("histogram2d")
def _(data):
    ends = [(-4, 4)] * 2
    return Job(
        [data.normal(), data.normal()],
        lambda x, y: xops.histogram2d(x, y, 64, ends)[0],
        lambda x, y: np.histogram2d(x, y, 64, ends)[0],
        fast_histogram=named("histogram2d", bins=64, range=ends),
    )


@job("unique")
def _(data):
    return Job(
        [data.wide_integers(data.size // 15)],
        xops.unique,
        np.unique,
        lambda x: x.unique(),
        pandas=lambda pandas, x: lambda: np.sort(pandas.unique(x)),
        polars=series(lambda x: x.unique().sort()),
    )


@job("unique, inverse")
def _(data):
    return Job(
        [data.wide_integers(data.size // 15)],
        partial(xops.unique, return_inverse=True),
        partial(np.unique, return_inverse=True),
        lambda x: x.unique(return_inverse=True),
        pandas=named("factorize", sort=True),
        polars=series(lambda x: (x.unique().sort(), x.rank("dense"))),
    )


@job("cdist, p=1")
def _(data):
    rows = int(data.size**0.5)
    return Job(
        [data.normal(rows, 16), data.normal(rows, 16)],
        partial(xops.cdist, p=1),
        partial(scipy.spatial.distance.cdist, metric="cityblock"),
        lambda x, y: import_module("torch").cdist(x, y, 1),
    )


@job("convolve, 1,000 taps")
def _(data):
    arrays = [data.normal(), data.normal(min(1000, data.size // 10))]
    return Job(
        arrays, xops.convolve, scipy.signal.oaconvolve if data.size > 10_000 else np.convolve
    )


@job("nan_to_num")
def _(data):
    x, most = data.with_nans(), np.finfo(data.dtype).max
    names = {"x": x, "most": most, "zero": 0 * most}
    text = "where(x != x, zero, where(x > most, most, where(x < -most, -most, x)))"
    return Job(
        [x],
        xops.nan_to_num,
        np.nan_to_num,
        lambda x: x.nan_to_num(),
        # It leaves the infinities, and so does less.
        bottleneck=lambda bottleneck, x: lambda: bottleneck.replace(x.copy(), np.nan, 0),
        numexpr=lambda numexpr, x: partial(numexpr.evaluate, text, names),
        polars=series(lambda x: x.fill_nan(0)),
    )


@job("isclose")
def _(data):
    x = data.normal()
    text = "abs(a - b) <= 1e-8 + 1e-5 * abs(b)"
    return Job(
        [x, np.where(data.rng.random(data.size) < 0.5, x, data.normal())],
        xops.isclose,
        np.isclose,
        lambda a, b: a.isclose(b),
        numexpr=lambda numexpr, a, b: partial(numexpr.evaluate, text, {"a": a, "b": b}),
    )


@job("polyval, degree 7")
def _(data):
    def by_numexpr(numexpr, p, x):
        text = "(" * 7 + "p0" + "".join(f" * x + p{power})" for power in range(1, 8))
        return partial(numexpr.evaluate, text, {"x": x} | {f"p{at}": c for at, c in enumerate(p)})

    return Job([data.normal(8), data.normal()], xops.polyval, np.polyval, numexpr=by_numexpr)


def _along_rows(name, data):
    ours, usual = (partial(getattr(module, name), axis=-1) for module in (xops, scipy.special))
    return Job([data.matrix(data.normal())], ours, usual, lambda x: getattr(x, name)(-1))


JOBS.update({name: partial(_along_rows, name) for name in ("softmax", "logsumexp")})


@job("median")
def _(data):
    peers = {"bottleneck": named("median"), "polars": series(lambda x: x.median())}
    return Job([data.normal()], xops.median, np.median, lambda x: x.median(), **peers)


@job("nanmedian")
def _(data):
    peers = dict.fromkeys(("bottleneck", "numbagg"), named("nanmedian"))
    return Job([data.with_nans()], xops.nanmedian, np.nanmedian, lambda x: x.nanmedian(), **peers)


@job("topk, k=50")
def _(data):
    def usual(x):
        best = np.argpartition(x, -50)[-50:]
        best = best[np.argsort(-x[best])]
        return x[best], best

    return Job(
        [data.normal()],
        lambda x: tuple(xops.topk(x, 50)),
        usual,
        lambda x: x.topk(50),
        pandas=series(lambda x: x.nlargest(50)),
        polars=series(lambda x: x.top_k(50)),
    )


@job("isin")
def _(data):
    x = data.wide_integers(data.size // 15)
    return Job(
        [x, x[: data.size // 750 + 50].copy()],
        xops.isin,
        np.isin,
        lambda x, needles: import_module("torch").isin(x, needles),
        pandas=series(lambda x, needles: x.isin(needles)),
        polars=lambda polars, x, y: partial(polars.Series(x).is_in, polars.Series(y).implode()),
    )


@job("cummax")
def _(data):
    return Job(
        [data.normal()],
        lambda x: xops.cummax(x)[0],
        np.maximum.accumulate,
        lambda x: x.cummax(0),
        pandas=series(lambda x: x.cummax()),
        polars=series(lambda x: x.cum_max()),
    )


@job("rankdata")
def _(data):
    ranks = series(lambda x: x.rank())
    peers = {"bottleneck": named("rankdata"), "pandas": ranks, "polars": ranks}
    return Job([data.normal()], xops.rankdata, scipy.stats.rankdata, **peers)


@job("argsort, stable")
def _(data):
    return Job(
        [data.normal()],
        lambda x: xops.namespace(x).argsort(x),
        partial(np.argsort, stable=True),
        lambda x: x.argsort(stable=True),
        polars=series(lambda x: x.arg_sort()),
    )


@job("interp")
def _(data):
    count = min(1000, data.size // 20)
    knots = np.sort(data.normal(count))
    return Job([data.normal(), knots, data.normal(count)], xops.interp, np.interp)


@job("searchsorted")
def _(data):
    return Job(
        [np.sort(data.normal(data.size // 15)), data.normal()],
        lambda x, v: xops.namespace(x).searchsorted(x, v),
        np.searchsorted,
        lambda x, v: import_module("torch").searchsorted(x, v),
        polars=lambda polars, x, v: partial(
            polars.Series(x).search_sorted, polars.Series(v), "left"
        ),
    )
