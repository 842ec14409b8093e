from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.reduce_pieces import by_cutting, piece_size
from ...portable.reduce_pieces import Reduction
from ..modes import are_plain

__all__ = ["reduce_pieces"]


def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array], how: Reduction
) -> Any:
    if not are_plain(*[x for x in arrays if x is not None]):
        return None
    x = arrays[0]
    size = piece_size(x.nbytes, torch.get_num_threads())
    return (
        by_cutting(backend, reduce, arrays, how, x.stride(), size) if x.numel() > 2 * size else None
    )
