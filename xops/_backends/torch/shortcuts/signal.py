import torch

from ...._types import Array, Device, DType

__all__ = ["bartlett"]


def bartlett(length: int, dtype: DType, device: Device) -> Array:
    """In place, since there is no arithmetic to hide the copies. PyTorch's own is not symmetric."""
    if torch.compiler.is_compiling():
        return None
    if length * torch.finfo(dtype).eps > 1 or dtype.itemsize < 4:
        return None
    offsets = torch.arange(1 - length, length, 2, dtype=dtype, device=device).abs_()
    return torch.sub(length - 1, offsets, out=offsets).div_(length - 1)
