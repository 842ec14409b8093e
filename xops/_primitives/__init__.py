"""The primitives: what the standard cannot express, or not at speed.

Each is written here in its portable form, which is accurate, chooses by shape alone and takes at
worst O(n log n). A backend may override it with a kernel. Primitives trust their arguments: axes
are non-negative, and arrays share a device.
"""

from .algebra import gcd, least_squares, polynomial
from .compaction import compact
from .differences import neighbour_differences
from .filtering import convolution
from .images import correlation, local_median
from .matrices import exponential, lu, solve_triangular
from .philox import draws
from .recurrences import ewm_mean, lfilter, linear_recurrence
from .rolling import fill_forward, rolling_quantile, rolling_reduce
from .transforms import real_transform
from .formulas import long_formula
from .loops import traced_loop
from .groups import grouping, runs
from .interpolation import interpolate
from .mapping import by_branch, map_elements, map_rows, reduce_pieces
from .members import membership
from .pairwise import distances
from .powers import geometric_series
from .ranking import longest_run, ranks
from .scans import running_extreme, running_logaddexp
from .scattering import reduce_by_index, scatter, scatter_over
from .selection import first_match, nan_extreme, order_statistics
from .sorting import (
    argpartition,
    argsort,
    lexical_order,
    partition,
    searchsorted,
    sort,
    top_indices,
)
from .squares import sum_of_squares, sums_of_products
from .tallies import tally
from .views import diagonal_view, triangle_indices, window_view
from .writing import assign_masked, assign_slices, block_diagonal, surround

__all__ = [
    "argpartition",
    "argsort",
    "assign_masked",
    "assign_slices",
    "block_diagonal",
    "by_branch",
    "compact",
    "convolution",
    "diagonal_view",
    "distances",
    "first_match",
    "gcd",
    "geometric_series",
    "grouping",
    "interpolate",
    "least_squares",
    "lexical_order",
    "long_formula",
    "traced_loop",
    "correlation",
    "local_median",
    "exponential",
    "lu",
    "solve_triangular",
    "draws",
    "ewm_mean",
    "lfilter",
    "linear_recurrence",
    "fill_forward",
    "rolling_quantile",
    "rolling_reduce",
    "real_transform",
    "longest_run",
    "map_elements",
    "map_rows",
    "membership",
    "nan_extreme",
    "neighbour_differences",
    "order_statistics",
    "partition",
    "polynomial",
    "ranks",
    "reduce_by_index",
    "reduce_pieces",
    "running_extreme",
    "running_logaddexp",
    "runs",
    "scatter",
    "scatter_over",
    "searchsorted",
    "sort",
    "sum_of_squares",
    "sums_of_products",
    "surround",
    "tally",
    "top_indices",
    "triangle_indices",
    "window_view",
]
