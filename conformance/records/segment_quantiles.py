"""Quantiles within groups."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, typed
from ._quantiles import MATRIX, METHODS, quantiles_of_slice


def samples(data):
    for method in METHODS:
        ids = data.indices(3, 20)
        yield Sample(data.plain(20), ids, [0, 0.25, 0.3, 0.5, 1], num_segments=4, method=method)
    yield Sample(data.extreme(24), data.indices(9, 24).astype("uint8"), 0.5).eager()
    yield Sample(data.with_nans(9, 2), data.indices(4, 9), np.array([0.15, 0.7]), num_segments=4)
    yield Sample(data.ties(2, 5, 3), [2, 0, 2, 2, 0], [[0.75], [0.25]], num_segments=3, axis=-2)
    yield Sample(data.plain(0, 2), [], [0.5], num_segments=3)
    yield Sample(data.plain(0), data.indices(1, 0), 0.5)
    yield Sample(data.plain(3, 0), [0, 1, 0], 0.5, num_segments=2)
    yield Sample(data.plain(3), [0, 1, 0], [], num_segments=2)
    yield Sample(data.plain(5000), data.indices(30, 5000), [0.5, 0.875], num_segments=30)


def reference(x, ids, q, *, num_segments=None, axis=0, method="linear"):
    ids, levels, axis = np.asarray(ids), np.ravel(q).tolist(), axis % x.ndim
    count = max(ids.tolist(), default=-1) + 1 if num_segments is None else num_segments
    shape = (*x.shape[:axis], count, *x.shape[axis + 1 :])
    found = np.empty((len(levels), *shape), object)
    for index in np.ndindex(shape):
        members = x[(*index[:axis], ids == index[axis], *index[axis + 1 :])]
        found[(slice(None), *index)] = quantiles_of_slice(members.tolist(), levels, method)
    return typed(found, floating_dtype(x), (*np.shape(q), *shape))


RECORDS = [
    Record(
        "segment_quantile",
        samples,
        reference,
        dtypes=ORDERED,
        ulps=8,
        cancels=True,
        bad=[
            Bad(ValueError, "ids", Sample(MATRIX, [0, 1, 2], 0.5)),
            Bad(ValueError, "ids", Sample(MATRIX, [0, 2], 0.5, num_segments=2)),
            Bad(ValueError, "ids", Sample(MATRIX, [0, -1], 0.5)),
            Bad(TypeError, "ids", Sample(MATRIX, [0.0, 1.0], 0.5)),
            Bad(TypeError, "ids", Sample(MATRIX, None, 0.5)),
            Bad(ValueError, "50", Sample(MATRIX, [0, 1], 50)),
            Bad(ValueError, "cubic", Sample(MATRIX, [0, 1], 0.5, method="cubic")),
            Bad(TypeError, "complex", Sample(MATRIX * 1j, [0, 1], 0.5)),
            Bad(AxisError, "2", Sample(MATRIX, [0, 1], 0.5, axis=2)),
        ],
    )
]
