"""unique, unique_consecutive, nunique and the standard's unique_all."""

from functools import partial

from ..data import duplicates, ints_below, normal
from ..row import Row
from ._hard_data import HARD

unique = partial(Row, "unique")
unique_rows = partial(unique, axis=0, torch=lambda torch, x: torch.unique(x, dim=0))
consecutive = partial(Row, "unique_consecutive", numpy=None)
nunique = partial(
    Row,
    "nunique",
    numpy=lambda np, x: np.asarray(np.unique(x).size),
    torch=lambda torch, x: torch.tensor(torch.unique(x).numel()),
)

ROWS = [
    unique("ints below 80k", ints_below(80_000)),
    unique("float64", normal()),
    *(unique(label, data) for label, data in HARD.items()),
    unique("ints below 80k, counts", ints_below(80_000), return_counts=True),
    unique("ints below 80k, inverse", ints_below(80_000), return_inverse=True),
    unique("float64, counts", normal(), return_counts=True),
    unique("float64, inverse", normal(), return_inverse=True),
    unique("100 distinct, inverse", duplicates(), return_inverse=True),
    unique("sorted, inverse", normal().sorted(), return_inverse=True),
    unique_rows("axis=0, n/15 x 2 ints below 300", ints_below(300, 2 / 15).rows_of(2)),
    unique_rows("axis=0, n/15 x 3 floats", duplicates(0.2).rows_of(3)),
    unique_rows("axis=0, rows of 1000 floats", normal().rows_of(1000)),
    Row("unique_all", "float64", normal(), torch=None, jax=None),
    consecutive("short runs", ints_below(3)),
    consecutive("long runs, counts", duplicates().sorted(), return_counts=True),
    nunique("float64", normal()),
    nunique("100 distinct", duplicates()),
    nunique("ints below 100", ints_below(100)),
]
