"""Functions for which array-api-compat picks a PyTorch kernel that vmap cannot batch."""

import torch
from torch import Tensor

moveaxis = torch.movedim


def conj(x: Tensor, /) -> Tensor:
    return x.conj().resolve_conj()


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return x.unbind(axis)
