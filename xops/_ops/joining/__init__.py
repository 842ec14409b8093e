"""Ops that put arrays together, take them apart, and add or remove slices."""

from .blocks import block, block_diag
from .editing import delete, insert
from .splitting import array_split, dsplit, hsplit, split, vsplit
from .stacking import append, column_stack, dstack, hstack, vstack

__all__ = [
    "append",
    "array_split",
    "block",
    "block_diag",
    "column_stack",
    "delete",
    "dsplit",
    "dstack",
    "hsplit",
    "hstack",
    "insert",
    "split",
    "vsplit",
    "vstack",
]
