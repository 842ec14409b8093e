"""intersect1d, union1d, setdiff1d and setxor1d, which PyTorch lacks."""

import numpy as np

from ..data import constant, drawn_from, duplicates, ints_below, normal, wide_ints
from ..row import Row


def row(op, *args, **options):
    # `jnp.setdiff1d` compares every pair, and runs out of memory.
    return Row(op, *args, torch=None, jax=None if op == "setdiff1d" else op, **options)


PAIRS = {
    "float64": (normal(0.5), drawn_from(0, 0.5)),
    "sorted": (normal(0.5).sorted(), drawn_from(0, 0.5).sorted()),
    "constant": (constant(0.5), constant(0.5)),
    "100 distinct": (duplicates(0.5), drawn_from(0, 0.5)),
    "ints below 80k": (ints_below(80_000, 0.5), ints_below(80_000, 0.5)),
}
SETS = (normal(0.5), drawn_from(0, 0.5).map(np.unique))

ROWS = [
    row("intersect1d", "n/3 wide ints", wide_ints(1 / 3), wide_ints(1 / 3)),
    row("intersect1d", "n/3 wide ints, overlapping", wide_ints(1 / 3), drawn_from(0, 1 / 3)),
    row("intersect1d", "float64, indices", *PAIRS["float64"], return_indices=True),
    *(
        row(op, label, *pair)
        for op in ("intersect1d", "union1d", "setdiff1d", "setxor1d")
        for label, pair in PAIRS.items()
    ),
    *(
        row(op, "float64, assume_unique", *SETS, assume_unique=True)
        for op in ("intersect1d", "setdiff1d", "setxor1d")
    ),
]
