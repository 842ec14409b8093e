"""partition, argpartition and lexsort, against Python's sort."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample
from ._ordering import indices_along, stable_order

MATRIX = np.arange(6).reshape(2, 3)


def partition_samples(data):
    yield Sample(data.extreme(15), 6)
    yield Sample(data.ties(3, 9), (-1, 2, 2))
    yield Sample(data.extreme(7, 2, 3), [5, 0], axis=0)
    yield Sample(data.plain(3, 4), 7, None)
    yield Sample(data.plain(9), range(8))
    yield Sample(data.plain(9), np.array([3, 1]))
    yield Sample(data.plain(), 0, axis=None)
    yield Sample(data.plain(2, 0), 0)
    yield Sample(data.plain(0, 3), 1)
    yield Sample(data.extreme(1100), [900, 17, 500])
    yield Sample(data.wide(400, 3), 200, 0)


def argpartition_reference(a, kth, axis=-1):
    a, axis = (a.reshape(-1), 0) if axis is None else (a, axis)
    return indices_along(a, axis, a.shape[axis], stable_order)


def partition_reference(a, kth, axis=-1):
    return taken(argpartition_reference(a, kth, axis), a, axis)


def taken(order, a, axis):
    return np.take_along_axis(a, order, axis)


def sorted_between_ranks(result, a, kth, axis=-1):
    """Sorting the stretches between the ranks sorts the whole, if and only if it is partitioned."""
    axis = axis or 0
    ranks = np.ravel(kth) % max(result.shape[axis], 1)
    stretches = np.split(result, np.unique([ranks, ranks + 1]), axis)
    return np.concatenate([np.sort(stretch, axis) for stretch in stretches], axis)


def as_partition(order, a, kth, axis=-1):
    places = np.indices(order.shape)[axis or 0]
    assert (np.sort(order, axis or 0) == places).all(), "not a permutation"
    return sorted_between_ranks(taken(order, a, axis), a, kth, axis)


def lexsort_samples(data):
    yield Sample((data.extreme(20), data.ties(20)))
    yield Sample([data.indices(9, 20), data.extreme(20), data.mask(20)])
    yield Sample(data.ties(3, 12, levels=2))
    yield Sample(data.ties(2, 6, 3), axis=0)
    yield Sample((data.plain(2, 5),), -1)
    yield Sample(data.plain(2, 0))
    yield Sample(data.plain(3))
    yield Sample((data.wide(2100), data.pick(data.extreme(9), 2100)))


def lexsort_reference(keys, axis=-1):
    shape = np.shape(keys[0])
    if not shape:
        return np.int64(0)
    records = np.empty(shape, object)
    for index in np.ndindex(shape):
        records[index] = [np.asarray(key)[index].item() for key in keys[::-1]]
    return indices_along(records, axis, shape[axis], stable_order)


BAD_PARTITION = [
    Bad(ValueError, "kth is 3", Sample(MATRIX, 3)),
    Bad(ValueError, "kth is -3", Sample(MATRIX, [0, -3], 0)),
    Bad(TypeError, "kth must be an integer", Sample(MATRIX, 1.0)),
    Bad(AxisError, "axis 2", Sample(MATRIX, 0, 2)),
]


RECORDS = [
    Record(
        "partition",
        partition_samples,
        partition_reference,
        canonical=sorted_between_ranks,
        bad=BAD_PARTITION,
    ),
    Record(
        "argpartition",
        partition_samples,
        argpartition_reference,
        canonical=as_partition,
        differentiable=False,
        bad=BAD_PARTITION,
    ),
    Record(
        "lexsort",
        lexsort_samples,
        lexsort_reference,
        differentiable=False,
        bad=[
            Bad(ValueError, "(2, 3) and (3,)", Sample((MATRIX, MATRIX[0]))),
            Bad(ValueError, "at least one array", Sample(())),
            Bad(TypeError, "keys must be a sequence", Sample(3)),
            Bad(AxisError, "axis 1", Sample(MATRIX, 1)),
        ],
    ),
]
