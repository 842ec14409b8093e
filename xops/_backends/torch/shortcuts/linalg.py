import math

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain
from ._native import is_finite

__all__ = ["inverse", "lstsq"]


def inverse(x: Tensor) -> Array:
    result, failures = torch.linalg.inv_ex(x)
    return torch.where((failures == 0)[..., None, None], result, math.nan)


def lstsq(a: Tensor, b: Tensor, rcond: float) -> tuple[Tensor, Tensor] | None:
    # The driver that finds singular values runs on the CPU only.
    if not (are_plain(a, b) and a.numel() and b.numel() and is_finite(a) and is_finite(b)):
        return None
    x, _, _, singular_values = torch.linalg.lstsq(a, b, rcond, driver="gelsd")
    return x, singular_values
