"""NumPy's older spellings that are more than aliases."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, like_numpy


def array_samples(data):
    yield Sample(data.extreme(2, 3))
    yield Sample(data.plain(), ndmin=2)
    yield Sample(data.plain(3), "complex128", ndmin=1)
    yield Sample([data.plain(2), data.plain(2)])


def scan_samples(data):
    yield Sample(data.plain(2, 3, low=-2, high=2))
    yield Sample(data.plain(2, 3, low=-2, high=2), -2)
    yield Sample(data.plain(3, low=-2, high=2), dtype="complex128")
    yield Sample(data.plain())
    yield Sample(data.plain(0, 2), 1)


RECORDS = [
    Record(
        "array",
        array_samples,
        np.array,
        bad=[Bad(ValueError, "ndmin", Sample(np.ones(2), ndmin=-1))],
        converts=True,
    ),
    Record(
        "fabs",
        lambda data: [Sample(data.extreme(3, 4)), Sample(data.plain())],
        like_numpy(lambda x: np.fabs(x.astype(float)), floating_dtype),
        dtypes=ORDERED,
        bad=[Bad(TypeError, "complex128", Sample(np.ones(2, complex)))],
    ),
    *(
        Record(
            name,
            scan_samples,
            like_numpy(getattr(np, name)),
            ulps=4,
            cancels=True,
            bad=[Bad(AxisError, "axis 2", Sample(np.ones((2, 2)), 2))],
        )
        for name in ("cumsum", "cumprod")
    ),
]
