"""The primitives: what the standard cannot express, or not at speed.

Each is written here in its portable form, which is accurate, chooses by shape alone and takes at
worst O(n log n). Its rules stand beside it, and backends register kernels on it. Primitives trust
their arguments: axes are non-negative, and arrays share a device.
"""

from .algebra import gcd, least_squares, polynomial
from .arithmetic import cbrt, divmod, exp2, extreme_number, fmod, i0, lerp, logaddexp2
from .bands import banded_solution
from .bits import bitwise_count, packbits, unpackbits
from .closeness import isclose
from .compaction import compact
from .differences import neighbour_differences
from .exponentials import log_softmax, logsumexp, sigmoid, softmax
from .filtering import convolution
from .floats import frexp, ldexp, nan_to_num, round_decimals, spacing
from .formulas import long_formula
from .gamma_draws import standard_gamma
from .groups import grouping, runs
from .images import correlation, lagged_products, local_median
from .interpolation import interpolate
from .loops import traced_loop
from .mapping import by_branch, map_elements, map_rows, reduce_pieces
from .matrices import exponential, lu, solve_triangular
from .members import membership
from .moments import euclidean_length, nan_total, variance
from .pairwise import distances
from .philox import draws, draws_between
from .powers import geometric_series
from .products import matrix_product, tensor_product, vector_product
from .ranking import longest_run, ranks
from .recurrences import ewm_mean, lfilter, linear_recurrence
from .rolling import fill_forward, rolling_quantile, rolling_reduce, rolling_source
from .running import running_extreme, running_logaddexp
from .scattering import mean_by_index, reduce_by_index, scatter, scatter_over
from .selection import first_match, nan_extreme, nan_position, order_statistics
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
    "banded_solution",
    "bitwise_count",
    "block_diagonal",
    "by_branch",
    "cbrt",
    "compact",
    "convolution",
    "correlation",
    "diagonal_view",
    "distances",
    "divmod",
    "draws",
    "draws_between",
    "euclidean_length",
    "ewm_mean",
    "exp2",
    "exponential",
    "extreme_number",
    "fill_forward",
    "first_match",
    "fmod",
    "frexp",
    "gcd",
    "geometric_series",
    "grouping",
    "i0",
    "interpolate",
    "isclose",
    "lagged_products",
    "ldexp",
    "least_squares",
    "lerp",
    "lexical_order",
    "lfilter",
    "linear_recurrence",
    "local_median",
    "log_softmax",
    "logaddexp2",
    "logsumexp",
    "long_formula",
    "longest_run",
    "lu",
    "map_elements",
    "map_rows",
    "matrix_product",
    "mean_by_index",
    "membership",
    "nan_extreme",
    "nan_position",
    "nan_to_num",
    "nan_total",
    "neighbour_differences",
    "order_statistics",
    "packbits",
    "partition",
    "polynomial",
    "ranks",
    "real_transform",
    "reduce_by_index",
    "reduce_pieces",
    "rolling_quantile",
    "rolling_reduce",
    "rolling_source",
    "round_decimals",
    "running_extreme",
    "running_logaddexp",
    "runs",
    "scatter",
    "scatter_over",
    "search_rows",
    "searchsorted",
    "sigmoid",
    "softmax",
    "solve_triangular",
    "sort",
    "spacing",
    "standard_gamma",
    "sum_of_squares",
    "sums_of_products",
    "surround",
    "tally",
    "tensor_product",
    "top_indices",
    "traced_loop",
    "triangle_indices",
    "unpackbits",
    "variance",
    "vector_product",
    "window_view",
]
