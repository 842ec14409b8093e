"""Code shared by medians, quantiles and percentiles, in their NaN, weighted and segment forms."""

from ..._primitives.blending import interpolated
from .levels import arrays_and_levels
from .methods import as_method, bracket
from .reductions import median_of, quantiles_of

__all__ = ["arrays_and_levels", "as_method", "bracket", "interpolated", "median_of", "quantiles_of"]
