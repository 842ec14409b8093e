"""NumPy's and SciPy's names under `linalg`, beside the standard's extension."""

from .banded import solve_banded
from .chains import multi_dot
from .exponential import expm
from .least_squares import lstsq
from .norms import cond, norm
from .triangular import cho_solve, lu, solve_triangular

__all__ = [
    "cho_solve",
    "cond",
    "expm",
    "lstsq",
    "lu",
    "multi_dot",
    "norm",
    "solve_banded",
    "solve_triangular",
]
