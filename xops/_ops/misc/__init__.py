"""Ops from PyTorch, SciPy and array-api-extra that belong to no larger family."""

from .axes import atleast_nd, unflatten
from .branches import apply_where
from .distances import cdist
from .tables import block_diag, cartesian_prod, one_hot

__all__ = [
    "apply_where",
    "atleast_nd",
    "block_diag",
    "cartesian_prod",
    "cdist",
    "one_hot",
    "unflatten",
]
