import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.order_statistics import select_ranks
from ..crossing import as_numpy, as_tensor

__all__ = ["order_statistics"]

_CROSSING_SIZE = 512
_SPEEDUP = 16


def order_statistics(backend: Backend, x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    if torch.compiler.is_compiling() or not x.is_cpu or x.is_complex():
        return None
    if x.numel() < _CROSSING_SIZE:
        return None
    views = as_numpy(x.float() if x.dtype is torch.bfloat16 else x, ranks, speedup=_SPEEDUP)
    if views is None:
        return None
    return backend.cast(as_tensor(select_ranks(views[0], views[1], axes)), x.dtype)
