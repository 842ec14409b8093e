"""Averages, quantiles, ranges and covariances."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import REAL, Bad, Record, Sample, floating_dtype, like_numpy
from ._quantiles import MATRIX, median_record, quantile_record


def average_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.with_nans(3, 4), 1, None, True, keepdims=True)
    yield Sample(data.plain(2, 3), weights=data.of(np.ones((2, 3))), returned=True)
    yield Sample(data.plain(3, 4), -1, [1, 0, -2, 3], True)
    yield Sample(data.plain(3, 2, 4), (2, 0), data.indices(9, 4, 3, low=1), True, keepdims=True)
    yield Sample(data.plain(5, 2), 0, data.rng.uniform(1, 2, 5))
    yield Sample(data.plain(5, 2), 0, data.rng.uniform(1, 2, (5, 2)).astype("float32"))
    yield Sample(data.positive(200), weights=data.of(np.full(200, 100)))
    yield Sample(data.plain(), weights=np.array(2.0))
    yield Sample(data.plain(0, 2), 0)
    yield Sample(data.plain(0, 2), 1, [1, 2])


def average_dtype(a, axis=None, weights=None, *args, **options):
    return floating_dtype(floating_dtype(a), weights)


def ptp_samples(data):
    yield Sample(data.extreme(12, 2), 1)
    yield Sample(data.plain(3, 4))
    yield Sample(data.plain(3, 4, 2), (0, -1), keepdims=True)
    yield Sample(data.plain(2), ())
    yield Sample(data.plain())
    yield Sample(data.plain(0, 3), 1)


def correlation_samples(data):
    yield Sample(data.plain(2, 1, 3, 7))
    yield Sample(data.plain(3, 7, 2), data.plain(3, 7, 1), rowvar=False)
    yield Sample(data.plain(2, 7, 3), axis=-2)

    def whole(*shape):
        """With an exact mean, or once broadcast it would correlate by rounding error alone."""
        return data.of(data.indices(9, *shape))

    yield Sample(data.plain(3, 20))
    yield Sample(whole(16))
    yield Sample(whole(16), data.plain(2, 16))
    yield Sample(whole(16, 2), data.plain(16), False)
    yield Sample(whole(16, 1), data.plain(1, 16), rowvar=False)
    yield Sample(data.plain(1, 9), np.arange(9, dtype="int8"))
    yield Sample(data.plain(2, 9), dtype="complex128")
    yield Sample(data.with_nans(4, 5, share=0.1)).kinked()
    yield Sample(data.plain(2, 1)).kinked()
    yield Sample(data.plain(2, 0))
    yield Sample(data.plain(0, 3))
    yield Sample(data.plain()).kinked()


def cov_samples(data):
    yield from correlation_samples(data)
    counts, weights = np.array([1, 0, 3, 2, 1, 2]), data.rng.uniform(1, 2, 6)
    yield Sample(data.plain(2, 6), None, True, True)
    yield Sample(data.plain(2, 3, 6), correction=0.5)
    yield Sample(data.plain(6, 2, 3), axis=0, correction=0, fweights=counts, aweights=weights)
    yield Sample(data.plain(2, 6), bias=True, ddof=2)
    yield Sample(data.plain(2, 6), fweights=counts)
    yield Sample(data.plain(6, 2), rowvar=False, aweights=weights)
    yield Sample(data.plain(6), data.plain(6), ddof=0.0, fweights=[2.0] * 6, aweights=weights)
    yield Sample(data.plain(2, 6), ddof=2, fweights=counts, aweights=weights)


def for_stacks(function):
    def each(m, y=None, *args, axis=None, correction=None, **options):
        if axis is not None:
            m = np.moveaxis(m, axis, -1)
        if np.ndim(m) > 2:
            pairs = zip(m, [None] * len(m) if y is None else y, strict=True)
            return np.stack([each(*p, *args, correction=correction, **options) for p in pairs])
        if not correction:
            return function(m, y, *args, **options, **({} if correction is None else {"ddof": 0}))
        return function(m, ddof=0) * m.shape[-1] / (m.shape[-1] - correction)

    return like_numpy(each, covariance_dtype)


def covariance_dtype(m, y=None, *args, dtype=None, **options):
    return dtype or floating_dtype(m, y)


BAD_VARIABLES = [
    Bad(ValueError, "only one", Sample(MATRIX, rowvar=False, axis=0)),
    Bad(ValueError, "(1, 2, 3)", Sample(MATRIX, MATRIX[None])),
    Bad(ValueError, "observations", Sample(MATRIX, MATRIX.T)),
    Bad(TypeError, "int32", Sample(MATRIX, dtype="int32")),
    Bad(TypeError, "complex", Sample(MATRIX * 1j, dtype="float64")),
]

RECORDS = [
    Record(
        "average",
        average_samples,
        like_numpy(np.average, average_dtype),
        ulps=16,
        cancels=True,
        bad=[
            Bad(ValueError, "(3,)", Sample(MATRIX, weights=[1, 2, 3])),
            Bad(ValueError, "(3,)", Sample(MATRIX, 0, [1, 2, 3])),
            Bad(ValueError, "zero", Sample(MATRIX, 0, [1, -1])),
            Bad(ZeroDivisionError, "zero", Sample(MATRIX, 0, [0, 0])),
            Bad(AxisError, "2", Sample(MATRIX, 2)),
        ],
    ),
    median_record("median"),
    quantile_record("quantile"),
    quantile_record("percentile", whole=100),
    Record(
        "ptp",
        ptp_samples,
        like_numpy(np.ptp),
        dtypes=REAL,
        ulps=1,
        bad=[
            Bad(ValueError, "(0, 3)", Sample(MATRIX[:0], 0)),
            Bad(TypeError, "bool", Sample(MATRIX > 1)),
            Bad(AxisError, "2", Sample(MATRIX, 2)),
        ],
    ),
    Record(
        "cov",
        cov_samples,
        for_stacks(np.cov),
        ulps=16,
        cancels=True,
        bad=[
            *BAD_VARIABLES,
            Bad(TypeError, "ddof", Sample(MATRIX, ddof=0.5)),
            Bad(ValueError, "whole", Sample(MATRIX, fweights=[1, 1.5, 1])),
            Bad(ValueError, "negative", Sample(MATRIX, aweights=[1, -1, 1])),
            Bad(ValueError, "(2,)", Sample(MATRIX, fweights=[1, 2])),
            Bad(ValueError, "(2, 3)", Sample(MATRIX, aweights=MATRIX)),
            Bad(ValueError, "zero", Sample(MATRIX, fweights=[0, 0, 0])),
        ],
    ),
    Record(
        "corrcoef",
        correlation_samples,
        for_stacks(np.corrcoef),
        ulps=4,
        cancels=True,
        bad=BAD_VARIABLES,
    ),
]
