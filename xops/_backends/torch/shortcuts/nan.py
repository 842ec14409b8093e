import torch

from ...._types import Array
from ...numpy.shortcuts import nan as on_numpy
from ..crossing import as_numpy, as_tensor
from ..modes import are_plain
from ._native import SINGLE_AND_DOUBLE

__all__ = ["nan_extreme", "nan_position", "nanmean", "nansum"]

_MASK_LENGTH = 1 << 21  # a longer mask would leave the cache
_BYTES_PER_INT32 = 1 << 23  # how many can be added without overflow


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
    if x.dtype in (torch.float16, torch.bfloat16) and axes:
        # PyTorch keeps each thread's total in half precision.
        return torch.nansum(x.float(), axes, keepdims).to(x.dtype)
    if x.dtype in (torch.int16, torch.int32, torch.int64) and axes:
        return x.sum(axes, keepdims)
    if x.itemsize == 1 and axes and are_plain(x) and x.numel() < _BYTES_PER_INT32:
        # PyTorch first copies the input into the dtype of the total.
        total = x.sum(axes, keepdims, dtype=torch.int32).long()
        return total.view(torch.uint64) if x.dtype is torch.uint8 else total
    return torch.nansum(x, axes, keepdims) if _suits(x, axes) else None


def nanmean(x: Array, axes: tuple[int, ...], keepdims: bool) -> Array:
    if not _suits(x, axes) or x.requires_grad:  # a slice of nothing but NaN has a NaN gradient
        return None
    if len(axes) == x.ndim:  # PyTorch would count by summing a mask, which it first widens
        parts = x.reshape(-1).split(_MASK_LENGTH) if are_plain(x) and x.is_contiguous() else [x]
        return torch.nansum(x, axes, keepdims) / sum(torch.count_nonzero(a == a) for a in parts)
    return torch.nanmean(x, axes, keepdims)


def _suits(x: Array, axes: tuple[int, ...]) -> bool:
    return bool(axes) and x.dtype in SINGLE_AND_DOUBLE  # to PyTorch, () is every axis
