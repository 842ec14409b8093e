"""Reductions and scans that pass over NaN."""

import math

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, floating_dtype, like_numpy, typed
from ._quantiles import MATRIX, median_record, quantile_record


def gappy(data, *shape, low=-9, high=9):
    """Some NaN, and nothing else in the first row, if the dtype has it."""
    x = data.plain(*shape, low=low, high=high)
    if data.kind in "fc":
        x[data.rng.random(shape) < 0.25] = x[0] = np.nan
    return x


def infinite(data):
    """Rows in which an infinity meets a number, a NaN and the other infinity."""
    if data.kind == "f" and not data.smooth:
        yield data.of([[np.inf, 1], [np.nan, -np.inf], [np.nan, np.inf], [np.inf, -np.inf]])


def wider(data):
    return "complex128" if data.kind == "c" else "float64"


def reduction_samples(data):
    yield Sample(gappy(data, 6, low=-2, high=2))
    yield Sample(gappy(data, 4, 3), 1)
    yield Sample(gappy(data, 3, 2, 2), (0, -1), keepdims=True)
    yield Sample(gappy(data, 3, 2), ())
    yield Sample(data.plain())
    yield Sample(data.plain(0, 3), 1)
    yield from (Sample(x, -1) for x in infinite(data))


def accumulation_samples(data):
    yield from reduction_samples(data)
    yield Sample(gappy(data, 4, 3), 0, wider(data))
    yield Sample(gappy(data, 3, 4), 1, where=data.mask(3, 4))
    yield Sample(gappy(data, 3, 2), where=[True, False], keepdims=True)
    yield Sample(data.plain(0, 3), 0)


def total_samples(data):
    yield from accumulation_samples(data)
    yield Sample(gappy(data, 3, 2), 1, initial=3)
    yield Sample(gappy(data, 3, 2), initial=data.plain(), where=False)
    if data.kind in "biu":
        yield Sample(data.extreme(5, 3), 1)
        yield Sample(data.plain(5, 4), 1, "int8")
        yield Sample(data.plain(5, 2), 1, "bool")


def scan_samples(data):
    yield Sample(gappy(data, 3, 2, low=-2, high=2))
    yield Sample(gappy(data, 4, 3), -1)
    yield Sample(gappy(data, 4, 3), 0, wider(data))
    yield Sample(data.plain())
    yield Sample(data.plain(0, 3), 0)
    yield from (Sample(x, 1) for x in infinite(data))
    if data.kind in "biu":
        yield Sample(data.extreme(6))
        yield Sample(data.plain(6), dtype="uint8")


def mean_samples(data):
    yield from accumulation_samples(data)
    yield Sample(data.of(np.full(2000, 100)))
    if data.kind in "iu":
        yield Sample(data.extreme(4, 5), 1)


def spread_samples(data):
    yield from accumulation_samples(data)
    yield Sample(gappy(data, 5, 3), 1, ddof=1)
    yield Sample(gappy(data, 5, 3), 1, correction=2.5, keepdims=True)
    yield Sample(gappy(data, 3, 4), 1, mean=data.plain(3, 1))


def moment_dtype(a, axis=None, dtype=None, **options):
    return dtype or floating_dtype(a)


def spread_reference(root):
    def reference(
        a, axis=None, dtype=None, *, ddof=0, correction=0, keepdims=False, where=True, mean=None
    ):
        kept = (a == a) & np.asarray(where)
        wide = a.astype(np.clongdouble)
        if mean is None:
            mean = wide.sum(axis, where=kept, keepdims=True) / kept.sum(axis, keepdims=True)
        squares = (wide - mean).real ** 2 + np.where(a.dtype.kind == "c", wide - mean, 0).imag ** 2
        freedom = kept.sum(axis, keepdims=keepdims) - ddof - correction
        total = squares.sum(axis, where=kept, keepdims=keepdims)
        variance = np.where(freedom > 0, total / freedom, np.nan)
        dtype = dtype or np.finfo(floating_dtype(a)).dtype
        return typed(np.asarray(np.sqrt(variance) if root else variance, float), dtype)

    return reference


def extreme_samples(data):
    yield from reduction_samples(data)
    yield Sample(data.extreme(8, 3), 1)
    yield Sample(gappy(data, 4, 3), 1, initial=1)
    yield Sample(gappy(data, 3, 4), 0, initial=data.plain(), where=data.mask(4), keepdims=True)
    yield Sample(data.plain(0, 3), 0, initial=1)


