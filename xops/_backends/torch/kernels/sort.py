import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.sort import sort_into
from ..crossing import as_numpy
from ..ordering import is_worth_crossing, sorting_speedup

__all__ = ["sort"]


def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if not is_worth_crossing(x):
        if not (x.is_floating_point() and x.is_cpu):
            return None
        return x.sort(stable=stable, dim=axis, descending=descending)[0]
    if x.requires_grad:
        return x.gather(axis, backend.argsort(x, axis, descending=descending))
    if x.dtype is torch.bfloat16:
        return backend.sort(x.float(), axis, descending=descending, stable=stable).bfloat16()
    out = torch.empty_like(x)
    views = as_numpy(out, x, speedup=sorting_speedup(x, axis, descending))
    if views is None:
        return None
    sort_into(views[0], views[1], axis, descending, stable)
    return out
