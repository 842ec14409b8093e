import numpy as np
import torch

from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ...numpy.counting import is_narrow
from ...numpy.kernels.top_indices import by_trend, with_ties_settled
from ...numpy.short_rows import are_short
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing
from ..standard._ordering import sort_keys
from ..unsigned import to_keys

__all__ = ["top_indices"]

_LONG_ROW = 4096
_INDEX_BITS = 15  # what 16-bit values of either sign leave of an int32


def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    view = comparable_view(x, speedup=16) if is_worth_crossing(x) else None
    if view is not None:
        is_shared = x.ndim == 2 and len(x) >= torch.get_num_threads() > 1 and 0 < k < x.shape[1]
        if is_shared and not are_short(view):
            if (found := by_trend(view, k, largest)) is not None:
                return as_tensor(found)
            if is_narrow(view) and x.shape[1] <= 1 << _INDEX_BITS:
                return _by_scores(x, k, largest)
            return _by_native_selection(x.detach(), view, k, largest)
        return as_tensor(NUMPY.top_indices(view, k, largest))
    if x.shape[-1] >= max(_LONG_ROW, 8 * k) and k > 0 and x.dtype is not torch.bool:
        return _by_two_selections(sort_keys(x.detach()), k, largest)
    return None


def _by_native_selection(x: torch.Tensor, view: Array, k: int, largest: bool) -> torch.Tensor:
    """`torch.topk` shares rows among threads, and is right for those without a tie near the top."""
    keys = x.view(torch.uint8) if x.dtype is torch.bool else to_keys(x)
    values, indices = keys.topk(k + 1, largest=largest)
    better, worse = values[:, :-1], values[:, 1:]
    is_strict = np.from_dlpack(better > worse if largest else better < worse)
    indices = indices[:, :k].contiguous()
    if not is_strict.all():
        found = np.from_dlpack(indices)
        is_tied = ~is_strict.all(axis=1)
        tied = slice(None) if 2 * np.count_nonzero(is_tied) > len(x) else is_tied
        found[tied] = with_ties_settled(view[tied], found[tied])
    return indices


def _by_scores(x: torch.Tensor, k: int, largest: bool) -> torch.Tensor:
    """Narrow integers often tie, but leave room for their index in a score that cannot."""
    places, scores = torch.arange(x.shape[1], dtype=torch.int32), x.int()
    torch.add(places.flip(0) if largest else places, scores, alpha=1 << _INDEX_BITS, out=scores)
    return scores.topk(k, largest=largest).indices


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
