import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain

__all__ = ["array_equal", "isneginf", "isposinf"]

isneginf = torch.isneginf
isposinf = torch.isposinf


def array_equal(x1: Tensor, x2: Tensor) -> Array:
    if x1.dtype is not x2.dtype or not are_plain(x1, x2):
        return None
    return torch.tensor(torch.equal(x1, x2))
