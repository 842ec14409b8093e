"""Inputs that trouble one way or another of sorting and selecting, by their labels."""

from ..data import constant, duplicates, heavy_tailed, normal, wide_ints

HARD = {
    "float32": normal().float32(),
    "wide int64": wide_ints(),
    "sorted": normal().sorted(),
    "constant": constant(),
    "heavy-tailed": heavy_tailed(),
    "100 distinct": duplicates(),
}

SHAPED = {
    "rows of 8": normal().rows_of(8),
    "rows of 150": normal().rows_of(150),
    "4 rows": normal().in_rows(4),
}
