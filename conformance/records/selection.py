"""topk, kthvalue, mode and rankdata, against sorting and counting in Python."""

import math
from collections import Counter

import numpy as np
from numpy.exceptions import AxisError

from ..suite import ORDERED, Bad, Record, Sample, typed
from ._ordering import indices_along, runs_of, sort_key, stable_order

MATRIX = np.arange(6).reshape(2, 3)


def selected(x, axis, count, choose, keepdims=True):
    indices = indices_along(x, axis, count, choose)
    parts = np.take_along_axis(x, indices, axis), indices
    return parts if keepdims else tuple(part.squeeze(axis) for part in parts)


def topk_samples(data):
    for largest in (True, False):
        yield Sample(data.extreme(20), 9, largest=largest)
        yield Sample(data.ties(6, 2, 3), 4, 0, largest=largest)
        yield Sample(data.wide(30, 40), 3, largest=largest)
        yield Sample(data.extreme(2, 600), 15, largest=largest)
        yield Sample(data.with_nans(4100, share=0.002), 20, largest=largest)
    yield Sample(data.plain(2, 3), 3)
    yield Sample(data.plain(2, 3), 0)
    yield Sample(data.plain(0, 3), 2)
    yield Sample(data.plain(0), 0)


def topk_reference(x, k, axis=-1, largest=True):
    return selected(x, axis, k, lambda row: stable_order(row, largest)[:k])


def kthvalue_samples(data):
    for k in (1, 7, 12):
        yield Sample(data.extreme(3, 12), k)
    yield Sample(data.ties(2, 8, 3), 5, 1, keepdims=True)
    yield Sample(data.plain(1), 1)
    yield Sample(data.plain(3, 0), 2, axis=0)
    yield Sample(data.extreme(1100), 600)


def kthvalue_reference(x, k, axis=-1, keepdims=False):
    def choose(row):
        keys = sort_key(row)
        return [keys.index(sorted(keys)[k - 1])]

    return selected(x, axis, 1, choose, keepdims)


def mode_samples(data):
    yield Sample(data.extreme(4, 12))
    yield Sample(data.ties(2, 8, 3), 1, keepdims=True)
    yield Sample(data.with_nans(6, 3, share=0.7))
    yield Sample(data.plain(1))
    yield Sample(data.plain(3, 0), axis=0)
    yield Sample(data.extreme(1100))
    yield Sample(data.ties(20, 60), axis=0)


def mode_reference(x, axis=-1, keepdims=False):
    def choose(row):
        counts = Counter(value for value in row if value == value)
        return [row.index(min(counts, key=lambda v: (-counts[v], v))) if counts else 0]

    return selected(x, axis, 1, choose, keepdims)


def rankdata_samples(data):
    for method in ("average", "min", "max", "dense", "ordinal"):
        yield Sample(data.ties(3, 4), method)
        yield Sample(data.extreme(9, 2), method, axis=0, nan_policy="omit")
        yield Sample(data.plain(2, 0), method, axis=1)
    yield Sample(data.with_nans(5, 4), "min", axis=-1)
    yield Sample(data.ties(7), "dense", nan_policy="raise")
    yield Sample(data.plain())
    yield Sample(data.extreme(2, 1050), axis=1, nan_policy="omit")


def rankdata_reference(a, method="average", axis=None, nan_policy="propagate"):
    a, axis = (a.reshape(-1), 0) if axis is None else (a, axis)

    def doubled_ranks(row):
        ranks, below = [0] * len(row), 0
        for number, run in enumerate(runs_of(row, stable_order(row)), 1):
            least, greatest = below + 1, below + len(run)
            shared = {"min": least, "max": greatest, "dense": number}
            for ordinal, index in enumerate(run, least):
                rank = shared.get(method, ordinal)
                ranks[index] = least + greatest if method == "average" else 2 * rank
            below = greatest
        return ranks

    ranks = indices_along(a, axis, a.shape[axis], doubled_ranks) / 2
    missing = (a != a) if nan_policy == "omit" else (a != a).any(axis, keepdims=True)
    is_floating = method == "average" or (a.dtype.kind == "f" and nan_policy != "raise")
    return typed(np.where(missing, math.nan, ranks), "float64" if is_floating else "int64")


def bad_arrays(*args):
    return [
        Bad(TypeError, "got complex128", Sample(MATRIX + 1j, *args)),
        Bad(AxisError, "axis 2", Sample(MATRIX, *args, axis=2)),
        Bad(AxisError, "axis -1", Sample(np.array(1), *args, axis=-1)),
    ]


RECORDS = [
    Record(
        "topk",
        topk_samples,
        topk_reference,
        dtypes=ORDERED,
        bad=[
            *bad_arrays(1),
            Bad(ValueError, "k must be from 0 to the length of the axis, 3", Sample(MATRIX, 4)),
            Bad(ValueError, "got -1", Sample(MATRIX, -1)),
            Bad(TypeError, "k must be an integer", Sample(MATRIX, 1.0)),
        ],
    ),
    Record(
        "kthvalue",
        kthvalue_samples,
        kthvalue_reference,
        dtypes=ORDERED,
        bad=[
            *bad_arrays(1),
            Bad(ValueError, "k must be from 1", Sample(MATRIX, 0)),
            Bad(ValueError, "got 4", Sample(MATRIX, 4)),
        ],
    ),
    Record(
        "mode",
        mode_samples,
        mode_reference,
        dtypes=ORDERED,
        bad=[*bad_arrays(), Bad(ValueError, "must not be empty", Sample(MATRIX[:, :0]))],
    ),
    Record(
        "rankdata",
        rankdata_samples,
        rankdata_reference,
        dtypes=ORDERED,
        differentiable=False,
        bad=[
            *bad_arrays(),
            Bad(ValueError, "method must be one of", Sample(MATRIX, "first")),
            Bad(ValueError, "nan_policy must be", Sample(MATRIX, nan_policy="skip")),
            Bad(ValueError, "holds a NaN", Sample(np.array([1, math.nan]), nan_policy="raise")),
        ],
    ),
]
