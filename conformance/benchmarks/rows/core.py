"""diff, isin, flip, diagonal and logspace."""

from decimal import Decimal
from functools import partial

import numpy as np
from array_api_compat import array_namespace

from ..data import N, drawn_from, ints_below, normal, wide_ints
from ..measure import agree
from ..row import Row


def jax_isin(jnp, x, needles):
    """By default JAX compares every pair, which is hundreds of times slower for many needles."""
    return jnp.isin(x, needles, method="binary_search" if needles.size > 32 else "compare_all")


isin = partial(Row, "isin", jax=jax_isin)
diff = partial(Row, "diff")
logspace = partial(Row, "logspace")
flip = partial(Row, "flip", view="numpy", torch=lambda torch, x, axis: torch.flip(x, axis))


def against_compat(op, function):
    """A 4x4 call, against what an author would write with array-api-compat."""
    return Row(op, "4x4, against array-api-compat", normal((4, 4)), native=function, tiny=True)


def accurate_powers(ours, native):
    """logspace(0, 3) has exact ends, and at most twice NumPy's error at some hundred points."""
    n = len(ours)
    points = range(0, n, n // 300 + 1)
    exact = [10 ** (Decimal(3 * i) / max(n - 1, 1)) for i in points]

    def error(x):
        return max(abs(Decimal(x[i]) / value - 1) for i, value in zip(points, exact, strict=True))

    exact_ends = ours[0] == 1 and (n == 1 or ours[-1] == 1000)
    return agree(ours, native) and exact_ends and error(ours) <= 2 * error(np.logspace(0, 3, n))


ROWS = [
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
    logspace("float64", 0.0, 3.0, N, dtype="float64", agree=accurate_powers),
    logspace("float32", 0.0, 3.0, N, dtype="float32"),
    diff("n=1", normal()),
    diff("n=4", normal(), n=4),
    diff("float32", normal().float32()),
    diff("int64", wide_ints()),
    diff("rows of 1000, axis 0", normal().rows_of(1000), axis=0),
    flip("1-d", normal(), axis=(0,)),
    flip("float32", normal().float32(), axis=(0,)),
    flip("square, both axes", normal().square(), axis=(0, 1)),
    Row("diagonal", "square", normal().square(), view=True),
    against_compat("diff", lambda _, x: array_namespace(x).diff(x)),
    against_compat("flip", lambda _, x: array_namespace(x).flip(x)),
    against_compat("diagonal", lambda _, x: array_namespace(x).linalg.diagonal(x)),
]
