"""unique, unique_consecutive and nunique, against runs found one element at a time."""

import math

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, typed
from ._ordering import runs_of, sized, stable_order, vector

MATRIX = np.arange(6).reshape(2, 3)


def grouping_samples(data, everything):
    yield Sample(data.extreme(4, 6)).eager()
    yield Sample(data.extreme(4, 6), **everything).eager()
    yield Sample(data.ties(12), return_counts=True).eager()
    yield Sample(data.plain(), **everything).eager()
    yield Sample(data.plain(2, 0), **everything).eager()
    yield Sample(data.extreme(15), axis=0, return_inverse=True).eager()
    yield Sample(data.pick(data.extreme(3), 2, 20), axis=-1, **everything).eager().kinked()
    yield Sample(data.ties(2, 9, 2, levels=2), axis=1, return_counts=True).eager()
    yield Sample(data.extreme(3, 19)[[0, 2, 2, 1, 0]], axis=0, **everything).eager().kinked()
    yield Sample(data.plain(3, 0), axis=0, **everything).eager()
    yield Sample(data.plain(3, 0), axis=1, **everything).eager()
    yield Sample(data.extreme(3, 4), size=14, **everything)
    yield Sample(data.ties(12), size=2, **everything)
    yield Sample(data.ties(6), size=8, fill_value=1)
    yield Sample(data.ties(6), size=8, fill_value=data.plain(), return_counts=True)
    yield Sample(data.ties(2, 7, levels=2), axis=1, size=8, fill_value=[0, 1], **everything)
    yield Sample(data.plain(0), size=2, **everything)
    yield Sample(data.plain(3), size=0, **everything)
    # Long enough for the kernels: a narrow range, a wide one, and short and long rows.
    yield Sample(data.plain(1100, low=-100, high=100), **everything).eager()
    yield Sample(data.pick(data.wide(300), 1100)).eager()
    yield Sample(data.ties(400, 3), axis=0, **everything).eager()
    yield Sample(data.extreme(20, 13)[data.indices(20, 90)], axis=0, **everything).eager()


def unique_samples(data):
    everything = {"return_index": True, "return_inverse": True, "return_counts": True}
    yield from grouping_samples(data, everything)
    yield Sample(data.extreme(12), True, False, True, equal_nan=False, sorted=False).eager()
    yield Sample(data.extreme(2100), **everything).eager()


def consecutive_samples(data):
    return grouping_samples(data, {"return_inverse": True, "return_counts": True})


def grouped(x, order, wanted, axis, equal_nan, size, fill_value):
    slices = x.reshape(-1) if axis is None else np.moveaxis(x, axis, 0)
    items = slices.tolist()
    runs = runs_of(items, order(items), equal_nan)
    group_of = {index: number for number, run in enumerate(runs) for index in run}

    shape = slices.shape[1:]
    fill = None if fill_value is None else np.broadcast_to(fill_value, shape)
    values = sized([slices[run[0]] for run in runs], size, fill, np.zeros(shape))
    values = np.array([np.asarray(v, x.dtype) for v in values], x.dtype).reshape(
        len(values), *shape
    )
    inverse = [group_of[index] for index in range(len(items))]
    extras = [
        vector(sized([run[0] for run in runs], size), "int64"),
        typed(inverse, "int64", x.shape if axis is None else (len(items),)),
        vector(sized([len(run) for run in runs], size, 0), "int64"),
    ]
    values = np.moveaxis(values, 0, axis or 0)
    extras = [part for part, is_wanted in zip(extras, wanted, strict=True) if is_wanted]
    return (values, *extras) if extras else values


def unique_reference(
    ar,
    return_index=False,
    return_inverse=False,
    return_counts=False,
    axis=None,
    equal_nan=True,
    sorted=True,
    size=None,
    fill_value=None,
):
    wanted = return_index, return_inverse, return_counts
    return grouped(ar, stable_order, wanted, axis, equal_nan, size, fill_value)


def consecutive_reference(
    x, return_inverse=False, return_counts=False, axis=None, size=None, fill_value=None
):
    wanted = False, return_inverse, return_counts
    return grouped(x, lambda items: range(len(items)), wanted, axis, False, size, fill_value)


def nunique_samples(data):
    for shape in [(), (0, 2), (4, 6), (1100,)]:
        yield Sample(data.extreme(*shape))
    yield Sample(data.ties(9))


def nunique_reference(x):
    values = x.reshape(-1).tolist()
    return np.int64(len({v for v in values if v == v}) + sum(v != v for v in values))


BAD_GROUPING = [
    Bad(AxisError, "axis 2", Sample(MATRIX, axis=2)),
    Bad(TypeError, "return_counts", Sample(MATRIX, return_counts="yes")),
    Bad(ValueError, "size must not be negative", Sample(MATRIX, size=-1)),
    Bad(MemoryError, "size", Sample(MATRIX, size=10**15)),
    Bad(ValueError, "fill_value must fit int64", Sample(MATRIX, size=9, fill_value=math.nan)),
    Bad(ValueError, "fill_value must fit", Sample(MATRIX, size=9, fill_value=np.array(0.5))),
    Bad(ValueError, "to shape (3,)", Sample(MATRIX, axis=0, size=3, fill_value=[1, 2])),
]

RECORDS = [
    Record("unique", unique_samples, unique_reference, bad=BAD_GROUPING),
    Record("unique_consecutive", consecutive_samples, consecutive_reference, bad=BAD_GROUPING),
    Record(
        "nunique",
        nunique_samples,
        nunique_reference,
        differentiable=False,
        bad=[Bad(TypeError, "x must be numeric", Sample(["a"]))],
    ),
]
