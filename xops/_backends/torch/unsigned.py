"""uint16, uint32 and uint64, which PyTorch can store and convert but has few kernels for.

The signed dtype of the same width stands in. Its bits move, add and multiply alike, and with the
top bit flipped they also order alike. Every helper leaves other dtypes as they are.

The missing kernels (pytorch#58734) were seen in PyTorch 2.13.
"""

import torch
from torch import Tensor

from .modes import is_transformed

WIDE_UNSIGNED = {torch.uint16: torch.int16, torch.uint32: torch.int32, torch.uint64: torch.int64}

_TOP_BIT = {torch.uint16: -(2**15), torch.uint32: -(2**31), torch.uint64: -(2**63)}


def _reinterpreted(x: Tensor, dtype: torch.dtype) -> Tensor:
    """The same bits, as another integer dtype of the same width.

    Up to PyTorch 2.12, vmap has no rule for `view(dtype)`. A cast wraps around to the same bits,
    at the price of a copy.
    """
    return x.to(dtype) if is_transformed() else x.view(dtype)


def as_signed(x: Tensor) -> Tensor:
    """Read the bits as signed: right for moving data, equality and wrapping arithmetic."""
    signed = WIDE_UNSIGNED.get(x.dtype)
    return x if signed is None else _reinterpreted(x, signed)


def from_signed(bits: Tensor, dtype: torch.dtype) -> Tensor:
    """Undo `as_signed`."""
    return _reinterpreted(bits, dtype) if dtype in WIDE_UNSIGNED else bits


def to_keys(x: Tensor) -> Tensor:
    """Map to signed integers that order as `x` does."""
    top_bit = _TOP_BIT.get(x.dtype)
    return x if top_bit is None else as_signed(x) ^ top_bit


def from_keys(keys: Tensor, dtype: torch.dtype) -> Tensor:
    """Undo `to_keys`."""
    top_bit = _TOP_BIT.get(dtype)
    return keys if top_bit is None else from_signed(keys ^ top_bit, dtype)


def signed_scalar(value: int, dtype: torch.dtype) -> int:
    """Give the Python int that `as_signed` would make of `value` in `dtype`."""
    top_bit = _TOP_BIT.get(dtype)
    return value if top_bit is None or value < -top_bit else value + 2 * top_bit
