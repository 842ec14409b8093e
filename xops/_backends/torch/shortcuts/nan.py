import torch

from ...._types import Array
from ...numpy.shortcuts import nan as on_numpy
from ..crossing import as_numpy, as_tensor
from ._native import SINGLE_AND_DOUBLE

__all__ = ["nan_extreme", "nan_position", "nansum"]


def nan_extreme(x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Array:
    views = as_numpy(x, speedup=8) if _suits(x, axes) else None
    if views is None:
        return None
    return as_tensor(on_numpy.nan_extreme(views[0], axes, keepdims, largest))


def nan_position(x: Array, axis: int | None, keepdims: bool, largest: bool) -> Array:
    views = as_numpy(x, speedup=8) if x.dtype in SINGLE_AND_DOUBLE else None
    found = None if views is None else on_numpy.nan_position(views[0], axis, keepdims, largest)
    return None if found is None else as_tensor(found)


def nansum(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    """Across several axes, PyTorch adds in order."""
    return torch.nansum(x, axes, keepdims) if len(axes) == 1 and _suits(x, axes) else None


def _suits(x: Array, axes: tuple[int, ...]) -> bool:
    return bool(axes) and x.dtype in SINGLE_AND_DOUBLE  # to PyTorch, () is every axis
