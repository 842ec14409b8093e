import torch

from ...._types import Array
from ..modes import are_plain
from ..standard._autocast import without_autocast
from ..unsigned import WIDE_UNSIGNED

__all__ = ["bincount", "extremes", "segment_sizes"]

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


def segment_sizes(ids: Array, count: int) -> Array:
    return bincount(ids, None, count)


def extremes(x: Array) -> Array:
    """The least and the greatest element, from one pass."""
    return (
        without_autocast(torch.stack)(x.aminmax())
        if x.dtype not in WIDE_UNSIGNED and are_plain(x)
        else None
    )
