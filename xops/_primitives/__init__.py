"""The primitives: what the standard cannot express, or not at speed.

Each is written here in its portable form, which is accurate, chooses by shape alone and takes at
worst O(n log n). A backend may override it with a kernel. Primitives trust their arguments: axes
are non-negative, and arrays share a device.
"""

from .algebra import gcd, least_squares, polynomial
from .compaction import compact
from .differences import neighbour_differences
from .filtering import convolution
from .formulas import long_formula
from .groups import grouping, runs
from .images import correlation, local_median
from .interpolation import interpolate
from .loops import traced_loop
from .mapping import by_branch, map_elements, map_rows, reduce_pieces
from .matrices import exponential, lu, solve_triangular
from .members import membership
from .pairwise import distances
from .philox import draws, draws_between
from .powers import geometric_series
from .products import matrix_product, tensor_product, vector_product
from .ranking import longest_run, ranks
from .recurrences import ewm_mean, lfilter, linear_recurrence
from .rolling import fill_forward, rolling_quantile, rolling_reduce
from .scans import running_extreme, running_logaddexp
from .scattering import reduce_by_index, scatter, scatter_over
from .selection import first_match, nan_extreme, order_statistics
from .sorting import (
    argpartition,
    argsort,
    lexical_order,
    partition,
    search_rows,
    searchsorted,
    sort,
    top_indices,
)
from .squares import sum_of_squares, sums_of_products
from .tallies import tally
from .transforms import real_transform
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
    "correlation",
    "diagonal_view",
    "distances",
    "draws",
    "draws_between",
    "ewm_mean",
    "exponential",
    "fill_forward",
    "first_match",
    "gcd",
    "geometric_series",
    "grouping",
    "interpolate",
    "least_squares",
    "lexical_order",
    "lfilter",
    "linear_recurrence",
    "local_median",
    "long_formula",
    "longest_run",
    "lu",
    "map_elements",
    "map_rows",
    "matrix_product",
    "membership",
    "nan_extreme",
    "neighbour_differences",
    "order_statistics",
    "partition",
    "polynomial",
    "ranks",
    "real_transform",
    "reduce_by_index",
    "reduce_pieces",
    "rolling_quantile",
    "rolling_reduce",
    "running_extreme",
    "running_logaddexp",
    "runs",
    "scatter",
    "scatter_over",
    "search_rows",
    "searchsorted",
    "solve_triangular",
    "sort",
    "sum_of_squares",
    "sums_of_products",
    "surround",
    "tally",
    "tensor_product",
    "top_indices",
    "traced_loop",
    "triangle_indices",
    "vector_product",
    "window_view",
]
