import torch
from torch import Tensor

from ...._types import Device
from ..modes import are_plain
from ..unsigned import as_signed

__all__ = ["argwhere", "triangle_indices"]


def argwhere(x: Tensor) -> Tensor:
    return torch.argwhere(as_signed(x))


def triangle_indices(
    n: int, m: int, k: int, lower: bool, count: int, device: Device
) -> tuple[Tensor, Tensor] | None:
    if not count or not are_plain():
        return None
    rows, columns = (torch.tril_indices if lower else torch.triu_indices)(n, m, k, device=device)
    return rows, columns
