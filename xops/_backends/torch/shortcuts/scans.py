import torch
from torch import Tensor

from ..kernels.scatter import are_unwatched

__all__ = ["logcumsumexp"]


def logcumsumexp(x: Tensor, axis: int) -> Tensor | None:
    # The native derivative takes the logarithm of the incoming gradient, so that second
    # derivatives are NaN wherever that is zero. Only the CPU accumulates in double precision.
    if not are_unwatched(x) or not (x.is_cpu or x.dtype is torch.float64):
        return None
    return torch.logcumsumexp(x, axis)
