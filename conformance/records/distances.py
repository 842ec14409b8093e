"""Distances between points."""

import math

import mpmath
import numpy as np

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, typed
from ._calls import MATRIX, VECTOR


def cdist_samples(data):
    for p in (2, 1, 0.5, 1.5, 3, math.inf):
        yield Sample(data.plain(3, 4), data.plain(2, 4), p)
    yield Sample(data.ties(3, 4), data.ties(2, 4), p=0).kinked()
    yield Sample(data.plain(2, 1, 2, 3), data.plain(3, 1, 3))
    yield Sample(data.plain(0, 3), data.plain(2, 3))
    yield Sample(data.plain(2, 0), data.plain(3, 0), math.inf)
    yield Sample(data.plain(2, 2), [[0.5, 1]])
    yield Sample(data.wide(3, 2), data.wide(3, 2))
    yield from (Sample(data.extreme(4, 2), data.extreme(4, 2), p) for p in (1, 2, math.inf))
    # Enough pairs for the kernels, some of them equal.
    points = data.plain(70, 3)
    yield from (Sample(points, points[:30], p) for p in (1, 2, math.inf))


def cdist_reference(x1, x2, p=2.0):
    dtype = floating_dtype(x1, x2)
    x1, x2 = (np.asarray(x, np.float64) for x in (x1, x2))
    gaps = np.abs(x1[..., :, None, :] - x2[..., None, :, :])

    def norm(row):
        if any(map(math.isnan, row)):
            return math.nan
        if p in (0, math.inf):
            return sum(map(bool, row)) if p == 0 else max(row, default=0)
        if p in (1, 2):
            return sum(row) if p == 1 else math.hypot(*row)
        with mpmath.workdps(30):
            return sum(mpmath.mpf(gap) ** p for gap in row) ** (1 / mpmath.mpf(p))

    shape = gaps.shape[:-1]
    return typed([norm(gaps[index].tolist()) for index in np.ndindex(shape)], dtype, shape)


RECORDS = [
    Record(
        "cdist",
        cdist_samples,
        cdist_reference,
        dtypes=ORDERED,
        ulps=24,  # the matrix product may cancel up to five bits
        bad=[
            Bad(ValueError, "x2 must have 2 or more", Sample(MATRIX, VECTOR)),
            Bad(ValueError, "(2, 3) and (3, 2)", Sample(MATRIX, MATRIX.T)),
            Bad(ValueError, "broadcast", Sample(np.ones((2, 1, 1)), np.ones((3, 1, 1)))),
            Bad(ValueError, "p must be from 0", Sample(MATRIX, MATRIX, math.nan)),
            Bad(TypeError, "p must be a real number", Sample(MATRIX, MATRIX, "cosine")),
            Bad(TypeError, "real floating", Sample(MATRIX * 1j, MATRIX)),
        ],
    ),
]
