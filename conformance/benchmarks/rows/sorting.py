"""sort, argsort, partition, argpartition and lexsort."""

from functools import partial

import numpy as np

from ..data import duplicates, ints_below, mostly_zeros, normal, of_size
from ..row import Row
from ._hard_data import HARD, SHAPED

# The standard's sorts are stable, so the native ones are too.
sort = partial(
    Row,
    "sort",
    numpy=lambda np, x: np.sort(x, stable=True),
    jax="sort",
    torch=lambda torch, x: torch.sort(x, stable=True).values,
)
argsort = partial(
    Row,
    "argsort",
    numpy=lambda np, x: np.argsort(x, stable=True),
    jax="argsort",
    torch=lambda torch, x: torch.argsort(x, stable=True),
)


def hold_the_same(ours, native):
    return np.array_equal(np.sort(ours), np.sort(native))


partition = partial(Row, "partition", torch=None, agree=hold_the_same)
argpartition = partial(Row, "argpartition", torch=None, agree=hold_the_same)
lexsort = partial(Row, "lexsort", torch=None)

MIDDLE = of_size(lambda n: n // 2)
QUARTILES = of_size(lambda n: [n // 4, n // 2, 3 * n // 4])

ROWS = [
    sort("float64", normal()),
    *(sort(label, data) for label, data in (HARD | SHAPED).items()),
    sort("int16", ints_below(30_000).astype("int16")),
    sort("uint8", ints_below(256).astype("uint8")),
    sort("reversed", normal().sorted().map(np.flip).map(np.copy)),
    sort("sorted rows of 150", normal().rows_of(150).sorted()),
    argsort("float64", normal()),
    *(argsort(label, data) for label, data in (HARD | SHAPED).items()),
    argsort("ints below 80k", ints_below(80_000)),
    argsort("int16", ints_below(30_000).astype("int16")),
    argsort("sorted rows of 150", normal().rows_of(150).sorted()),
    partition("middle", normal(), MIDDLE),
    partition("quartiles", normal(), QUARTILES, jax=None),
    partition("quartiles, mostly zeros", mostly_zeros(), QUARTILES, jax=None),
    partition("rows of 150", normal().rows_of(150), 75),
    argpartition("middle", normal(), MIDDLE),
    argpartition("quartiles", normal(), QUARTILES, jax=None),
    lexsort("two float64 keys", (normal(0.5), duplicates(0.5))),
    lexsort("no ties", (normal(0.5), normal(0.5))),
    lexsort("three keys below 100", (ints_below(100, 0.3),) * 3),
    lexsort("sorted keys", (normal(0.5).sorted(), duplicates(0.5).sorted())),
]
