"""Whole ops that NumPy answers faster than their bodies. Each returns None to decline."""

from ...base import shortcuts_in
from . import (
    assembly,
    calculus,
    core,
    distinct,
    elementwise,
    histograms,
    indexing,
    integers,
    linalg,
    logspace,
    nan,
    scans,
    selection,
    sorting,
    stable,
    statistics,
    updates,
)

SHORTCUTS = shortcuts_in(
    assembly,
    calculus,
    core,
    distinct,
    elementwise,
    histograms,
    indexing,
    integers,
    linalg,
    logspace,
    nan,
    scans,
    selection,
    sorting,
    stable,
    statistics,
    updates,
)
