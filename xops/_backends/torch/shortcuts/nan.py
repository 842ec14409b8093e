import torch

from ...._types import Array
from ...numpy.shortcuts import nan as on_numpy
from ..crossing import as_numpy, as_tensor

__all__ = ["nan_extreme", "nanmean", "nansum"]


def nan_extreme(x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Array:
    views = as_numpy(x, speedup=8) if _suits(x, axes) else None
    if views is None:
        return None
    return as_tensor(on_numpy.nan_extreme(views[0], axes, keepdims, largest))


def nansum(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    return torch.nansum(x, axes, keepdims) if _suits(x, axes) else None


def nanmean(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    # Its gradient is NaN for a slice of nothing but NaN.
    return torch.nanmean(x, axes, keepdims) if _suits(x, axes) and not x.requires_grad else None


def _suits(x: Array, axes: tuple[int, ...]) -> bool:
    return bool(axes) and x.dtype in (torch.float32, torch.float64)  # to PyTorch, () is every axis
