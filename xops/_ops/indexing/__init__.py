"""Ops that find, make or convert indices, or choose elements by them."""

from .branches import apply_where
from .choosing import choose, select
from .coordinates import ravel_multi_index, unravel_index
from .finding import argwhere, compress, extract, flatnonzero
from .grids import cartesian_prod, diag_indices, diag_indices_from, indices, ix_, one_hot
from .triangles import tril_indices, tril_indices_from, triu_indices, triu_indices_from

__all__ = [
    "apply_where",
    "argwhere",
    "cartesian_prod",
    "choose",
    "compress",
    "diag_indices",
    "diag_indices_from",
    "extract",
    "flatnonzero",
    "indices",
    "ix_",
    "one_hot",
    "ravel_multi_index",
    "select",
    "tril_indices",
    "tril_indices_from",
    "triu_indices",
    "triu_indices_from",
    "unravel_index",
]
