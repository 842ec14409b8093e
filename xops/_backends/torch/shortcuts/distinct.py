import torch

from ...._types import Array
from ...numpy import BACKEND as NUMPY
from ...numpy.shortcuts import distinct as on_numpy
from ...portable.grouping import Groups, Request, runs
from ..crossing import as_numpy, as_tensor
from ..modes import are_plain
from ..ordering import SERIAL, comparable_view, is_worth_crossing
from ..unsigned import as_signed, from_signed

__all__ = ["distinct_count", "unique_consecutive"]


def distinct_count(x: Array) -> Array:
    view = comparable_view(x, speedup=16) if is_worth_crossing(x) else None
    count = None if view is None else on_numpy.distinct_count(view)
    return None if count is None else as_tensor(count)


def unique_consecutive(x: Array, request: Request) -> Groups | None:
    if request.size is not None or x.ndim > 1 or x.is_complex() or not are_plain(x):
        return None
    # PyTorch makes room for as many counts as there are elements.
    if request.counts and x.itemsize == 1 and (views := as_numpy(x, speedup=SERIAL)):
        parts = runs(NUMPY, views[0], request._replace(fill=None))
        return Groups(*(None if part is None else as_tensor(part) for part in parts))
    found = torch.unique_consecutive(
        as_signed(x), return_inverse=request.inverse, return_counts=request.counts
    )
    values, *extras = found if request.inverse or request.counts else [found]
    inverse = extras[0] if request.inverse else None
    return Groups(
        from_signed(values, x.dtype), None, inverse, extras[-1] if request.counts else None
    )
