import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.membership import find_members
from ..crossing import as_numpy
from ..modes import are_plain

__all__ = ["membership"]

_NATIVE_DTYPES = {torch.int32, torch.int64, torch.float32, torch.float64}
_NATIVE_PAIRS_LIMIT = 1 << 14


def membership(backend: Backend, x: Array, needles: Array) -> Array:
    if not (x.is_cpu and are_plain()):
        return None  # torch.isin waits for the GPU, and vmap cannot batch it
    if x.dtype in _NATIVE_DTYPES and x.numel() * needles.numel() <= _NATIVE_PAIRS_LIMIT:
        return torch.isin(x, needles)
    x, needles = x.detach(), needles.detach()
    if not are_plain(x, needles):
        return None
    if x.dtype is torch.bfloat16:
        x, needles = x.view(torch.int16), _bfloat16_patterns(needles)
    found = torch.empty(x.shape, dtype=torch.bool)
    views = as_numpy(x, needles, found, speedup=16)
    if views is None:
        return None
    find_members(*(view.reshape(-1) for view in views))
    return found


def _bfloat16_patterns(needles: torch.Tensor) -> torch.Tensor:
    """NumPy has no bfloat16, so it is given every bit pattern that equals a needle."""
    return torch.cat([needles[needles == needles], -needles[needles == 0]]).view(torch.int16)
