"""NumPy's names under `linalg`, beside the standard's extension."""

from .chains import multi_dot
from .least_squares import lstsq
from .norms import cond, norm

__all__ = ["cond", "lstsq", "multi_dot", "norm"]
