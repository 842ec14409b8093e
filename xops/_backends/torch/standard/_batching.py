"""Functions for which array-api-compat picks a kernel that vmap cannot batch, or a slow one.

The faults below were seen in PyTorch 2.13 and array-api-compat 1.16.
"""

import torch
from torch import Tensor

moveaxis = torch.movedim


def broadcast_arrays(*arrays: Tensor) -> tuple[Tensor, ...]:
    """array-api-compat works out the shape in Python, which takes ten times as long."""
    return tuple(torch.broadcast_tensors(*arrays))  # type: ignore[no-untyped-call]


def conj(x: Tensor, /) -> Tensor:
    """array-api-compat uses `conj_physical`, for which vmap has no batching rule."""
    return x.conj().resolve_conj()


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return x.unbind(axis)
