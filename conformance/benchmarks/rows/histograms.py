"""Counting and binning."""

from functools import partial

import numpy as np

from ..data import constant, duplicates, heavy_tailed, ints_below, normal, uniform
from ..row import Row

bincount = partial(
    Row,
    "bincount",
    jax=lambda jnp, x, weights=None, size=None: jnp.bincount(x, weights, length=size),
)
digitize = partial(
    Row, "digitize", torch=lambda torch, x, bins: torch.bucketize(x, bins, right=True)
)
histogram = partial(Row, "histogram")
by_rule = partial(Row, "histogram_bin_edges", torch=None, jax=None)

ROUNDS_EDGES = {"torch": "PyTorch rounds its edges differently, which moves values that lie on one"}
LOG_EDGES = uniform(129).map(lambda x: np.geomspace(1e-6, 1e6, x.size))


def torch_histogram2d(torch, x, y, bins):
    counts, edges = torch.histogramdd(torch.stack([x, y], 1), [bins, bins])
    return counts, *edges


ROWS = [
    histogram("128 bins", normal(), 128),
    histogram("128 bins, float32", normal().float32(), 128, differs=ROUNDS_EDGES),
    histogram("128 bins, sorted", normal().sorted(), 128),
    histogram("128 bins, constant", constant(), 128),
    histogram("128 bins, heavy tails", heavy_tailed(), 128),
    histogram("128 bins, duplicates", duplicates(), 128),
    histogram("128 bins, int64", ints_below(1000), 128, torch=None),
    histogram("128 bins, uint8", ints_below(256).astype("uint8"), 128, torch=None),
    histogram("100k bins", normal(), 100_000),
    histogram(
        "128 bins, weighted",
        normal(),
        128,
        weights=uniform(),
        torch=lambda torch, x, bins, weights: torch.histogram(x, bins, weight=weights),
    ),
    histogram("129 uneven edges", normal(), normal(129).sorted()),
    histogram("129 uneven edges, float32", normal().float32(), normal(129).float32().sorted()),
    histogram("129 uneven edges, duplicates", duplicates(), normal(129).sorted()),
    histogram("129 uneven edges, constant", constant(), normal(129).sorted()),
    histogram("129 logarithmic edges", heavy_tailed().map(np.abs), LOG_EDGES),
    *(by_rule(rule, normal(), rule) for rule in ("auto", "doane", "scott")),
    by_rule("stone, 10k", normal(10_000), "stone"),
    by_rule("128 bins", normal(), 128, jax="histogram_bin_edges"),
    Row("histogram2d", "64x64", normal(0.5), normal(0.5), 64, torch=torch_histogram2d),
    Row("histogramdd", "16x16x16", normal().rows_of(3), [16, 16, 16]),
    bincount("1000 bins", ints_below(1000)),
    bincount("weighted", ints_below(1000), uniform()),
    bincount("weighted, float32", ints_below(1000), uniform().float32()),
    bincount("n bins", ints_below()),
    digitize("128 edges", normal(), normal(128).sorted()),
    digitize("128 edges, sorted", normal().sorted(), normal(128).sorted()),
    digitize("128 edges, constant", constant(), normal(128).sorted()),
    digitize("3 edges", normal(), normal(3).sorted()),
    digitize("logarithmic edges", heavy_tailed().map(np.abs), LOG_EDGES),
    digitize("n/10 edges", normal(), normal(0.1).sorted()),
]
