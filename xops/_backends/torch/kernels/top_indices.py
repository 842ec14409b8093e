import torch

from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ..crossing import by_rows
from ..ordering import comparable_view, is_worth_crossing
from ..unsigned import to_keys

__all__ = ["top_indices"]

_LONG_ROW = 4096


def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    view = comparable_view(x, speedup=16) if is_worth_crossing(x) else None
    if view is not None:
        return by_rows(lambda rows: NUMPY.top_indices(rows, k, largest), view)
    if x.shape[-1] >= max(_LONG_ROW, 8 * k) and k > 0 and x.dtype is not torch.bool:
        return _by_two_selections(to_keys(x.detach()), k, largest)
    return None


def _by_two_selections(x: torch.Tensor, k: int, largest: bool) -> torch.Tensor:
    """`torch.topk` breaks ties as it likes: take its bar, then select by scores that never tie."""
    length = x.shape[-1]
    bar = x.topk(k, largest=largest).values[..., -1:]
    greater, lesser = (x, bar) if largest else (bar, x)
    beats = (greater > lesser) | (greater.isnan() & ~lesser.isnan())
    ties = (x == bar) | (x.isnan() & bar.isnan())
    earliness = torch.arange(length, 0, -1, device=x.device)
    # Equal values come out in the order of their indices, which the stable sort keeps.
    chosen = torch.where(beats, earliness + length, earliness * ties).topk(k).indices
    return chosen.gather(-1, x.gather(-1, chosen).argsort(descending=largest, stable=True))
