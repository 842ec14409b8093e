"""Differences, derivatives, integrals and interpolation of sampled data."""

from .derivatives import ediff1d, gradient
from .differences import diff
from .integrals import trapezoid, unwrap
from .interpolation import interp

__all__ = ["diff", "ediff1d", "gradient", "interp", "trapezoid", "unwrap"]
