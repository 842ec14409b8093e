"""Ops that give an array with some of its elements changed."""

from .diagonals import diag_embed, diagonal_scatter, fill_diagonal
from .indexed import at
from .scattering import put_along_axis, scatter

__all__ = ["at", "diag_embed", "diagonal_scatter", "fill_diagonal", "put_along_axis", "scatter"]
