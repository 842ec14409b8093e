"""Running extremes and totals."""

import operator
from functools import partial

import numpy as np
import scipy.integrate
import scipy.special
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, typed

MATRIX = np.arange(6.0).reshape(2, 3)
BAD_SCANS = [
    Bad(AxisError, "2", Sample(MATRIX, 2)),
    Bad(AxisError, "-1", Sample(np.array(1.0))),
    Bad(TypeError, "complex", Sample(MATRIX * 1j)),
]


def scan_samples(data):
    yield Sample(data.extreme(6, 5))
    yield Sample(data.ties(19))
    yield Sample(data.plain(2, 7, 3), 1)
    yield Sample(data.plain(8, 2), axis=-2)
    yield Sample(data.with_nans(3, 8)).kinked()
    yield Sample(data.plain(3, 1))
    yield Sample(data.plain(2, 0))
    yield Sample(data.plain(0, 4))


def running_extreme(holds_against, x, axis=-1):
    lanes = np.moveaxis(x, axis, -1)
    indices = np.zeros(lanes.shape, np.int64)
    for batch in np.ndindex(lanes.shape[:-1]):
        lane, best = lanes[batch].tolist(), 0
        for position, value in enumerate(lane):
            if value != value or holds_against(value, lane[best]):
                best = position
            indices[batch][position] = best
    indices = np.moveaxis(indices, -1, axis)
    return np.take_along_axis(x, indices, axis), indices


def logcumsumexp_reference(x, axis=-1):
    wide = np.logaddexp.accumulate(x.astype(np.longdouble), axis)
    return typed(wide.astype(np.float64), floating_dtype(x))


def trapezoid_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.plain(3, 4), dx=0.5, axis=0, initial=0)
    yield Sample(data.plain(2, 4, 3), data.plain(4), axis=1)
    yield Sample(data.plain(2, 4), x=data.plain(1, 4), initial=0.0)
    yield Sample(data.plain(4), [0, 1, 3, 2])
    yield Sample(data.plain(2, 3), dx=data.plain())
    yield Sample(data.plain(2, 1))
    yield Sample(data.plain(1), initial=0)
    yield Sample(data.plain(0, 3))
    yield Sample(data.with_nans(3, 4)).kinked()
    if data.kind in "iu":
        yield Sample(data.extreme(8))
        yield Sample(data.plain(8), data.extreme(8))


def trapezoid_reference(y, x=None, dx=1.0, axis=-1, initial=None):
    dtype = floating_dtype(y, dx if x is None else x)
    if x is not None and np.asarray(x).dtype.kind in "iu":  # measured exactly from the first point
        x = np.asarray(x).astype(object)
        x = (x - x[..., :1]).astype(np.float64)
    y, x, dx = [v if v is None else np.multiply(v, np.float64(1)) for v in (y, x, dx)]
    return typed(scipy.integrate.cumulative_trapezoid(y, x, dx, axis, initial), dtype)


RECORDS = [
    Record("cummax", scan_samples, partial(running_extreme, operator.ge), BAD_SCANS, ORDERED),
    Record("cummin", scan_samples, partial(running_extreme, operator.le), BAD_SCANS, ORDERED),
    Record(
        "logcumsumexp",
        scan_samples,
        logcumsumexp_reference,
        BAD_SCANS,
        ORDERED,
        ulps=4,
        cancels=True,
    ),
    Record(
        "cumulative_trapezoid",
        trapezoid_samples,
        trapezoid_reference,
        ulps=8,
        cancels=True,
        bad=[
            Bad(ValueError, "initial", Sample(MATRIX, initial=1)),
            Bad(ValueError, "(2,)", Sample(MATRIX, [0, 1])),
            Bad(ValueError, "broadcast", Sample(MATRIX, np.ones((3, 3)))),
            Bad(ValueError, "point", Sample(MATRIX[:, :0])),
            Bad(AxisError, "2", Sample(MATRIX, axis=2)),
        ],
    ),
]
