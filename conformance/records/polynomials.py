"""Polynomials, against NumPy in double precision."""

import math
from functools import partial

import numpy as np

from ..suite import (
    NUMERIC,
    Bad,
    Record,
    Sample,
    floating_dtype,
    like_numpy,
    promoted_dtype,
    typed,
)

LINE = np.array([1.0, 2.0, 4.0])
MATRIX = np.ones((2, 3))
FIT_DTYPES = ("int16", "uint64", "float16", "float32", "float64", "complex64", "complex128")


def small(data, *shape):
    return data.plain(*shape, low=-2, high=2)


def in_double(x):
    return x.astype(np.result_type(x, np.float64)) if isinstance(x, np.ndarray) else x


def polyval_samples(data):
    yield Sample(small(data, 4), small(data, 2, 3))
    yield Sample(small(data, 3, 2), small(data, 4, 1))
    yield Sample(small(data, 1), data.plain(3))
    yield Sample(small(data, 0), data.plain(3))
    yield Sample(small(data, 3), small(data, 0))
    yield Sample([2, 0, 1], small(data))
    yield Sample(small(data, 3), 0.5)


def polyval_reference(p, x):
    dtype = promoted_dtype(p, x)
    wide = in_double if dtype.kind in "fc" else np.asarray
    return typed(np.asarray(np.polyval(wide(np.asarray(p)), wide(x))), dtype)


def pair_samples(data):
    for lengths in ((4, 2), (1, 3), (3, 3), (0, 2)):
        yield Sample(*(small(data, length) for length in lengths))
    yield Sample(small(data, 3), [1, 2])
    yield Sample(small(data), np.array([0.5, 2], "float32"))


def polymul_samples(data):
    yield from pair_samples(data)
    yield Sample(data.of([0, 0, 1, 0]), data.of([0, 2, 1])).kinked()
    yield Sample(data.of([0, 0]), data.of([1, 2])).kinked()


def polymul_reference(a1, a2):
    dtype = promoted_dtype(a1, a2)
    wide = in_double if dtype.kind in "fc" else np.asarray
    return typed(np.polymul(wide(a1), wide(a2)), dtype)


def polydiv_samples(data):
    divisor = np.concatenate([data.of([4]), small(data, 2)])
    yield Sample(data.plain(6), divisor)
    yield Sample(data.of([3, 1]), divisor)
    yield Sample(data.plain(3), data.of(2))
    yield Sample(data.of([1, 3, 2]), data.of([1, 1])).kinked()
    yield Sample(data.of([1, 0, 1, 5]), [1, 0, 1]).kinked()


def polyder_samples(data):
    for m in (0, 1, 3, 9):
        yield Sample(data.plain(5), m)
    yield Sample(data.plain(0))


def polyder_reference(p, m=1):
    derivative = np.polyder(in_double(p) if p.dtype.kind in "fc" else p, m)
    return typed(derivative, p.dtype if p.dtype.kind in "fc" else derivative.dtype)


def polyint_samples(data):
    yield Sample(data.plain(4))
    yield Sample(data.plain(3), 0)
    yield Sample(data.plain(3), 2, 1.5)
    yield Sample(data.plain(2), m=2, k=data.plain(3))
    yield Sample(data.plain(0), k=data.plain())


def poly_samples(data):
    yield Sample(small(data, 4))
    yield Sample(small(data))
    yield Sample(small(data, 3, 3)).eager()
    if data.kind == "c":
        yield Sample(data.of([1 + 2j, 3, 1 - 2j])).kinked()
    yield Sample(small(data, 0))


def poly_reference(zeros):
    p, dtype = np.asarray(np.poly(np.atleast_1d(in_double(zeros)))), floating_dtype(zeros)
    return typed(p, dtype if p.dtype.kind == "c" else np.finfo(dtype).dtype)


def roots_samples(data):
    yield Sample(data.of([1, 6, 11, 6]))
    conjugates = Sample(data.of([1, 3, 7, 5]))
    yield conjugates.kinked() if data.kind == "c" else conjugates  # they may change places
    yield Sample(data.of([0, 2, 1, 0, 0])).kinked()
    yield Sample(data.of([0, 0])).kinked()
    yield Sample(data.of(3))
    yield Sample(data.plain(0))
    if data.kind == "c":
        yield Sample(data.of([1j, 2, 3 - 1j]))


def roots_reference(p):
    found, dtype = np.roots(np.atleast_1d(in_double(p))), floating_dtype(p)
    return typed(found, np.result_type(dtype, np.complex64) if found.dtype.kind == "c" else dtype)


def in_order(found, p):
    return found[np.argsort(found.real + found.imag / 7)]


