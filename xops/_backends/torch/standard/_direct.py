"""Functions that PyTorch gets right by itself, and that array-api-compat only makes slower."""

import torch
from torch import Tensor

broadcast_arrays = torch.broadcast_tensors


def matrix_transpose(x: Tensor, /) -> Tensor:
    return x.mT


def squeeze(x: Tensor, /, axis: int | tuple[int, ...]) -> Tensor:
    return x.squeeze(axis)


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return x.unbind(axis)
