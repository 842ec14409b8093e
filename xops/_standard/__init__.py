"""The public functions of the Array API standard.

Each has one signature on every backend: the standard's, extended with NumPy's parameters. It
converts its arguments and passes them to the backend's repaired function.

`diff`, `flip` and `isin` are in `_ops` instead.
"""

# ruff: noqa: F403, F405, RUF022
from .binary import *
from .creation import *
from .dtypes import *
from .dtypes import __array_namespace_info__
from .manipulation import *
from .moments import *
from .products import *
from .ranges import *
from .reductions import *
from .rounding import *
from .searching import *
from .sets import *
from .unary import *

# fmt: off
__all__ = [
    # binary
    "add", "atan2", "bitwise_and", "bitwise_left_shift", "bitwise_or", "bitwise_right_shift",
    "bitwise_xor", "copysign", "divide", "equal", "floor_divide", "greater", "greater_equal",
    "hypot", "less", "less_equal", "logaddexp", "logical_and", "logical_or", "logical_xor",
    "maximum", "minimum", "multiply", "nextafter", "not_equal", "pow", "remainder", "subtract",
    # creation
    "asarray", "from_dlpack", "empty", "zeros", "ones", "full", "empty_like", "zeros_like",
    "ones_like", "full_like", "eye", "tril", "triu",
    # dtypes
    "astype", "can_cast", "result_type", "finfo", "iinfo", "isdtype", "__array_namespace_info__",
    # manipulation
    "broadcast_arrays", "broadcast_shapes", "broadcast_to", "concat", "stack", "unstack",
    "expand_dims", "squeeze", "moveaxis", "permute_dims", "reshape", "repeat", "roll", "tile",
    # moments
    "mean", "var", "std",
    # products
    "matmul", "matrix_transpose", "tensordot", "vecdot",
    # ranges
    "arange", "linspace", "meshgrid",
    # reductions
    "sum", "prod", "max", "min", "all", "any", "count_nonzero", "cumulative_sum", "cumulative_prod",
    # rounding
    "clip", "round",
    # searching
    "argmax", "argmin", "nonzero", "where", "sort", "argsort", "searchsorted", "take",
    "take_along_axis",
    # sets
    "unique_all", "unique_counts", "unique_inverse", "unique_values",
    # unary
    "abs", "acos", "acosh", "asin", "asinh", "atan", "atanh", "bitwise_invert", "ceil", "conj",
    "cos", "cosh", "exp", "expm1", "floor", "imag", "isfinite", "isinf", "isnan", "log", "log1p",
    "log2", "log10", "logical_not", "negative", "positive", "real", "reciprocal", "sign", "signbit",
    "sin", "sinh", "sqrt", "square", "tan", "tanh", "trunc",
]
# fmt: on
