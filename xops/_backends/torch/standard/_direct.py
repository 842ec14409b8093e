"""Functions that PyTorch gets right by itself, and that array-api-compat only makes slower."""

from typing import Any

import array_api_compat.torch as compat
import torch
from torch import Tensor

broadcast_arrays = torch.broadcast_tensors


def astype(x: Tensor, dtype: torch.dtype, /, *, copy: bool = True, device: Any = None) -> Tensor:
    return x.to(device, dtype, False, copy)


def permute_dims(x: Tensor, /, axes: tuple[int, ...]) -> Tensor:
    return torch.permute(x, axes)


def matrix_transpose(x: Tensor, /) -> Tensor:
    return x.mT


def meshgrid(*vectors: Tensor, indexing: Any = "xy") -> tuple[Tensor, ...]:
    if len(vectors) != 2 or indexing != "xy":
        return torch.meshgrid(*vectors, indexing=indexing)
    x, y = vectors
    rows, columns = y.numel(), x.numel()
    return x.expand(rows, columns), y.unsqueeze(1).expand(rows, columns)


def squeeze(x: Tensor, /, axis: int | tuple[int, ...]) -> Tensor:
    return x.squeeze(axis[0] if type(axis) is tuple and len(axis) == 1 else axis)


def expand_dims(x: Tensor, /, axis: int | tuple[int, ...]) -> Tensor:
    return x.unsqueeze(axis) if type(axis) is int else compat.expand_dims(x, axis)


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return x.unbind(axis)
