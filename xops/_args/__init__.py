"""Checking and converting users' arguments, with errors that name the op and the argument."""

from .arrays import as_array, as_arrays, as_real, each_named, promoted, required
from .axes import as_axes, as_axis, distinct_axes
from .dtypes import as_dtype, check_kind
from .placement import Place, locate
from .scalars import as_choice, as_count, as_flag, as_integer
from .shapes import (
    as_shape,
    broadcast_shape,
    broadcastable,
    check_allocatable,
    check_countable,
    check_holdable,
    check_known_sizes,
    check_ndim,
    equally_long,
    require_length,
)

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
    "broadcastable",
    "check_allocatable",
    "check_countable",
    "check_holdable",
    "check_kind",
    "check_known_sizes",
    "check_ndim",
    "distinct_axes",
    "each_named",
    "equally_long",
    "locate",
    "promoted",
    "require_length",
    "required",
]
