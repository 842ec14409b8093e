"""The crossing: running a NumPy kernel on the memory of CPU tensors, with no copy.

It goes by DLPack, since `Tensor.numpy` and `torch.from_numpy` leave a tensor unresizable for good.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.dlpack import from_dlpack

from ..switch import enabled
from .modes import are_plain

_SHARED_COPY = 1 << 17  # from here, it pays to share the page faults among threads


def as_numpy(*tensors: Tensor, speedup: int) -> list[NDArray[Any]] | None:
    """NumPy views of the tensors, or None where the crossing is unsafe or would not pay.

    `speedup` is about how many times faster the kernel is than PyTorch on one thread. NumPy uses
    only one, so with more threads than that PyTorch keeps the work.
    """
    if not (enabled.crossing and are_plain(*tensors)) or torch.get_num_threads() > speedup:
        return None
    if any(x.dtype is torch.bfloat16 for x in tensors):
        return None
    return [np.from_dlpack(x) for x in tensors]


def as_tensor(array: NDArray[Any]) -> Tensor:
    """A copy of a kernel's result, in memory that PyTorch owns."""
    result = torch.empty(array.shape, dtype=getattr(torch, array.dtype.name))
    if array.size >= _SHARED_COPY and array.flags.carray and min(array.strides) >= 0:
        return result.copy_(from_dlpack(array))
    np.from_dlpack(result)[...] = array
    return result
