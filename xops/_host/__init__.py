"""Kernels for arrays in the CPU's memory, which NumPy and PyTorch share.

Each has the name of a primitive, and returns None to decline. Those listed here take NumPy arrays
and no backend. Those of `mapping`, `squares` and `writing` work on the arrays of either library.
Those that need the compiled core decline without it, or make one call of NumPy's.
"""

from .by_scipy import lu, real_transform, solve_triangular
from .compaction import compact
from .extremes import first_match, nan_extreme, running_extreme
from .filtering import convolution
from .groups import grouping, runs
from .images import correlation, local_median
from .interpolation import interpolate
from .members import membership
from .pairwise import distances
from .partitioning import argpartition, partition
from .polynomials import polynomial
from .powers import geometric_series
from .randomness import draws, draws_between
from .ranking import longest_run, ranks
from .scattering import scatter, scatter_over
from .searching import searchsorted
from .selection import order_statistics
from .series import (
    ewm_mean,
    fill_forward,
    lfilter,
    linear_recurrence,
    rolling_quantile,
    rolling_reduce,
)
from .several_keys import lexical_order
from .sorting import argsort, sort
from .tallies import tally
from .top import top_indices

__all__ = [
    "argpartition",
    "argsort",
    "compact",
    "convolution",
    "correlation",
    "distances",
    "draws",
    "draws_between",
    "ewm_mean",
    "fill_forward",
    "first_match",
    "geometric_series",
    "grouping",
    "interpolate",
    "lexical_order",
    "lfilter",
    "linear_recurrence",
    "local_median",
    "longest_run",
    "lu",
    "membership",
    "nan_extreme",
    "order_statistics",
    "partition",
    "polynomial",
    "ranks",
    "real_transform",
    "rolling_quantile",
    "rolling_reduce",
    "running_extreme",
    "runs",
    "scatter",
    "scatter_over",
    "searchsorted",
    "solve_triangular",
    "sort",
    "tally",
    "top_indices",
]
