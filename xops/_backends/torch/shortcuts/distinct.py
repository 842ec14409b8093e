import torch

from ...._types import Array
from ...portable.grouping import Groups, Request
from ..modes import are_plain
from ..unsigned import as_signed, from_signed

__all__ = ["unique_consecutive"]


def unique_consecutive(x: Array, request: Request) -> Groups | None:
    if request.size is not None or x.ndim > 1 or x.is_complex() or not are_plain(x):
        return None
    found = torch.unique_consecutive(
        as_signed(x), return_inverse=request.inverse, return_counts=request.counts
    )
    values, *extras = found if request.inverse or request.counts else [found]
    inverse = extras[0] if request.inverse else None
    return Groups(
        from_signed(values, x.dtype), None, inverse, extras[-1] if request.counts else None
    )
