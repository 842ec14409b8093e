"""Ops that put arrays together, take them apart, and add or remove slices."""

from functools import partial

import scipy.linalg
import scipy.spatial

from ..data import ints_below, mask, normal
from ..row import Row

numpy_only = partial(Row, torch=None)
view = partial(Row, view=True)
half, quarter = normal(0.5), normal(0.25).square()
cube = normal().map(lambda x: x[: x.size // 64 * 64].reshape(4, -1, 4))


def torch_block(torch, rows):
    return torch.cat([torch.cat(row, 1) for row in rows])


ROWS = [
    Row("append", "", half, half, torch=lambda torch, x, y: torch.cat([x, y])),
    Row("hstack", "", [half.rows_of(500)] * 2),
    Row("vstack", "", [half] * 2),
    Row("vstack", "100 rows", [normal(0.01)] * 100),
    Row("dstack", "", [quarter] * 4),
    Row("column_stack", "", [half] * 2),
    Row("block", "2 by 2", [[quarter] * 2] * 2, torch=torch_block),
    numpy_only("insert", "one index", normal(), 100, 0.5),
    numpy_only("insert", "n/100 indices", normal(), ints_below(size=0.01), normal(0.01)),
    numpy_only("insert", "columns", normal().square(), [1, 50, 7], 0.5, axis=1),
    numpy_only("delete", "one index", normal(), 100),
    numpy_only("delete", "n/100 indices", normal(), ints_below(size=0.01), jax=None),
    numpy_only("delete", "every third", normal(), slice(None, None, 3), jax=None),
    numpy_only("delete", "columns", normal().square(), [1, 50, 7], axis=1),
    Row("delete", "mask", normal(), mask(), torch=lambda _, x, mask: x[~mask], jax=None),
    view("split", "", cube, 4, torch="tensor_split"),
    view("array_split", "", normal(), 7, torch="tensor_split"),
    view("hsplit", "", cube, [1, 5]),
    view("vsplit", "", cube, 2),
    view("dsplit", "", cube, 2),
    Row(
        "block_diag",
        "4 blocks",
        *[normal(1 / 16).square()] * 4,
        numpy=lambda _, *xs: scipy.linalg.block_diag(*xs),
    ),
]
