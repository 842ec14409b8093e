"""Ops that inspect or change the shape of one array."""

from .dimensions import atleast_1d, atleast_2d, atleast_3d, atleast_nd, ndim, shape, size, unflatten
from .lengths import resize, trim_zeros
from .lines import apply_along_axis
from .padding import pad
from .views import (
    diagonal,
    flip,
    fliplr,
    flipud,
    ravel,
    rollaxis,
    rot90,
    sliding_window_view,
    swapaxes,
    transpose,
)

__all__ = [
    "apply_along_axis",
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "atleast_nd",
    "diagonal",
    "flip",
    "fliplr",
    "flipud",
    "ndim",
    "pad",
    "ravel",
    "resize",
    "rollaxis",
    "rot90",
    "shape",
    "size",
    "sliding_window_view",
    "swapaxes",
    "transpose",
    "trim_zeros",
    "unflatten",
]