def polyfit_samples(data):
    def abscissae():
        return data.of(np.arange(7) + data.rng.uniform(0, 0.5, 7))

    yield Sample(abscissae(), data.plain(7), 2)
    yield Sample(abscissae(), data.plain(7, 2), 1.0, 1e-9, w=data.positive(7))
    yield Sample(abscissae(), data.plain(7), 0)
    yield Sample(abscissae()[:2], data.plain(2), 1, rcond=1e-5, full=True).eager()
    yield Sample(abscissae(), data.plain(7, 3), 1, 1e-5, True).eager()
    yield Sample(data.of([2, 2, 2]), data.plain(3), 1, 1e-5, True).eager().kinked()
    yield Sample(abscissae().real, data.plain(7, 2), 1, cov=True)
    yield Sample(abscissae().real, data.plain(7), 2, w=data.positive(7).real, cov="unscaled")


def polyfit_reference(x, y, deg, rcond=None, full=False, w=None, cov=False):
    dtype = floating_dtype(x, y, w)
    result = np.polyfit(in_double(x), in_double(y), deg, rcond, full, in_double(w), cov)
    if full:
        p, residuals, rank, singular_values, _ = result
        real = np.finfo(dtype).dtype
        reals = [typed(part, real) for part in (residuals, singular_values)]
        return typed(p, dtype), reals[0], np.int64(rank), reals[1], rcond and float(rcond)
    return [typed(part, dtype) for part in result] if cov else typed(result, dtype)


def first_is_a_matrix(name, *others):
    return Bad(ValueError, f"{name} must have 0 to 1 dimensions", Sample(MATRIX, *others))


record = partial(Record, ulps=8, cancels=True)

RECORDS = [
    record(
        "polyval",
        polyval_samples,
        polyval_reference,
        bad=[
            Bad(ValueError, "p must have 1 or more", Sample(np.array(1.0), LINE)),
            Bad(ValueError, "p[0] (3,), x (2,)", Sample(MATRIX, np.ones(2))),
        ],
    ),
    record("polyadd", pair_samples, like_numpy(np.polyadd), [first_is_a_matrix("a1", LINE)]),
    record(
        "polysub",
        pair_samples,
        like_numpy(np.polysub),
        [first_is_a_matrix("a1", LINE), Bad(TypeError, "bool", Sample(LINE > 1, LINE > 1))],
        NUMERIC,
    ),
    record(
        "polymul", polymul_samples, polymul_reference, [first_is_a_matrix("a1", LINE)], static=False
    ),
    record(
        "polydiv",
        polydiv_samples,
        like_numpy(np.polydiv, floating_dtype),
        static=False,
        checks_values=True,
        bad=[
            first_is_a_matrix("u", LINE),
            Bad(ValueError, "first coefficient of v", Sample(LINE, [0, 1])),
            Bad(ValueError, "v must not be empty", Sample(LINE, [])),
        ],
    ),
    record(
        "polyder",
        polyder_samples,
        polyder_reference,
        [first_is_a_matrix("p"), Bad(ValueError, "m must not be negative", Sample(LINE, -1))],
    ),
    record(
        "polyint",
        polyint_samples,
        like_numpy(np.polyint, lambda p, m=1, k=None: floating_dtype(p, k)),
        [first_is_a_matrix("p"), Bad(ValueError, "k must hold", Sample(LINE, 3, [1, 2]))],
    ),
    record(
        "poly",
        lambda data: (s.eager() if data.kind == "c" else s for s in poly_samples(data)),
        poly_reference,
        ulps=32,
        checks_values=True,
        bad=[
            Bad(ValueError, "square matrix", Sample(MATRIX)),
            Bad(ValueError, "must be finite", Sample(np.full((2, 2), math.nan))),
        ],
    ),
    record(
        "roots",
        roots_samples,
        roots_reference,
        dtypes=NUMERIC,
        ulps=32,
        static=False,
        canonical=in_order,
        checks_values=True,
        bad=[first_is_a_matrix("p"), Bad(ValueError, "finite", Sample(np.array([1, math.inf])))],
    ),
    record(
        "polyfit",
        polyfit_samples,
        polyfit_reference,
        dtypes=FIT_DTYPES,
        ulps=256,  # NumPy's covariance squares a condition number of about 15
        checks_values=True,
        bad=[
            Bad(ValueError, "deg must not be negative", Sample(LINE, LINE, -1)),
            Bad(ValueError, "x and y must have the same length", Sample(LINE, MATRIX, 1)),
            Bad(ValueError, "x and w", Sample(LINE, LINE, 1, w=np.ones(2))),
            Bad(ValueError, "x must not be empty", Sample(LINE[:0], LINE[:0], 1)),
            Bad(ValueError, "must be finite", Sample(np.array([0, 1, math.nan]), LINE, 1)),
            Bad(ValueError, "needs more points", Sample(LINE, LINE, 2, cov=True)),
            Bad(ValueError, "no covariance", Sample(np.ones(3), LINE, 1, cov=True)),
            Bad(ValueError, "cov must be one of", Sample(LINE, LINE, 1, cov="scaled")),
        ],
    ),
]
