"""Averages, quantiles, ranges and covariances."""

from functools import partial

from ..data import (
    constant,
    duplicates,
    heavy_tailed,
    ints_below,
    mostly_zeros,
    normal,
    uniform,
    wide_ints,
)
from ..row import Row

THREE = [0.1, 0.5, 0.9]
LOWER_MIDDLE = {"torch": "it takes the lower of the middle two"}


def torch_median(torch, x, axis=None):
    return torch.median(x) if axis is None else torch.median(x, axis).values


def torch_quantile(torch, x, q, axis=None):
    return torch.quantile(x, torch.as_tensor(q, dtype=x.dtype, device=x.device), axis)


def torch_ptp(torch, x, axis=None):
    return torch.amax(x, axis) - torch.amin(x, axis)


median = partial(Row, "median", torch=torch_median, differs=LOWER_MIDDLE)
quantile = partial(Row, "quantile", torch=torch_quantile)
weighted = partial(Row, "quantile", method="inverted_cdf", torch=None)

ROWS = [
    median("float64", normal()),
    median("float32", normal().float32()),
    median("int64", wide_ints()),
    median("sorted", normal().sorted()),
    median("constant", constant()),
    median("heavy tails", heavy_tailed()),
    median("100 distinct values", duplicates()),
    median("rows of 5", normal().rows_of(5), axis=1),
    median("rows of 1000, axis 0", normal().rows_of(1000), axis=0),
    median("4 rows", normal().in_rows(4), axis=1),
    median("rows of 1000, mostly zeros", mostly_zeros().rows_of(1000), axis=1),
    median("uint8", ints_below(256).astype("uint8")),
    quantile("three q", normal(), THREE),
    quantile("three q, float32", normal().float32(), THREE),
    quantile("three q, sorted", normal().sorted(), THREE),
    quantile("three q, constant", constant(), THREE),
    quantile("three q, 100 distinct values", duplicates(), THREE),
    quantile("three q, rows of 5", normal().rows_of(5), THREE, axis=1),
    quantile("three q, rows of 150", normal().rows_of(150), THREE, axis=1),
    quantile("1000 q", normal(), uniform(1000)),
    weighted("weighted", normal(), THREE, weights=uniform()),
    weighted("weighted, rows of 150", normal().rows_of(150), THREE, 1, weights=uniform(150)),
    Row("percentile", "heavy tails", heavy_tailed(), [5, 95], torch=None),
    Row("average", "", normal(), torch="mean"),
    Row(
        "average",
        "weighted",
        normal(),
        weights=uniform(),
        torch=lambda torch, x, weights: (x * weights).sum() / weights.sum(),
    ),
    Row("ptp", "", normal(), torch=torch_ptp),
    Row("ptp", "rows of 150", normal().rows_of(150), axis=1, torch=torch_ptp),
    Row("cov", "30 variables", normal().in_rows(30)),
    Row("cov", "30 variables, weighted", normal().in_rows(30), aweights=uniform(1 / 30)),
    Row("cov", "1000 variables", normal().in_rows(1000)),
    Row("corrcoef", "30 variables", normal().in_rows(30)),
    Row("corrcoef", "1000 variables", normal().in_rows(1000)),
]
