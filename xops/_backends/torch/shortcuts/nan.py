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
    if not _suits(x, axes) or x.requires_grad:  # a slice of nothing but NaN has a NaN gradient
        return None
    if len(axes) == x.ndim:  # PyTorch would count by summing a mask, which it first widens
        return torch.nansum(x, axes, keepdims) / torch.count_nonzero(x == x)
    return torch.nanmean(x, axes, keepdims)


def _suits(x: Array, axes: tuple[int, ...]) -> bool:
    return bool(axes) and x.dtype in (torch.float32, torch.float64)  # to PyTorch, () is every axis
