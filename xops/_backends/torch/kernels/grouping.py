import math

import torch

from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ...numpy.kernels.grouping import by_table
from ...portable.grouping import Groups, Request
from ...switch import enabled
from ..crossing import as_numpy, as_tensor
from ..modes import are_plain
from ..ordering import SERIAL, sorting_speedup
from ..standard._promotion import SIGNED

__all__ = ["grouping"]

_SMALL = 1024
_NATIVE_DTYPES = {torch.float32, torch.float64, torch.uint8, *SIGNED}


def grouping(backend: Backend, x: Array, request: Request) -> Groups | None:
    if request.size is not None or not (enabled.crossing and are_plain(x)):
        return None
    if x.numel() < _SMALL:
        if x.ndim != 1 or x.dtype not in _NATIVE_DTYPES:
            return None
        if not request.first and (groups := _by_unique(x, request)):
            return groups
        return None if request.equal_nan and x.is_floating_point() else _by_runs(x, request)
    views = None if x.is_complex() else as_numpy(x, speedup=SERIAL)
    if views is None:
        return None
    request = request._replace(fill=None)
    speedup = sorting_speedup(x, 0, descending=False, with_indices=request.inverse)
    sorts_faster = torch.get_num_threads() > speedup
    if x.ndim == 1 and sorts_faster and x.dtype in _NATIVE_DTYPES and not request.first:
        if (parts := by_table(views[0], request)) is None:
            return _by_unique(x, request)
    else:
        parts = NUMPY.grouping(views[0], request)
    return Groups(*(None if part is None else as_tensor(part) for part in parts))


def _by_unique(x: Array, request: Request) -> Groups | None:
    """`torch.unique` sorts unstably: it may pick the wrong zero, and number NaNs in any order."""
    if request.inverse:
        values, inverse, counts = torch.unique(x, True, True, True)
    elif request.counts:
        (values, counts), inverse = torch.unique(x, True, False, True), None
    else:
        values, inverse, counts = torch.unique(x), None, None
    floats = values.tolist() if x.is_floating_point() else None
    if floats and (0.0 in floats or math.isnan(floats[-1])):
        return None
    return Groups(values, None, inverse, counts)


def _by_runs(x: Array, request: Request) -> Groups:
    ordered, order = x.sort(stable=True)
    values, runs, counts = torch.unique_consecutive(ordered, True, True)
    first = order[counts.cumsum(0) - counts] if request.first else None
    return Groups(values, first, runs.scatter(0, order, runs) if request.inverse else None, counts)
