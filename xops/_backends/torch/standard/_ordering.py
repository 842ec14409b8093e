"""Sorting and searching, with NaN last.

PyTorch cannot sort complex numbers, or search bools, uint16, uint32 and uint64. The faults below
were seen in PyTorch 2.13.
"""

import math
from typing import Any, Literal

import torch
from torch import Tensor

from ...._primitives.backend import Backend
from ...._primitives.formulas import fused
from ...registry import load
from ..modes import is_readable
from ..unsigned import from_keys, to_keys
from ._movement import take
from ._promotion import promote
from ._reductions import ordered


def sort_keys(x: Tensor) -> Tensor:
    """CUDA and MPS sort floats by their bits, so a NaN with its sign bit set would come first."""
    if not x.is_floating_point() or x.is_cpu:
        return to_keys(x)
    keys: Tensor = fused(load("torch"), _one_nan_and_zero, x.detach())[0]
    return keys


def _one_nan_and_zero(backend: Backend, x: Tensor) -> tuple[Tensor]:
    return (backend.xp.where(x != x, math.nan, backend.xp.where(x == 0, 0.0, x)),)


def argsort(
    x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True
) -> Tensor:
    if not x.is_complex():
        return torch.argsort(sort_keys(x), dim=axis, descending=descending, stable=stable)
    minor = argsort(x.imag, axis=axis, descending=descending, stable=stable)
    major = argsort(x.real.gather(axis, minor), axis=axis, descending=descending)
    return minor.gather(axis, major)


def sort(x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    if x.is_complex() or (x.is_floating_point() and not x.is_cpu):
        return x.gather(axis, argsort(x, axis=axis, descending=descending))
    keys = torch.sort(to_keys(x), dim=axis, descending=descending, stable=stable).values
    return from_keys(keys, x.dtype)


def searchsorted(
    x1: Tensor,
    x2: Any,
    /,
    *,
    side: Literal["left", "right"] = "left",
    sorter: Tensor | None = None,
) -> Tensor:
    x1, x2 = promote(x1 if sorter is None else take(x1, sorter), x2)
    x1, x2 = ordered(x1).contiguous(), ordered(x2).contiguous()
    if not x1.is_floating_point() or _seen_without_nan(x1):
        return torch.searchsorted(x1, x2, side=side)
    # PyTorch's bisection turns right at a NaN, past every number.
    missing = x1.isnan()
    numbers = x1.shape[-1] - missing.sum(-1, keepdim=x1.ndim > 1)
    found = torch.searchsorted(x1.masked_fill(missing, math.inf), x2, side=side)
    return torch.where(
        x2.isnan(), numbers if side == "left" else x1.shape[-1], torch.minimum(found, numbers)
    )


def _seen_without_nan(ascending: Tensor) -> bool:
    return not ascending.numel() or (
        is_readable(ascending) and not ascending[..., -1].isnan().any()
    )
