import torch

from ...._types import Array
from ..unsigned import WIDE_UNSIGNED

__all__ = ["diff", "flip"]

# PyTorch lacks kernels for wide unsigned dtypes, rounds each pass in half
# precision, and lets a NaN in one part of a complex number spread to the other.
_FIT_FOR_DIFF = {torch.bool, torch.uint8, torch.int32, torch.int64, torch.float32, torch.float64}


def diff(x: Array, n: int, axis: int) -> Array:
    if x.dtype not in _FIT_FOR_DIFF:
        return None
    if n == 1 and axis == x.ndim - 1:  # PyTorch takes time to parse each argument
        return x.diff()
    return x.diff(n, axis) if 0 < n < 64 else None


def flip(x: Array, axes: tuple[int, ...]) -> Array:
    return None if x.dtype in WIDE_UNSIGNED or not axes else x.flip(*axes)
