"""Numerically careful functions, against SciPy and mpmath."""

import mpmath
import numpy as np
import scipy.special
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, like_numpy
from ._ufuncs import (
    COMPLEX_REFUSED,
    PAIR,
    PAIR_REFUSED,
    TRIPLE,
    binary,
    floated,
    precisely,
    ufunc,
    unary,
)

AXES_REFUSED = [
    Bad(AxisError, "2", Sample(PAIR, axis=2)),
    Bad(ValueError, "repeat", Sample(PAIR, axis=(0, -1))),
]
INF, NAN = np.inf, np.nan
SPECIAL_ROWS = [[-INF, 1, 2], [-INF, -INF, -INF], [INF, 1, 2], [NAN, 1, 2], [6e4, 6e4, -6e4]]


def logsumexp_samples(data):
    yield Sample(data.plain(3, 4))
    yield Sample(data.plain())
    yield Sample(data.plain(2, 3, 4), (0, -1), keepdims=True)
    yield Sample(data.plain(2, 3), ())
    yield Sample(data.plain(2, 0), axis=1)
    yield Sample(data.plain(0, 2), axis=1)
    yield Sample(data.of([[0, 0], [3, 3]]), 1)
    yield Sample(data.plain(3, 1), 1, data.positive(4))
    yield Sample(data.plain(3, 2), axis=0, b=np.array([[2], [0], [-1]]), return_sign=True)
    yield Sample(data.plain(4), b=0.5)
    if data.kind == "f":
        yield Sample(data.of(SPECIAL_ROWS), axis=1).kinked()
        yield Sample(data.of([[NAN, 1], [INF, 1], [6e4, 1]]), 1, np.array([0, 1], "int8")).kinked()
        yield Sample(data.of([1, 1]), b=data.of([[1, -1], [1, -2]]), axis=1).kinked()


def logsumexp_reference(a, axis=None, b=None, keepdims=False, return_sign=False):
    if b is None:
        (a,) = floated(a)
    else:
        a, b = floated(a, b)
        a = np.where(b == 0, -INF, a).astype(a.dtype)
    dtype = a.dtype
    wide = a.astype(np.result_type(a, "float64"))
    # Where weights cancel, SciPy falls back on the plain formula, which must not overflow.
    shift = wide.real.flat[0] if wide.size and np.all(wide == wide.flat[0]) else 0
    shift = shift if np.isfinite(shift) else 0
    result = scipy.special.logsumexp(wide - shift, axis, b, keepdims, return_sign)
    if return_sign:
        return (result[0] + shift).astype(a.real.dtype), result[1].astype(dtype)
    return np.asarray(result + shift).astype(dtype)


def softmax_samples(data):
    yield Sample(data.plain(3, 5))
    yield Sample(data.plain(2, 3, 4), 0)
    yield Sample(data.plain(2, 3, 2), axis=(0, 2))
    yield Sample(data.plain(2, 3), None)
    yield Sample(data.plain(2, 0))
    yield Sample(data.plain(0, 2))
    if data.kind == "f":
        yield Sample(data.of(SPECIAL_ROWS)).kinked()


def normalizing(finish):
    """A reference from a function of each value's distance below its slice's greatest."""

    def on_floats(x, axis):
        return finish(x - x.max(axis, keepdims=True, initial=-INF), axis)

    return lambda x, axis=-1: like_numpy(on_floats)(*floated(x), axis)


def _softmax(gaps, axis):
    return np.exp(gaps) / np.exp(gaps).sum(axis, keepdims=True)


def _log_softmax(gaps, axis):
    return gaps - np.log(np.exp(gaps).sum(axis, keepdims=True))


def sigmoid_samples(data):
    yield from unary(data)
    yield Sample(data.of([0, 1]))
    if data.kind == "f":
        yield Sample(data.of([-12, -95, -720, 720])).eager()


def logit_samples(data):
    yield from (sample.kinked() for sample in unary(data))
    if data.kind == "f":
        yield Sample(data.plain(20, low=0.02, high=0.98))
        yield Sample(data.of(0.5 + np.array([0, 1e-3, -1e-6, 1e-12, -1e-15])))


def xlogy_samples(data):
    for sample in binary(data):
        yield sample if np.all(np.real(sample.args[1]) > 0) else sample.kinked()
    yield Sample(data.of([[0], [1]]), data.positive(3))
    yield Sample(data.of([[0], [1]]), data.of([0, 1])).kinked()


def lerp_samples(data):
    yield Sample(data.plain(3, 1), data.plain(4), data.plain(4, low=-1, high=2))
    yield Sample(data.plain(3), data.plain(3), 0.25)
    yield Sample(0, 10, data.plain())
    yield Sample(data.plain(0), data.plain(1), 1)
    yield Sample(data.plain(3), data.plain(3), data.of([[0], [1]]))
    if data.kind == "f" and data.name != "bfloat16":
        largest = np.finfo(data.dtype).max
        yield Sample(data.of([-largest, INF, NAN]), data.of([largest, 1, 1]), 0.75).kinked()


def from_scipy(function):
    """SciPy has no half precision, so the dtype is not taken from its answer."""
    return lambda *operands: like_numpy(function, floating_dtype)(*floated(*operands))


def _lerp(start, end, weight):
    return start * (1 - weight) + end * weight


def _sigmoid(x):
    return 1 / (1 + mpmath.exp(-x)) if abs(x) < 1e4 else mpmath.nan


REAL_ONLY = {"dtypes": ORDERED, "bad": [COMPLEX_REFUSED]}
ALONG_AXES = {"dtypes": ORDERED, "bad": [COMPLEX_REFUSED, *AXES_REFUSED]}

RECORDS = [
    Record(
        "logsumexp",
        logsumexp_samples,
        logsumexp_reference,
        [*AXES_REFUSED, Bad(ValueError, "broadcast", Sample(PAIR, b=TRIPLE))],
        ulps=16,
        cancels=True,
    ),
    Record("softmax", softmax_samples, normalizing(_softmax), ulps=16, **ALONG_AXES),
    Record(
        "log_softmax",
        softmax_samples,
        normalizing(_log_softmax),
        ulps=2,
        cancels=True,
        **ALONG_AXES,
    ),
    ufunc(
        "sigmoid", sigmoid_samples, precisely(_sigmoid, scipy.special.expit), ulps=3, **REAL_ONLY
    ),
    ufunc("logit", logit_samples, from_scipy(scipy.special.logit), ulps=4, **REAL_ONLY),
    ufunc("xlogy", xlogy_samples, from_scipy(scipy.special.xlogy), ulps=4, bad=PAIR_REFUSED),
    ufunc(
        "lerp",
        lerp_samples,
        precisely(_lerp, _lerp),
        ulps=4,
        cancels=True,
        bad=[Bad(ValueError, "weight", Sample(PAIR, PAIR, TRIPLE))],
    ),
]
