import numpy as np
import torch
from torch import Tensor

from ...._types import Array
from ...numpy.shortcuts import integers as on_numpy
from ..crossing import as_numpy, as_tensor
from ..unsigned import WIDE_UNSIGNED

__all__ = ["bitwise_count", "gcd", "packbits", "unpackbits"]

_SPEEDUP = 16


def gcd(x1: Tensor, x2: Tensor) -> Array:
    if x1.dtype is torch.uint64:
        return None
    if x1.dtype in WIDE_UNSIGNED:
        return torch.gcd(x1.long(), x2.long()).to(x1.dtype)
    return torch.gcd(x1, x2).abs_()  # the least integer can make it negative


def bitwise_count(x: Tensor) -> Array:
    views = as_numpy(x, speedup=_SPEEDUP)
    return views and as_tensor(np.bitwise_count(views[0]))


def packbits(x: Tensor, axis: int, bitorder: str) -> Array:
    views = as_numpy(x, speedup=_SPEEDUP)
    return views and as_tensor(on_numpy.packbits(views[0], axis, bitorder))


def unpackbits(x: Tensor, axis: int, count: int, bitorder: str) -> Array:
    views = as_numpy(x, speedup=_SPEEDUP) if x.numel() else None
    return views and as_tensor(on_numpy.unpackbits(views[0], axis, count, bitorder))
