"""Functions that move elements.

PyTorch lacks several for uint16, uint32 and uint64, such as `flip` (pytorch#137770), so those are
viewed as signed. It also refuses narrow integers as indices and counts, negative indices in
`gather` and `index_select`, and one shift for several axes in `roll`. The faults below were seen in
PyTorch 2.13.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ...._primitives.tuning import limits
from ..modes import are_plain, is_compiled
from ..unsigned import WIDE_UNSIGNED, as_signed, from_signed
from ._promotion import UNSIGNED, cast, promote, promote_all, storable

Axis = int | tuple[int, ...] | None


def concat(arrays: Sequence[Tensor], /, *, axis: int | None = 0) -> Tensor:
    if axis is None:
        arrays, axis = [x.reshape(-1) for x in arrays], 0
    tensors: Any = promote_all(arrays)
    return torch.cat(tensors, axis)


def stack(arrays: Sequence[Tensor], /, *, axis: int = 0) -> Tensor:
    tensors: Any = promote_all(arrays)
    return torch.stack(tensors, axis)


def where(condition: Tensor, x1: Any, x2: Any, /) -> Tensor:
    if not isinstance(x1, Tensor):
        if not isinstance(x2, Tensor):
            return torch.where(condition, x1, x2)
    elif type(x2) is float and x1.is_floating_point():
        return torch.where(condition, x1, storable(x2, x1.dtype))
    elif isinstance(x2, Tensor) and x1.dtype is x2.dtype and x1.dtype not in WIDE_UNSIGNED:
        return x1.where(condition, x2)
    x1, x2 = promote(x1, x2)
    if x1.dtype in WIDE_UNSIGNED:
        return from_signed(torch.where(condition, as_signed(x1), as_signed(x2)), x1.dtype)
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
    if x.dtype in WIDE_UNSIGNED:
        return from_signed(roll(as_signed(x), shift, axis=axis), x.dtype)
    return torch.roll(x, shift, axis)


def repeat(x: Tensor, repeats: Any, /, *, axis: int | None = None) -> Tensor:
    if type(repeats) is not int and isinstance(repeats, Tensor):
        repeats = cast(repeats, torch.int64)
    if x.dtype in WIDE_UNSIGNED:
        return from_signed(repeat(as_signed(x), repeats, axis=axis), x.dtype)
    return x.repeat_interleave(repeats, axis)


def tril(x: Tensor, /, *, k: int = 0) -> Tensor:
    return from_signed(as_signed(x).tril(k), x.dtype)


def triu(x: Tensor, /, *, k: int = 0) -> Tensor:
    return from_signed(as_signed(x).triu(k), x.dtype)


def nonzero(x: Tensor, /) -> tuple[Tensor, ...]:
    return torch.nonzero(as_signed(x), as_tuple=True)


def _from_start(indices: Tensor, length: int) -> Tensor:
    if indices.dtype in UNSIGNED:
        return indices.long()
    indices = cast(indices, torch.int64)
    return indices.add(indices < 0, alpha=length)


def _seen_from_start(indices: Tensor) -> bool:
    """Whether many indices are all seen to be non-negative, which saves converting them.

    The check takes one pass, and `_from_start` takes two.
    """
    if is_compiled() or indices.numel() < limits.selection:
        return False
    return indices.dtype is torch.int64 and are_plain(indices) and indices.min().item() >= 0


def take(x: Tensor, indices: Tensor, /, *, axis: int | None = None) -> Tensor:
    axis = axis or 0
    if x.ndim == indices.ndim == 1 and _seen_from_start(indices):
        return from_signed(as_signed(x).gather(0, indices), x.dtype)
    # Indexing counts from the end by itself, but copies slices more slowly than `index_select`.
    if x.ndim == 1 and x.dtype not in WIDE_UNSIGNED and indices.dtype is torch.int64:
        return x[indices]
    indices = _from_start(indices, x.shape[axis])
    if _picks_within_rows(x, axis):
        picks = torch.gather(as_signed(x), -1, indices.expand(*x.shape[:-1], -1))
        return from_signed(picks, x.dtype)
    return from_signed(torch.index_select(as_signed(x), axis, indices), x.dtype)


def _picks_within_rows(x: Tensor, axis: int) -> bool:
    """Whether `index_select` would copy one element at a time, several times slower than gather."""
    if torch.compiler.is_compiling() or not 0 < axis % x.ndim == x.ndim - 1:
        return False
    return x.is_cpu and x.stride(-1) == 1 and x.numel() > 0


def take_along_axis(x: Tensor, indices: Tensor, /, *, axis: int = -1) -> Tensor:
    # `take_along_dim` would broadcast, but it wraps an index that is out of range.
    shape = [m if n == 1 else n for n, m in zip(x.shape, indices.shape, strict=True)]
    length = shape[axis] = x.shape[axis]
    source = as_signed(x) if tuple(shape) == x.shape else as_signed(x).expand(shape)
    shape[axis] = indices.shape[axis]
    if not _seen_from_start(indices):
        indices = _from_start(indices, length)
    if tuple(shape) != indices.shape:
        indices = indices.expand(shape)
    return from_signed(torch.gather(source, axis, indices), x.dtype)
