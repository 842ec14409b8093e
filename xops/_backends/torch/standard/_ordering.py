"""Sorting, searching and the set functions, with NaN last and each NaN unique."""

import math
from typing import Any, Literal

import torch
from array_api_compat.common._aliases import (
    UniqueAllResult,
    UniqueCountsResult,
    UniqueInverseResult,
)
from torch import Tensor

from ..unsigned import as_signed, from_keys, from_signed, to_keys
from ._movement import take, take_along_axis
from ._promotion import promote
from ._reductions import ordered
from ._special_values import is_readable


def argsort(
    x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True
) -> Tensor:
    if not x.is_complex():
        return torch.argsort(to_keys(x), dim=axis, descending=descending, stable=stable)
    minor = argsort(x.imag, axis=axis, descending=descending, stable=stable)
    major = argsort(x.real.gather(axis, minor), axis=axis, descending=descending)
    return minor.gather(axis, major)


def sort(x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    if x.is_complex():
        return take_along_axis(x, argsort(x, axis=axis, descending=descending), axis=axis)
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
    numbers = x1.shape[0] - missing.sum()
    found = torch.searchsorted(x1.masked_fill(missing, math.inf), x2, side=side)
    return torch.where(
        x2.isnan(), numbers if side == "left" else x1.shape[0], torch.minimum(found, numbers)
    )


def _seen_without_nan(ascending: Tensor) -> bool:
    return not ascending.shape[0] or (
        is_readable(ascending) and not math.isnan(ascending[-1].item())
    )


def isin(x1: Any, x2: Any, /, *, invert: bool = False) -> Tensor:
    x1, x2 = promote(x1, x2)
    return torch.isin(ordered(x1), ordered(x2), invert=invert)


def _runs(x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Sort `x`; give its distinct values, the order, and a mask of where each value starts."""
    flat = x.reshape(-1)
    order = argsort(flat)
    ascending = as_signed(flat)[order]
    first = torch.ones_like(order[:1], dtype=torch.bool)
    starts = torch.cat([first, ascending[1:] != ascending[:-1]])
    return from_signed(ascending[starts], x.dtype), order, starts


def _counts(starts: Tensor) -> Tensor:
    positions = starts.nonzero()[:, 0]
    return torch.diff(positions, append=positions.new_full((1,), starts.shape[0]))


def _inverse(x: Tensor, order: Tensor, starts: Tensor) -> Tensor:
    return torch.empty_like(order).scatter_(0, order, starts.cumsum(0) - 1).reshape(x.shape)


def unique_all(x: Tensor, /) -> Any:
    values, order, starts = _runs(x)
    return UniqueAllResult(values, order[starts], _inverse(x, order, starts), _counts(starts))


def unique_counts(x: Tensor, /) -> Any:
    values, _, starts = _runs(x)
    return UniqueCountsResult(values, _counts(starts))


def unique_inverse(x: Tensor, /) -> Any:
    values, order, starts = _runs(x)
    return UniqueInverseResult(values, _inverse(x, order, starts))


def unique_values(x: Tensor, /) -> Tensor:
    return _runs(x)[0]
