import torch

from ...._types import Array, Device, DType
from ..modes import are_plain

__all__ = ["bartlett"]


def bartlett(length: int, dtype: DType, device: Device) -> Array:
    """In place, since there is no arithmetic to hide the copies. PyTorch's own is not symmetric."""
    if (device is not None and device.type != "cpu") or not are_plain():
        return None
    if length * torch.finfo(dtype).eps > 1 or dtype.itemsize < 4:
        return None
    window = torch.empty(length, dtype=dtype, device=device)
    falling = length // 2
    torch.arange(0, length, 2, out=window[:-falling])
    torch.arange(2 * falling - 2, -1, -2, out=window[-falling:])
    return window.div_(length - 1)
