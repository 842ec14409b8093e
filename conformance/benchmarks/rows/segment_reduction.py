"""`segment_reduce`, into 1000 segments."""

from ..data import ints_below, normal
from ..row import Row

COUNT = 1000


def segments(label, x, ids, reduce, on_numpy):
    def on_torch(torch, x, ids, reduce):
        start = x.new_zeros((COUNT, *x.shape[1:]))
        if reduce == "sum":
            return start.index_add_(0, ids, x)
        return start.scatter_reduce_(0, ids, x, reduce.replace("max", "amax"), include_self=False)

    options = {"numpy": on_numpy, "torch": on_torch}
    label = f"{reduce}, {label}"
    return Row("segment_reduce", label, x, ids, reduce, num_segments=COUNT, **options)


def by_ufunc(np, x, ids, reduce):
    ufunc, identity = (np.add, 0) if reduce == "sum" else (np.maximum, -np.inf)
    result = np.full((COUNT, *x.shape[1:]), identity, x.dtype)
    ufunc.at(result, ids, x)
    return result


def by_counting(np, x, ids, reduce):
    sums = np.bincount(ids, x, COUNT)
    return sums / np.bincount(ids, minlength=COUNT) if reduce == "mean" else sums


ids = ints_below(COUNT)

ROWS = [
    segments("float64", normal(), ids, "sum", by_counting),
    segments("sorted ids", normal(), ids.sorted(), "sum", by_counting),
    # The native functions add in single precision, in which a long segment drifts.
    segments("float32", normal().float32(), ids, "sum", by_ufunc),
    segments("rows of 30", normal().rows_of(30), ints_below(COUNT, 1 / 30), "sum", by_ufunc),
    segments("float64", normal(), ids, "mean", by_counting),
    # `maximum.at` counts a negative id from the end, where xops takes a pass to refuse it.
    segments("float64", normal(), ids, "max", by_ufunc),
]
