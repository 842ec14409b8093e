from typing import Any

import torch

from ...._types import Array, Device, DType
from ...numpy.shortcuts.logspace import fill_series, list_series
from ..crossing import as_numpy

__all__ = ["logspace"]

_SPEEDUP = 12


def logspace(
    base: Any, start: Any, stop: Any, num: int, divisions: int, dtype: DType, device: Device
) -> Array:
    if torch.compiler.is_compiling() or (device is not None and device.type != "cpu"):
        return None
    if type(base) is not float:
        views = as_numpy(base, start, stop, speedup=_SPEEDUP)
        if views is None:
            return None
        base, start, stop = views
    series = list_series(base, start, stop, num)
    if series is None:
        return None
    shape, each = series
    carrier = torch.float64 if dtype is torch.bfloat16 else dtype
    out = torch.empty((*shape, num), dtype=carrier, device=device)
    views = as_numpy(out, speedup=_SPEEDUP)
    if views is None:
        return None
    fill_series(views[0], each, divisions)
    if shape:
        out = out.movedim(-1, 0).contiguous()
    return out if carrier is dtype else out.to(dtype)
