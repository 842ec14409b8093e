import numpy as np
import torch

from ...._types import Array, DType
from ...numpy.shortcuts.calculus import interpolate
from ..crossing import as_numpy

__all__ = ["interp"]


def interp(x: Array, knots: Array, values: Array, left: Array, right: Array, dtype: DType) -> Array:
    views = as_numpy(x, knots, values, left, right, speedup=16)
    if views is None or knots.numel() < 2 or dtype is torch.bfloat16:
        return None
    out = torch.empty(x.shape, dtype=dtype)
    x, knots, values, left, right = views
    interpolate(x.reshape(-1), knots, values, left, right, np.from_dlpack(out).reshape(-1))
    return out
