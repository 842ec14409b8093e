"""Quantiles within groups, beside the `lexsort` that a NumPy user would start from."""

from functools import partial

from ..data import ints_below, normal
from ..row import Row


def by_lexsort(np, x, ids, q):
    ordered, sizes = x[np.lexsort((x, ids))], np.bincount(ids)
    positions = np.cumsum(sizes) - sizes + (sizes - 1) * q
    return np.where(sizes > 0, np.interp(positions, np.arange(len(x)), ordered), np.nan)


row = partial(Row, "segment_quantile", numpy=by_lexsort, torch=None)

ROWS = [
    row("100 segments", normal(), ints_below(100), 0.5),
    row("n/10 segments", normal(), ints_below(0.1), 0.5),
]
