"""Kernels for arrays in the CPU's memory, which NumPy and PyTorch share.

Each kernel is named after its primitive, and returns None to decline a call. Those exported here
take NumPy arrays and no backend. Those in `mapping`, `squares` and `writing` take a backend and
work on the arrays of either library. If the core is not built, a kernel that needs it either
declines or falls back on one call of NumPy.
"""

from .bands import banded_solution
from .by_scipy import lu, real_transform, solve_triangular
from .compaction import compact
from .elementwise import (
    bitwise_count,
    isclose,
    nan_to_num,
    packbits,
    sigmoid,
    sigmoid_slope,
    unpackbits,
)
from .extremes import first_match, nan_extreme, running_extreme
from .filtering import convolution
from .formulas import draws, draws_between, long_formula, standard_gamma
from .groups import grouping, runs
from .images import correlation, lagged_products, local_median
from .interpolation import interpolate
from .lanes import (
    euclidean_length,
    log_softmax,
    logsumexp,
    nan_position,
    nan_total,
    softmax,
    variance,
)
from .members import membership
from .pairwise import distances
from .partitioning import argpartition, partition
from .polynomials import polynomial
from .powers import geometric_series
from .ranking import longest_run, ranks
from .scattering import mean_by_index, scatter, scatter_over
from .searching import searchsorted
from .selection import order_positions, order_statistics
from .series import (
    ewm_mean,
    fill_forward,
    lfilter,
    linear_recurrence,
    rolling_quantile,
    rolling_reduce,
    rolling_source,
)
from .several_keys import lexical_order
from .sorting import argsort, sort
from .tallies import tally
from .top import top_indices

__all__ = [
    "argpartition",
    "argsort",
    "banded_solution",
    "bitwise_count",
    "compact",
    "convolution",
    "correlation",
    "distances",
    "draws",
    "draws_between",
    "euclidean_length",
    "ewm_mean",
    "fill_forward",
    "first_match",
    "geometric_series",
    "grouping",
    "interpolate",
    "isclose",
    "lagged_products",
    "lexical_order",
    "lfilter",
    "linear_recurrence",
    "local_median",
    "log_softmax",
    "logsumexp",
    "long_formula",
    "longest_run",
    "lu",
    "mean_by_index",
    "membership",
    "nan_extreme",
    "nan_position",
    "nan_to_num",
    "nan_total",
    "order_positions",
    "order_statistics",
    "packbits",
    "partition",
    "polynomial",
    "ranks",
    "real_transform",
    "rolling_quantile",
    "rolling_reduce",
    "rolling_source",
    "running_extreme",
    "runs",
    "scatter",
    "scatter_over",
    "searchsorted",
    "sigmoid",
    "sigmoid_slope",
    "softmax",
    "solve_triangular",
    "sort",
    "standard_gamma",
    "tally",
    "top_indices",
    "unpackbits",
    "variance",
]
