"""Sums and normalisations of exponentials."""

import numpy as np
import scipy.special
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, like_numpy
from ._ufuncs import COMPLEX_REFUSED, PAIR, TRIPLE, floated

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
]
