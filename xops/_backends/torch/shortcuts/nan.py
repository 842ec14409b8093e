import torch

from ...._types import Array

__all__ = ["nanmean", "nansum"]


def nansum(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    return torch.nansum(x, axes, keepdims) if _suits(x, axes) else None


def nanmean(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    # Its gradient is NaN for a slice of nothing but NaN.
    return torch.nanmean(x, axes, keepdims) if _suits(x, axes) and not x.requires_grad else None


def _suits(x: Array, axes: tuple[int, ...]) -> bool:
    return bool(axes) and x.dtype in (torch.float32, torch.float64)  # to PyTorch, () is every axis
