"""topk, kthvalue, mode and rankdata."""

from functools import partial

import numpy as np
import scipy.stats

from ..data import duplicates, ints_below, normal, of_size
from ..row import Row
from ._hard_data import HARD


def same_values(ours, native):
    """Native functions choose among the indices of equal values as they like."""
    return np.array_equal(ours[0], native[0])


topk = partial(Row, "topk", numpy=None, agree=same_values)
kthvalue = partial(Row, "kthvalue", numpy=None, agree=same_values)
mode = partial(Row, "mode", numpy=lambda _, x: scipy.stats.mode(x, axis=-1), agree=same_values)
rankdata = partial(
    Row, "rankdata", numpy=lambda _, x, axis=None: scipy.stats.rankdata(x, axis=axis), torch=None
)

MIDDLE = of_size(lambda n: n // 2)

ROWS = [
    topk("k=50", normal(), 50),
    *(topk(f"k=50, {label}", data, 50) for label, data in HARD.items()),
    topk("k=50, 10% NaN", normal().with_nans(0.1), 50, agree=None, differs="indices of NaNs"),
    topk("k=50, smallest", normal(), 50, largest=False),
    topk("k=n/10", normal(), of_size(lambda n: n // 10)),
    topk("k=2, rows of 8", normal().rows_of(8), 2),
    topk("k=5, rows of 150", normal().rows_of(150), 5),
    topk("k=20, rows of 150", normal().rows_of(150), 20),
    topk("k=10, rows of 1000", normal().rows_of(1000), 10),
    topk("k=50, rows of 1000", normal().rows_of(1000), 50),
    topk("k=50, 4 rows", normal().in_rows(4), 50),
    kthvalue("middle", normal(), MIDDLE),
    *(kthvalue(label, data, MIDDLE) for label, data in HARD.items()),
    kthvalue("rows of 8", normal().rows_of(8), 4),
    kthvalue("rows of 150", normal().rows_of(150), 75),
    mode("ints below 80k", ints_below(80_000)),
    mode("100 distinct", duplicates()),
    mode("float32", normal().float32()),
    mode("rows of 8", ints_below(4).rows_of(8)),
    mode("rows of 150", ints_below(20).rows_of(150)),
    rankdata("float64", normal()),
    rankdata("100 distinct", duplicates()),
    rankdata("sorted", normal().sorted()),
    rankdata("rows of 150", normal().rows_of(150), axis=-1),
]
