import math

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain
from ._native import is_finite

__all__ = ["inverse", "lstsq", "norm"]


def norm(x: Tensor, axes: tuple[int, ...]) -> Array:
    """The root of the plain sum of squares, unless some slice needed rescaling."""
    if not (axes and are_plain(x) and x.numel()):
        return None
    norms = torch.linalg.vector_norm(x, dim=axes)
    limits = torch.finfo(x.dtype)
    least, greatest = norms.aminmax()
    return norms if math.sqrt(limits.tiny) / limits.eps < least <= greatest < math.inf else None


def inverse(x: Tensor) -> Array:
    result, failures = torch.linalg.inv_ex(x)
    return torch.where((failures == 0)[..., None, None], result, math.nan)


def lstsq(a: Tensor, b: Tensor, rcond: float) -> tuple[Tensor, Tensor] | None:
    # The driver that finds singular values runs on the CPU only.
    if not (are_plain(a, b) and a.numel() and b.numel() and is_finite(a) and is_finite(b)):
        return None
    x, _, _, singular_values = torch.linalg.lstsq(a, b, rcond, driver="gelsd")
    return x, singular_values