def position_samples(data):
    def with_numbers(x):
        x[:, -1] = x[-1, :] = data.plain()
        return x

    yield Sample(with_numbers(data.extreme(8, 4)), 1)
    yield Sample(with_numbers(gappy(data, 4, 5)), -2, keepdims=True)
    yield Sample(with_numbers(gappy(data, 4, 5)), keepdims=True)
    yield Sample(data.ties(20))
    yield Sample(data.plain())
    yield Sample(data.plain(0, 3), 1)
    yield from (Sample(x, 1) for x in infinite(data))


def position_reference(best):
    def position(values):
        numbers = [index for index, value in enumerate(values) if value == value]
        return best(numbers, key=lambda index: (values[index].real, values[index].imag))

    def reference(a, axis=None, *, keepdims=False):
        rows = a.reshape(1, -1) if axis is None else np.moveaxis(a, axis, -1)
        rows = rows.reshape(-1, rows.shape[-1]).tolist()
        return typed(list(map(position, rows)), "int64", a.any(axis, keepdims=keepdims).shape)

    return reference


BAD_AXIS = Bad(AxisError, "2", Sample(MATRIX, 2))
BAD_DTYPE = Bad(TypeError, "dtype", Sample(MATRIX, dtype="text"))
BAD_WHERE = Bad(ValueError, "(2,)", Sample(MATRIX, where=[True, False]))
BAD_EMPTY = Bad(ValueError, "(0, 3)", Sample(MATRIX[:0], 0))
BAD_SCANS = [BAD_AXIS, BAD_DTYPE, Bad(TypeError, "complex", Sample(MATRIX * 1j, dtype="float64"))]
BAD_MOMENTS = [BAD_AXIS, BAD_DTYPE, BAD_WHERE, Bad(TypeError, "int", Sample(MATRIX, dtype=int))]
BAD_INITIALS = [
    Bad(ValueError, "(2,)", Sample(MATRIX, initial=[1, 2])),
    Bad(TypeError, "real", Sample(MATRIX, initial=1j)),
    Bad(ValueError, "inf", Sample(MATRIX.astype(int), initial=math.inf)),
]


def total(name):
    bad = [*BAD_SCANS, *BAD_INITIALS, BAD_WHERE]
    return Record(name, total_samples, like_numpy(getattr(np, name)), bad, ulps=8, cancels=True)


def scan(name):
    return Record(
        name, scan_samples, like_numpy(getattr(np, name)), BAD_SCANS, ulps=4, cancels=True
    )


def spread(name, root):
    bad = [
        *BAD_MOMENTS,
        Bad(ValueError, "both", Sample(MATRIX, ddof=1, correction=1)),
        Bad(TypeError, "ddof", Sample(MATRIX, ddof="one")),
        Bad(ValueError, "mean", Sample(MATRIX, 1, mean=[1, 4])),
        Bad(TypeError, "mean", Sample(MATRIX, mean=1j)),
    ]
    return Record(name, spread_samples, spread_reference(root), bad, ulps=8, cancels=True)


def extreme(name):
    needs_initial = Bad(ValueError, "initial", Sample(MATRIX, where=MATRIX > 1))
    bad = [BAD_AXIS, BAD_EMPTY, BAD_WHERE, *BAD_INITIALS, needs_initial]
    return Record(name, extreme_samples, like_numpy(getattr(np, name)), bad)


def position(name, best):
    bad = [
        BAD_AXIS,
        BAD_EMPTY,
        Bad(ValueError, "NaN", Sample(np.array([[1, np.nan], [np.nan, np.nan]]), 1)),
        Bad(TypeError, "axis", Sample(MATRIX, (0, 1))),
    ]
    return Record(
        name,
        position_samples,
        position_reference(best),
        bad,
        differentiable=False,
        checks_values=True,
    )


RECORDS = [
    total("nansum"),
    total("nanprod"),
    Record(
        "nanmean",
        mean_samples,
        like_numpy(np.nanmean, moment_dtype),
        BAD_MOMENTS,
        ulps=4,
        cancels=True,
    ),
    spread("nanvar", root=False),
    spread("nanstd", root=True),
    extreme("nanmin"),
    extreme("nanmax"),
    position("nanargmin", min),
    position("nanargmax", max),
    scan("nancumsum"),
    scan("nancumprod"),
    median_record("nanmedian", skip_nan=True),
    quantile_record("nanquantile", skip_nan=True),
    quantile_record("nanpercentile", whole=100, skip_nan=True),
]
