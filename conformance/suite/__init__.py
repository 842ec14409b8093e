"""The checks that every op's record drives, and the vocabulary in which records are written."""

from .data import Data
from .dtypes import ALL, COMPLEX, FLOATS, INEXACT, INTEGERS, NUMERIC, ORDERED, REAL, SIGNED
from .record import Bad, Record, Sample
from .references import (
    DEFAULT_FLOAT,
    exact,
    floating_dtype,
    like_numpy,
    promoted_dtype,
    typed,
)

__all__ = [
    "ALL",
    "COMPLEX",
    "DEFAULT_FLOAT",
    "FLOATS",
    "INEXACT",
    "INTEGERS",
    "NUMERIC",
    "ORDERED",
    "REAL",
    "SIGNED",
    "Bad",
    "Data",
    "Record",
    "Sample",
    "exact",
    "floating_dtype",
    "like_numpy",
    "promoted_dtype",
    "typed",
]
