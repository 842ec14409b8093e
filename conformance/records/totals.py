"""The standard's totals, moments and norms, for which xops promises more than the standard does."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import DEFAULT_FLOAT, INEXACT, NUMERIC, Bad, Record, Sample, like_numpy, typed
from ._calls import MATRIX, VECTOR
from .linalg import MATRIX_ORDERS, in_double, well_conditioned
from .nan import spread_reference

BAD_AXIS = [Bad(AxisError, "2", Sample(MATRIX, axis=2))]


def reduction_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.plain(5, 2), 0)
    yield Sample(data.plain(3, 4), -1, keepdims=True)
    yield Sample(data.plain(4, 2, 3), (0, 2))
    yield Sample(data.plain(3, 2), ())
    yield Sample(data.plain(4, 3), 0, where=np.arange(12).reshape(4, 3) % 5 > 0)
    yield Sample(data.plain(0, 3), 1)


def spread_samples(data):
    yield from reduction_samples(data)
    yield Sample(data.plain(5, 3), 0, correction=1)
    yield Sample(data.plain(2, 3), 1, ddof=3).kinked()


def mean_dtype(x, *args, **options):
    return x.dtype if x.dtype.kind in "fc" else DEFAULT_FLOAT


def standard_spread(root):
    def reference(x, axis=None, **options):
        values, dtype = spread_reference(root)(x, axis, **options)
        return typed(values, dtype if x.dtype.kind in "fc" else DEFAULT_FLOAT)

    return reference


def scan_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.plain(5, 2), 0)
    yield Sample(data.plain(3, 4), -1, include_initial=True)
    yield Sample(data.plain(0, 2), 0, include_initial=True)


def vecdot_samples(data):
    yield Sample(data.plain(5), data.plain(5))
    yield Sample(data.plain(2, 5), data.plain(5))
    yield Sample(data.plain(5, 2), data.plain(5, 2), -2)


def matmul_samples(data):
    yield Sample(data.plain(5), data.plain(5))


def tensordot_samples(data):
    yield Sample(data.plain(5, 2), data.plain(2, 5), ((0, 1), (1, 0)))


def vector_norm_samples(data):
    yield Sample(data.plain(7))
    yield Sample(data.plain(5, 2), axis=0)
    yield Sample(data.plain(4, 2, 3), axis=(0, 2), keepdims=True)
    for order in (0, 1, 3, 0.5, -1, np.inf, -np.inf):
        yield Sample(data.plain(2, 5), axis=-1, ord=order)


def matrix_norm_samples(data):
    yield Sample(data.plain(5, 2))
    for order in MATRIX_ORDERS:
        yield Sample(well_conditioned(data, 2, 3, 4), ord=order, keepdims=order == 1)


def norm_reference(norm):
    return lambda x, **options: typed(np.asarray(norm(in_double(x), **options)), x.real.dtype)


def total(name, samples, reference, bad=BAD_AXIS, dtypes=NUMERIC):
    return Record(name, samples, reference, bad, dtypes, ulps=8, cancels=True)


def norm(name, samples, bad):
    reference = norm_reference(getattr(np.linalg, name))
    return Record(f"linalg.{name}", samples, reference, bad, INEXACT, ulps=16)


UNEQUAL = [Bad(ValueError, "lengths", Sample(VECTOR, VECTOR[:2]))]
RECORDS = [
    total("sum", reduction_samples, like_numpy(np.sum)),
    total("mean", reduction_samples, like_numpy(np.mean, mean_dtype)),
    total("var", spread_samples, standard_spread(root=False)),
    total("std", spread_samples, standard_spread(root=True)),
    total(
        "cumulative_sum",
        scan_samples,
        like_numpy(lambda x, axis=None, **options: np.cumulative_sum(x, axis=axis, **options)),
    ),
    total(
        "vecdot",
        vecdot_samples,
        like_numpy(lambda a, b, axis=-1: np.vecdot(a, b, axis=axis)),
        UNEQUAL,
    ),
    total("matmul", matmul_samples, like_numpy(np.matmul), (), INEXACT),
    total("tensordot", tensordot_samples, like_numpy(np.tensordot), (), INEXACT),
    norm("vector_norm", vector_norm_samples, BAD_AXIS),
    norm("matrix_norm", matrix_norm_samples, [Bad(ValueError, "ord", Sample(MATRIX, ord=3))]),
]
