"""Derivatives, integrals and interpolation."""

import itertools
import math
from functools import cache

import numpy as np
from numpy.exceptions import AxisError

from ..suite import NUMERIC, ORDERED, Bad, Record, Sample, floating_dtype, promoted_dtype, typed
from ._calls import tabulate

LINE = np.array([1.0, 2.0, 4.0])
MATRIX = np.arange(6.0).reshape(2, 3)
UNEVEN = np.array([0, 1, 1.5, 3.5, 4.25])


def in_double(x):
    is_array = isinstance(x, np.ndarray)
    return x.astype(np.result_type(x, np.float64)) if is_array else x


def ediff1d_samples(data):
    yield Sample(data.extreme(3, 4) if data.kind != "c" else data.plain(3, 4))
    yield Sample(data.plain(5), data.plain(2, 2), data.plain())
    yield Sample(data.plain(4), to_begin=[1, 2], to_end=7)
    yield Sample(data.plain(4), to_begin=np.array([True]), to_end=[])
    yield Sample(data.plain(0), to_end=data.plain(2))
    yield Sample(data.plain())


def ediff1d_reference(ary, to_end=(), to_begin=()):
    before, after = (np.ravel(end).astype(ary.dtype) for end in (to_begin, to_end))
    flat = ary.ravel()
    return np.concatenate([before, flat[1:] - flat[:-1], after])


def gradient_samples(data):
    yield Sample(data.plain(6))
    yield Sample(data.plain(2), UNEVEN[:2])
    yield Sample(data.plain(3, 4), 0.5, edge_order=2)
    yield Sample(data.plain(5, 3), UNEVEN, np.array(2.0), edge_order=2)
    yield Sample(data.plain(2, 5, 3), 2, UNEVEN.astype("float32"), axis=(-1, 1))
    yield Sample(data.plain(4), np.array([9, 7, 5, 3], "uint8"))
    yield Sample(data.plain(3), [0, 1, 3], edge_order=2)
    yield Sample(data.plain(0, 3), axis=1)
    yield Sample(data.plain())
    if data.kind == "f":
        yield Sample(data.with_nans(20)).kinked()
        yield Sample(data.with_nans(20), np.arange(20.0)).kinked()


def gradient_reference(f, *spacings, **options):
    result = np.gradient(in_double(f), *map(in_double, spacings), **options)
    if isinstance(result, tuple):
        return [typed(part, floating_dtype(f)) for part in result]
    return typed(result, floating_dtype(f))


