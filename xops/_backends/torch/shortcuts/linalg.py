import math

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain
from ._native import is_finite

__all__ = ["inverse", "lstsq", "norm"]

_LONGEST_RUNNING_SUM = 1 << 10  # in float32, vector_norm drifts by 1% over ten million terms


def norm(x: Tensor, axes: tuple[int, ...]) -> Array:
    """The root of the plain sum of squares, unless some slice needed rescaling."""
    if not (axes and are_plain(x) and x.numel()):
        return None
    limits = torch.finfo(x.dtype)
    if limits.bits == 32 and math.prod([x.shape[axis] for axis in axes]) > _LONGEST_RUNNING_SUM:
        norms = (x * x.conj()).real.sum(axes).sqrt()
    else:
        norms = torch.linalg.vector_norm(x, dim=axes)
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
