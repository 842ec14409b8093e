import torch

from ...._types import Array
from ..modes import are_plain

__all__ = ["bincount"]

_NATIVE_DTYPES = {torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64}


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    if x.dtype not in _NATIVE_DTYPES or not are_plain(x, *([] if weights is None else [weights])):
        return None
    if weights is not None and weights.is_complex():
        return None
    try:
        # PyTorch sums float32 in float32, where a large total stops growing.
        return torch.bincount(x, None if weights is None else weights.double(), minlength)
    except RuntimeError:
        return None  # the body says what is wrong
