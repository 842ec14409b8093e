import torch

from ...._types import Array
from ...base import Backend

__all__ = ["diagonal_view"]


def diagonal_view(backend: Backend, x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return torch.diagonal(x, offset, axis1, axis2)
