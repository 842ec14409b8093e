"""Which tensors share memory, and which may be written into."""

import numpy as np
import torch
from numpy.lib.stride_tricks import as_strided
from torch import Tensor

from . import modes


def can_overwrite(x: Tensor, *operands: Tensor) -> bool:
    return (
        modes.are_unwatched(x, *operands)
        and why_read_only(x) is None
        and _address(x) not in map(_address, operands)
    )


def may_share_memory(x: Tensor, *others: Tensor) -> bool:
    return not modes.are_plain() or _address(x) in map(_address, others)


def overlap(x: Tensor, y: Tensor) -> bool:
    if not modes.are_plain() or x.is_meta or _address(x) != _address(y):
        return False
    origin = np.empty(1, np.uint8)  # only addresses are compared, so nothing is read

    def footprint(x: Tensor) -> np.ndarray:
        size, offset = x.element_size(), int(x.storage_offset())
        start = as_strided(origin, (offset + 1,), (size,))[offset:]
        return as_strided(start, (*x.shape, size), (*[step * size for step in x.stride()], 1))

    return np.shares_memory(footprint(x), footprint(y))


def why_read_only(x: Tensor) -> str | None:
    if modes.is_view_of_leaf(x):
        return "a leaf that requires grad"
    if x.is_inference() and not torch.is_inference_mode_enabled():
        return "an inference tensor"
    if x.is_contiguous():
        return None
    reach = 0  # each axis must step past all that the finer ones cover
    for stride, length in sorted(zip(x.stride(), x.shape, strict=True)):
        if length > 1 and stride <= reach and x.numel():
            return "a tensor whose elements overlap"
        reach += stride * (length - 1)
    return None


def _address(x: Tensor) -> int:
    return x.untyped_storage().data_ptr()
