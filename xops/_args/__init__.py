"""Checking and converting users' arguments, with errors that name the op and the argument."""

from .arrays import as_array, as_arrays, as_real, each_named, promoted, required
from .axes import as_axes, as_axis, distinct_axes
from .dtypes import as_dtype, check_kind
from .placement import Place, locate
from .scalars import as_choice, as_count, as_flag, as_integer
from .shapes import as_shape, broadcast_shape, check_allocatable, check_ndim

__all__ = [
    "Place",
    "as_array",
    "as_arrays",
    "as_axes",
    "as_axis",
    "as_choice",
    "as_count",
    "as_dtype",
    "as_flag",
    "as_integer",
    "as_real",
    "as_shape",
    "broadcast_shape",
    "check_allocatable",
    "check_kind",
    "check_ndim",
    "distinct_axes",
    "each_named",
    "locate",
    "promoted",
    "required",
]
