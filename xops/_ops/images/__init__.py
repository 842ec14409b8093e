"""Filters and sampling of n-d arrays, as in `scipy.ndimage`."""

from .linear import convolve_nd, correlate_nd, gaussian_filter, uniform_filter
from .medians import median_filter
from .sampling import map_coordinates

__all__ = [
    "convolve_nd",
    "correlate_nd",
    "gaussian_filter",
    "map_coordinates",
    "median_filter",
    "uniform_filter",
]
