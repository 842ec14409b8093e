from collections.abc import Callable

import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.map_elements import map_blocks
from ..modes import are_plain

__all__ = ["map_elements"]

_LENGTH_PER_THREAD = 1 << 15  # the least work for which PyTorch starts another thread


def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    if not are_plain(*arrays) or not all(x.is_contiguous() for x in arrays):
        return None
    block_length = _LENGTH_PER_THREAD * torch.get_num_threads()
    if max([x.numel() for x in arrays]) <= 4 * block_length:
        return None
    return map_blocks(torch, formula, arrays, block_length)
