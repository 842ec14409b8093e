"""intersect1d, union1d, setdiff1d and setxor1d, which PyTorch lacks."""

from functools import partial

import numpy as np

from ..data import constant, drawn_from, duplicates, ints_below, normal, wide_ints
from ..row import Row


def row(op, *args, **options):
    # `jnp.setdiff1d` compares every pair, and runs out of memory.
    return Row(op, *args, torch=None, jax=None if op == "setdiff1d" else op, **options)


PAIRS = {
    "float64": (normal(0.5), drawn_from(0, 0.5)),
    "sorted": (normal(0.5).sorted(), drawn_from(0, 0.5).sorted()),
    "constant": (constant(0.5), constant(0.5)),
    "100 distinct": (duplicates(0.5), drawn_from(0, 0.5)),
    "ints below 80k": (ints_below(80_000, 0.5), ints_below(80_000, 0.5)),
}
SETS = (normal(0.5), drawn_from(0, 0.5).map(np.unique))


def jax_isin(jnp, x, needles):
    """By default JAX compares every pair, which is hundreds of times slower for many needles."""
    return jnp.isin(x, needles, method="binary_search" if needles.size > 32 else "compare_all")


isin = partial(Row, "isin", jax=jax_isin)


ROWS = [
    row("intersect1d", "n/3 wide ints", wide_ints(1 / 3), wide_ints(1 / 3)),
    row("intersect1d", "n/3 wide ints, overlapping", wide_ints(1 / 3), drawn_from(0, 1 / 3)),
    row("intersect1d", "float64, indices", *PAIRS["float64"], return_indices=True),
    *(
        row(op, label, *pair)
        for op in ("intersect1d", "union1d", "setdiff1d", "setxor1d")
        for label, pair in PAIRS.items()
    ),
    *(
        row(op, "float64, assume_unique", *SETS, assume_unique=True)
        for op in ("intersect1d", "setdiff1d", "setxor1d")
    ),
    isin("wide int64, 2k needles", wide_ints(), drawn_from(0, 2000)),
    isin("wide int64, 2k needles, all hits", drawn_from(1), wide_ints(2000)),
    isin("wide int64, 2k needles, no hits", wide_ints(), wide_ints(2000)),
    isin("wide int64, 2k needles, sorted", wide_ints().sorted(), drawn_from(0, 2000).sorted()),
    isin("float64, n/10 needles", normal(), drawn_from(0, 0.1)),
    isin("float64, n/10 needles, all hits", drawn_from(1), normal(0.1)),
    isin("float64, n/10 needles, no hits", normal(), normal(0.1)),
    isin("float64, n/10 needles, sorted", normal().sorted(), drawn_from(0, 0.1).sorted()),
    isin("float32, n/10 needles", normal().float32(), drawn_from(0, 0.1)),
    isin("int64 below 500k, 2k needles", ints_below(500_000), drawn_from(0, 2000)),
    isin("int64 below 500k, 2k needles, all hits", drawn_from(1), ints_below(500_000, 2000)),
    isin("int64 below 500k, 2k needles, sorted", ints_below(500_000).sorted(), drawn_from(0, 2000)),
    isin("float64, 6 needles", normal(), drawn_from(0, 6)),
    isin("float64, 6 needles, all hits", drawn_from(1), normal(6)),
    isin("float64, 6 needles, no hits", normal(), normal(6)),
    isin("float32, 6 needles", normal().float32(), drawn_from(0, 6)),
]
