"""Searching sorted rows."""

import numpy as np

from ..suite import ORDERED, Bad, Record, Sample

MATRIX = np.arange(6.0).reshape(2, 3)


def search_samples(data):
    yield Sample(np.sort(data.ties(7)), data.ties(2, 3))
    for side in ("left", "right"):
        rows = np.sort(data.extreme(2, 3, 6))
        yield Sample(rows, np.concat([rows[..., ::2], data.extreme(2, 3, 4)], -1), side)
    yield Sample(np.sort(data.plain(2, 1, 5)), np.array([[-300, 2], [1, 300], [0, 0]]))
    yield Sample(rows := data.plain(2, 4), [0.5, 3], sorter=np.argsort(rows))
    yield Sample(data.plain(2, 0), data.plain(2, 3))


def search_reference(x1, v, side="left", sorter=None):
    if x1.ndim == 1:
        return np.searchsorted(x1, v, side)
    stack = np.broadcast_shapes(x1.shape[:-1], np.shape(v)[:-1])
    x1 = x1 if sorter is None else np.take_along_axis(x1, sorter, -1)
    x1, v = [np.broadcast_to(x, (*stack, np.shape(x)[-1])) for x in (x1, v)]
    return np.reshape([x1[at].searchsorted(v[at], side) for at in np.ndindex(stack)], v.shape)


RECORDS = [
    Record(
        "searchsorted",
        search_samples,
        search_reference,
        [
            Bad(ValueError, "broadcast", Sample(MATRIX, np.ones((5, 1)))),
            Bad(ValueError, "v must have 1 or more", Sample(MATRIX, 1)),
        ],
        ORDERED,
        differentiable=False,
        checks_values=True,
    ),
]
