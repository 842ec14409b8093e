"""NumPy's names under `linalg`, against NumPy in double precision."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, like_numpy, typed
from ._ufuncs import PAIR, TRIPLE, floated

MATRIX = np.arange(6).reshape(2, 3)
MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf)


def in_double(x):
    return x.astype(np.result_type(x, "float64"))


def well_conditioned(data, *shape):
    if data.kind == "b":
        return data.of(np.broadcast_to(np.tri(*shape[-2:]), shape))
    return data.of(data.plain(*shape, low=-2, high=2) + 12 * np.eye(*shape[-2:]))


def norm_samples(data):
    yield Sample(data.plain(2, 3, 2))
    yield Sample(data.plain(), keepdims=True)
    yield Sample(data.plain(0))
    yield Sample(data.plain(3, 0), np.inf, 1)
    yield Sample(data.plain(0, 3), 2)
    yield Sample(data.plain(4, 3), axis=0, keepdims=True)
    for order in (0, 1, 2, 3, 0.5, -1, np.inf, -np.inf):
        yield Sample(data.plain(2, 5), order, -1)
    for order in MATRIX_ORDERS:
        yield Sample(well_conditioned(data, 2, 3, 4), ord=order, axis=(2, 1))
    yield Sample(data.plain(3, 2), 1, keepdims=True)
    if data.kind == "f":
        for order in (None, 3, -2):
            yield Sample(data.wide(6, 2), order, axis=1).eager()
            yield Sample(data.extreme(8, 2), order, axis=1).eager()


def norm_reference(x, ord=None, axis=None, keepdims=False):
    (x,) = floated(x)
    wide = in_double(x)
    if type(axis) is int and ord in (None, 3, -2):  # in range whatever the values
        power = ord or 2
        dominant = (np.max if power > 0 else np.min)(abs(wide), axis, keepdims=True)
        scale = np.where(np.isfinite(dominant) & (dominant > 0), dominant, 1)
        norms = scale * np.linalg.norm(wide / scale, ord, axis, keepdims=True)
        return typed(norms if keepdims else norms.squeeze(axis), x.real.dtype)
    if x.size == 0:  # NumPy gives 0 only since 2.3
        return typed(np.asarray(wide.real.sum(axis)), x.real.dtype)
    return typed(np.asarray(np.linalg.norm(wide, ord, axis, keepdims)), x.real.dtype)


def cond_samples(data):
    yield Sample(well_conditioned(data, 4, 3))
    yield Sample(data.plain(0, 2, 2), 1)
    for order in MATRIX_ORDERS:
        yield Sample(well_conditioned(data, 2, 3, 3), order)
    singular = data.of([[[0, 0], [0, 0]], [[1, 0], [0, 0]], [[1, 0], [0, 1]]])
    for order in (None, -2, 1, "fro"):
        yield Sample(singular, p=order).kinked()
    if data.kind == "f":
        yield Sample(data.of([[[np.nan, 1], [1, 2]], [[2, 0], [0, 1]]]), 1).kinked()


def cond_reference(x, p=None):
    (x,) = floated(x)
    return typed(np.asarray(np.linalg.cond(in_double(x), p)), x.real.dtype)


def lstsq_samples(data):
    yield Sample(well_conditioned(data, 3, 3), data.plain(3))
    yield Sample(well_conditioned(data, 2, 4), data.plain(2, 3), rcond=-1)
    yield Sample(well_conditioned(data, 5, 2), data.plain(5)).eager()
    yield Sample(well_conditioned(data, 4, 3), data.plain(4, 2)).eager()
    yield Sample(data.of([[1, 1], [1, 1], [0, 0]]), data.plain(3)).eager().kinked()
    yield Sample(data.of([[100, 0], [0, 1]]), data.plain(2), 0.1).kinked()
    yield Sample(data.plain(0, 2), data.plain(0))
    yield Sample(data.plain(2, 0), data.plain(2, 2)).eager()
    yield Sample(well_conditioned(data, 2, 2), data.plain(2, 0))


def lstsq_reference(a, b, rcond=None):
    a, b = floated(a, b)
    x, residuals, rank, values = np.linalg.lstsq(in_double(a), in_double(b), rcond)
    real = a.real.dtype
    return typed(x, a.dtype), typed(residuals, real), np.int64(rank), typed(values, real)


def multi_dot_samples(data):
    for shapes in [
        [(2, 3), (3,)],
        [(4, 1), (1, 5), (5, 2)],
        [(3,), (3, 2), (2, 4), (4,)],
        [(2, 4), (4, 1), (1, 3), (3, 3), (3,)],
        [(2,), (2, 0), (0, 3)],
    ]:
        yield Sample([data.plain(*shape, low=-2, high=2) for shape in shapes])


RECORDS = [
    Record(
        "linalg.norm",
        norm_samples,
        norm_reference,
        ulps=16,
        bad=[
            Bad(ValueError, "'fro'", Sample(PAIR, "fro")),
            Bad(ValueError, "ord", Sample(MATRIX, 3)),
            Bad(ValueError, "one or two", Sample(MATRIX[None], 1)),
            Bad(ValueError, "repeat", Sample(MATRIX, axis=(0, 0))),
            Bad(ValueError, "minimum", Sample(PAIR[:0], -np.inf)),
            Bad(ValueError, "minimum", Sample(MATRIX[:, :0], -1)),
            Bad(AxisError, "2", Sample(MATRIX, axis=2)),
        ],
    ),
    Record(
        "linalg.cond",
        cond_samples,
        cond_reference,
        ulps=32,
        bad=[
            Bad(ValueError, "dimensions", Sample(PAIR)),
            Bad(ValueError, "square", Sample(MATRIX, 1)),
            Bad(ValueError, "non-empty", Sample(MATRIX[:0])),
            Bad(ValueError, "p must", Sample(MATRIX, "max")),
        ],
        checks_values=True,  # repeating a row makes the answer a matter of rounding
    ),
    Record(
        "linalg.lstsq",
        lstsq_samples,
        lstsq_reference,
        ulps=64,
        cancels=True,
        bad=[
            Bad(ValueError, "same length", Sample(MATRIX, TRIPLE)),
            Bad(ValueError, "dimensions", Sample(PAIR, PAIR)),
            Bad(ValueError, "finite", Sample(MATRIX * np.nan, PAIR)),
            Bad(TypeError, "rcond", Sample(MATRIX, PAIR, "warn")),
        ],
        checks_values=True,
    ),
    Record(
        "linalg.multi_dot",
        multi_dot_samples,
        like_numpy(np.linalg.multi_dot),
        ulps=32,
        cancels=True,
        bad=[
            Bad(ValueError, "two or more", Sample([MATRIX])),
            Bad(ValueError, "arrays[1]", Sample([MATRIX, TRIPLE, MATRIX])),
            Bad(ValueError, "same length", Sample([MATRIX, MATRIX, MATRIX])),
        ],
    ),
]