def trapezoid_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.plain(3, 4), dx=0.25, axis=0)
    yield Sample(data.plain(2, 5, 3), UNEVEN, axis=1)
    yield Sample(data.plain(2, 4), data.plain(2, 4))
    yield Sample(data.plain(2, 4, 3), data.plain(1, 4, 1), axis=-2)
    yield Sample(data.plain(4), data.plain(3, 4))
    yield Sample(data.plain(2, 4), dx=data.positive(3))
    yield Sample(data.plain(4), dx=data.positive())
    for length in (0, 1, 2):
        yield Sample(data.plain(2, length))
        yield Sample(data.plain(length), data.plain(length))
    if data.kind in "iu":
        yield Sample(data.extreme(2) // 2 + data.of(np.iinfo(data.dtype).max // 2))


def trapezoid_reference(y, x=None, dx=1.0, axis=-1):
    total = np.trapezoid(in_double(y), in_double(x), in_double(dx), axis)
    return typed(np.asarray(total), floating_dtype(y, dx if x is None else x))


def unwrap_samples(data):
    yield Sample(data.plain(12))
    yield Sample(data.plain(5, 3), 7.3, 0)
    yield Sample(data.plain(2, 6), period=2.7)
    yield Sample(data.plain(6), period=np.array(2.7))
    yield Sample(data.plain(2, 0))
    yield Sample(data.plain(1))
    for period in (4, 5):
        yield Sample(data.of([8, 10, 8, 14, 8, 11, 3, 4, 9]), period=period).kinked()
    yield Sample(data.of([8, 11, 15, 10]), 4, period=4).kinked()
    if data.kind == "f":
        yield Sample(data.of([[0, math.nan, 1], [0, math.inf, 1]])).kinked()


def unwrap_reference(p, discont=None, axis=-1, period=2 * math.pi):
    unwrapped = np.unwrap(in_double(p), discont, axis, period=float(period))
    return typed(unwrapped, np.result_type(p, period))


def interp_samples(data):
    def points(*shape):
        return data.plain(*shape, low=-1, high=5).real

    yield Sample(points(3, 4), UNEVEN, data.plain(5))
    yield Sample(points(9), data.of([0, 1, 4]).real, data.plain(3), -1, data.plain()).kinked()
    yield Sample(UNEVEN, UNEVEN, data.plain(5), right=7.5).kinked()
    yield Sample(2.25, UNEVEN.astype("float32"), data.plain(5))
    yield Sample(points(), [0, 2, 2, 3], data.plain(4))
    yield Sample(np.arange(3.0), LINE[:1], data.plain(1), left=2, right=3).kinked()
    yield Sample(points(0), UNEVEN, data.plain(5))
    yield Sample(data.plain(9).real, UNEVEN[::-1] + 1, data.plain(5), 1, period=-2.2)
    yield Sample(data.extreme(20).real, UNEVEN, data.plain(5)).kinked()
    grid = np.linspace(-1, 5, 25)
    if data.kind == "f":
        values = data.of([1, math.inf, math.inf, -math.inf, 2, math.nan, 3])
        yield Sample(grid, np.arange(7) / 2, values).kinked()
        for knots in ([-math.inf, 1, math.inf], [-math.inf, math.inf]):
            yield Sample(grid, data.of(knots), data.plain(len(knots))).kinked()
    yield Sample(points(9000), UNEVEN, data.plain(5), 2, 3)


def interp_reference(x, xp, fp, left=None, right=None, period=None):
    ends = [end if end is None else np.asarray(end).item() for end in (left, right)]
    return typed(np.asarray(np.interp(x, xp, fp, *ends, period)), floating_dtype(x, xp, fp))


def diff_samples(data):
    yield Sample(data.extreme(12))
    yield Sample(data.plain(3, 6), 3)
    yield Sample(data.plain(4, 2, 3), n=2, axis=-3)
    yield Sample(data.plain(2, 3), n=10**12)
    yield Sample(data.plain(0, 5), n=2)
    yield Sample(data.plain(2, 3), n=0, prepend=data.plain(2, 1))
    yield Sample(data.plain(3, 2), axis=0, prepend=data.plain(), append=data.plain(2, 2))
    yield Sample(data.plain(0), append=data.extreme(3))
    yield Sample(data.plain(2, 3), prepend=1, append=0.5)
    yield Sample(data.plain(4), prepend=[1, 2], append=np.array([3], "int8"))


def diff_reference(x, n=1, axis=-1, prepend=None, append=None):
    dtype = promoted_dtype(x, prepend, append)
    axis %= x.ndim

    def subtract(later, earlier):
        if dtype.kind == "b":
            return later != earlier
        if dtype.kind in "fc":
            return later - earlier
        least = int(np.iinfo(dtype).min)
        return (later - earlier - least) % 2 ** (8 * dtype.itemsize) + least

    def line(part, before, after):
        if np.ndim(part) == 0:
            return [] if part is None else [np.asarray(part).item()]
        return np.asarray(part)[(*before, slice(None), *after)].tolist()

    @cache
    def joined(before, after):
        return [value for part in (prepend, x, append) for value in line(part, before, after)]

    def element(index):
        window = joined(index[:axis], index[axis + 1 :])[index[axis] : index[axis] + n + 1]
        while len(window) > 1:
            window = [subtract(later, earlier) for earlier, later in itertools.pairwise(window)]
        return window[0]

    parts = [part for part in (prepend, x, append) if part is not None]
    length = sum(np.shape(part)[axis] if np.ndim(part) else 1 for part in parts)
    return tabulate((*x.shape[:axis], max(length - n, 0), *x.shape[axis + 1 :]), element, dtype)


RECORDS = [
    Record(
        "ediff1d",
        ediff1d_samples,
        ediff1d_reference,
        dtypes=NUMERIC,
        ulps=1,
        cancels=True,
        bad=[
            Bad(TypeError, "to_end must be compatible", Sample(np.arange(3), to_end=0.5)),
            Bad(TypeError, "to_begin", Sample(LINE, to_begin=LINE * 1j)),
            Bad(ValueError, "to_end holds -1", Sample(np.ones(3, "uint8"), -1)),
        ],
    ),
    Record(
        "gradient",
        gradient_samples,
        gradient_reference,
        ulps=16,
        cancels=True,
        bad=[
            Bad(ValueError, "edge_order must be 1 or 2", Sample(LINE, edge_order=3)),
            Bad(ValueError, "along axis 0", Sample(MATRIX, edge_order=2)),
            Bad(TypeError, "each of 2 axes", Sample(MATRIX, LINE)),
            Bad(ValueError, "spacing 1 must have a coordinate", Sample(LINE, UNEVEN)),
            Bad(ValueError, "spacing 1", Sample(LINE, MATRIX)),
            Bad(TypeError, "spacing 1 must be real", Sample(LINE, 1j)),
            Bad(AxisError, "axis 2", Sample(MATRIX, axis=2)),
        ],
    ),
    Record(
        "trapezoid",
        trapezoid_samples,
        trapezoid_reference,
        ulps=32,
        cancels=True,
        bad=[
            Bad(ValueError, "y must have 1 or more", Sample(np.array(1.0))),
            Bad(ValueError, "those of x", Sample(LINE, UNEVEN)),
            Bad(ValueError, "x must have 1 or more", Sample(LINE, 2.0)),
            Bad(TypeError, "dx", Sample(LINE, dx=None)),
            Bad(AxisError, "axis 1", Sample(LINE, axis=1)),
        ],
    ),
    Record(
        "unwrap",
        unwrap_samples,
        unwrap_reference,
        dtypes=ORDERED,
        ulps=16,
        cancels=True,
        bad=[
            Bad(ValueError, "p must have 1 or more", Sample(np.array(1.0))),
            Bad(TypeError, "dtype of p", Sample(LINE * 1j)),
            Bad(ValueError, "period must be positive", Sample(LINE, period=0)),
            Bad(ValueError, "discont", Sample(LINE, LINE)),
            Bad(AxisError, "axis 1", Sample(LINE, axis=1)),
        ],
    ),
    Record(
        "interp",
        interp_samples,
        interp_reference,
        ulps=4,
        cancels=True,
        checks_values=True,
        bad=[
            Bad(ValueError, "same length, got 3 and 5", Sample(LINE, LINE, UNEVEN)),
            Bad(ValueError, "must not be empty", Sample(LINE, [], [])),
            Bad(ValueError, "xp must have 1 dimension", Sample(LINE, MATRIX, MATRIX)),
            Bad(TypeError, "dtype of x", Sample(LINE * 1j, LINE, LINE)),
            Bad(TypeError, "dtype of left", Sample(LINE, LINE, LINE, 1j)),
            Bad(ValueError, "right must be a scalar", Sample(LINE, LINE, LINE, right=LINE)),
            Bad(ValueError, "period", Sample(LINE, LINE, LINE, period=0)),
            Bad(ValueError, "period", Sample(LINE, LINE, LINE, period=np.array(0.0))),
        ],
    ),
    Record(
        "diff",
        diff_samples,
        diff_reference,
        ulps=2,
        cancels=True,
        bad=[
            Bad(ValueError, "x must have 1 or more dimensions", Sample(np.array(3))),
            Bad(ValueError, "n must not be negative, got -1", Sample(MATRIX, -1)),
            Bad(TypeError, "n must be an integer, got float 1.5", Sample(MATRIX, 1.5)),
            Bad(AxisError, "axis 3", Sample(MATRIX, 0, 3)),
            Bad(ValueError, "prepend", Sample(MATRIX, prepend=np.array([[0]]))),
            Bad(ValueError, "append", Sample(MATRIX, append=np.array([0, 1]))),
            Bad(ValueError, "prepend holds -1", Sample(MATRIX.astype("uint8"), prepend=-1)),
            Bad(ValueError, "x is ragged", Sample([[1, 2], [3]])),
            Bad(TypeError, "append", Sample(MATRIX, append="0")),
        ],
    ),
]
