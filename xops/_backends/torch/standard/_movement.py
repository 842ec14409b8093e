"""Functions that move elements: unsigned ones travel as signed, and indices count from the end."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..unsigned import WIDE_UNSIGNED, as_signed, from_signed
from ._promotion import UNSIGNED, cast, promote, promote_all, storable

Axis = int | tuple[int, ...] | None


def concat(arrays: Sequence[Tensor], /, *, axis: int | None = 0) -> Tensor:
    if axis is None:
        arrays, axis = [x.reshape(-1) for x in arrays], 0
    return torch.cat(promote_all(arrays), axis)  # type: ignore[arg-type]


def stack(arrays: Sequence[Tensor], /, *, axis: int = 0) -> Tensor:
    return torch.stack(promote_all(arrays), axis)  # type: ignore[arg-type]


def where(condition: Tensor, x1: Any, x2: Any, /) -> Tensor:
    if not isinstance(x1, Tensor):
        if not isinstance(x2, Tensor):
            return torch.where(condition, x1, x2)
    elif type(x2) is float and x1.is_floating_point():
        return torch.where(condition, x1, storable(x2, x1.dtype))
    elif isinstance(x2, Tensor) and x1.dtype is x2.dtype and x1.dtype not in WIDE_UNSIGNED:
        return torch.where(condition, x1, x2)
    x1, x2 = promote(x1, x2)
    if x1.dtype in WIDE_UNSIGNED:
        return torch.where(condition, as_signed(x1), as_signed(x2)).view(x1.dtype)
    return torch.where(condition, x1, x2)


def flip(x: Tensor, /, *, axis: Axis = None) -> Tensor:
    axes = tuple(range(x.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    return from_signed(torch.flip(as_signed(x), axes), x.dtype)


def roll(x: Tensor, /, shift: Any, *, axis: Any = None) -> Tensor:
    if isinstance(axis, tuple):
        if not axis:
            return x.clone()
        if not isinstance(shift, tuple):
            shift = (shift,) * len(axis)
    return from_signed(torch.roll(as_signed(x), shift, axis), x.dtype)


def repeat(x: Tensor, repeats: Any, /, *, axis: int | None = None) -> Tensor:
    if isinstance(repeats, Tensor):
        repeats = cast(repeats, torch.int64)
    return from_signed(torch.repeat_interleave(as_signed(x), repeats, axis), x.dtype)


def tril(x: Tensor, /, *, k: int = 0) -> Tensor:
    return as_signed(x).tril(k).view(x.dtype) if x.dtype in WIDE_UNSIGNED else x.tril(k)


def triu(x: Tensor, /, *, k: int = 0) -> Tensor:
    return as_signed(x).triu(k).view(x.dtype) if x.dtype in WIDE_UNSIGNED else x.triu(k)


def nonzero(x: Tensor, /) -> tuple[Tensor, ...]:
    return torch.nonzero(as_signed(x), as_tuple=True)


def _from_start(indices: Tensor, length: int) -> Tensor:
    if indices.dtype in UNSIGNED:
        return indices.long()
    indices = cast(indices, torch.int64)
    return torch.where(indices < 0, indices + length, indices)


def take(x: Tensor, indices: Tensor, /, *, axis: int | None = None) -> Tensor:
    if x.ndim == 1 and x.dtype not in WIDE_UNSIGNED and indices.dtype is torch.int64:
        return x[indices]
    axis = axis or 0
    indices = _from_start(indices, x.shape[axis])
    return from_signed(torch.index_select(as_signed(x), axis, indices), x.dtype)


def take_along_axis(x: Tensor, indices: Tensor, /, *, axis: int = -1) -> Tensor:
    # `take_along_dim` would broadcast, but it wraps an index that is out of range.
    shape = [m if n == 1 else n for n, m in zip(x.shape, indices.shape, strict=True)]
    length = shape[axis] = x.shape[axis]
    source = as_signed(x) if tuple(shape) == x.shape else as_signed(x).expand(shape)
    shape[axis] = indices.shape[axis]
    indices = _from_start(indices, length)
    if tuple(shape) != indices.shape:
        indices = indices.expand(shape)
    return from_signed(torch.gather(source, axis, indices), x.dtype)
