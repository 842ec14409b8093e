"""`segment_reduce`. The reference picks out each segment and reduces it alone."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, typed

MATRIX = np.arange(6).reshape(2, 3)


def samples(data):
    for reduce in ("sum", "prod", "mean", "min", "max")[: 3 if data.kind == "c" else 5]:
        exact = reduce in ("min", "max") or (data.kind in "iu" and reduce != "mean")
        draw = data.extreme if exact else lambda *shape: data.plain(*shape, low=-2, high=2)
        yield Sample(draw(12), data.indices(4, 12), reduce, num_segments=5)
        yield Sample(
            draw(2, 6, 2), data.indices(3, 6), reduce, num_segments=4, axis=1, fill_value=1
        )
        yield Sample(draw(0, 2), np.array([], "int64"), reduce, num_segments=2)
    yield Sample(data.plain(4, 2), np.array([3, 0, 3, 1], "uint8"), "sum").eager()
    yield Sample(data.with_nans(2, 3), [1, 1, 0], "mean", axis=-1).eager()
    yield Sample(data.plain(3, 0), data.indices(2, 3), "sum", num_segments=2)
    yield Sample(data.plain(0), [], "sum")
    yield Sample(data.pick(data.of([1, 3]), 3000), data.indices(2, 3000), "sum", num_segments=2)


def reference(x, ids, reduce, num_segments=None, axis=0, fill_value=None):
    ids = np.asarray(ids, np.int64)
    count = ids.max(initial=-1) + 1 if num_segments is None else num_segments
    function = getattr(np, reduce)
    dtype = function(np.ones(1, x.dtype)).dtype
    wide = np.result_type(dtype, np.float64) if dtype.kind in "fc" else dtype
    slices = np.moveaxis(x, axis, 0).astype(wide)
    result = np.empty((count, *slices.shape[1:]), wide)
    for segment in range(count):
        members = slices[ids == segment]
        if len(members):
            result[segment] = function(members, axis=0)
        else:
            result[segment] = when_empty(reduce, dtype) if fill_value is None else fill_value
    return typed(np.moveaxis(result, 0, axis), dtype)


def when_empty(reduce, dtype):
    least, greatest = (False, True) if dtype.kind == "b" else (-np.inf, np.inf)
    if dtype.kind in "iu":
        least, greatest = np.iinfo(dtype).min, np.iinfo(dtype).max
    return {"sum": 0, "prod": 1, "mean": np.nan, "min": greatest, "max": least}[reduce]


RECORDS = [
    Record(
        "segment_reduce",
        samples,
        reference,
        ulps=16,
        cancels=True,
        bad=[
            Bad(ValueError, "holds -1", Sample(MATRIX, np.array([1, -1]), "sum")),
            Bad(ValueError, "holds 2", Sample(MATRIX, np.array([0, 2]), "max", num_segments=2)),
            Bad(ValueError, "ids", Sample(MATRIX, [0, 1, 2], "sum")),
            Bad(ValueError, "reduce", Sample(MATRIX, [0, 1], "median")),
            Bad(ValueError, "num_segments", Sample(MATRIX, [0, 1], "sum", num_segments=-1)),
            Bad(ValueError, "fill_value", Sample(MATRIX, [0, 2], "min", fill_value=np.nan)),
            Bad(TypeError, "ids", Sample(MATRIX, [0.0, 1.0], "sum")),
            Bad(TypeError, "complex", Sample(MATRIX * 1j, [0, 1], "min")),
            Bad(MemoryError, "ids", Sample(MATRIX, [0, 2**60], "sum")),
            Bad(AxisError, "2", Sample(MATRIX, [0, 1], "sum", axis=2)),
        ],
    )
]
