"""Sorting and selecting, which cross to NumPy on the CPU."""

import torch
from torch import Tensor

from .... import _host
from .... import _primitives as prims
from ...._primitives.backend import Backend
from ...._primitives.formulas import fused
from ...._primitives.tuning import limits
from ...._types import Array
from ..crossing import ANY_THREADS, on_host
from ..modes import are_plain, is_compiled, is_tracked
from ..standard._ordering import sort_keys

_TOP_ON_HOST = on_host(_host.top_indices, compares=True, large=True)


@prims.sort.kernel("torch", differentiable=True)
def _(backend: Backend, x: Array, axis: int, **options: bool) -> Array:
    """Without the crossing, PyTorch's own derivative is quicker, as the rule sorts again."""
    return None if _crosses(x) else prims.sort.portable(backend, x, axis, **options)


@prims.order_statistics.kernel("torch", differentiable=True)
def _(backend: Backend, x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    """The derivative rule is quick only for a single slice, so autograd takes the rest."""
    is_quicker = _crosses(x) and (len(axes) == x.ndim or not is_tracked(x))
    return None if is_quicker else prims.order_statistics.portable(backend, x, ranks, axes)


def _crosses(x: Array) -> bool:
    return are_plain() and x.is_cpu and x.numel() >= limits.crossing


@prims.sort.kernel("torch")
def _(backend: Backend, x: Array, axis: int, **options: bool) -> Array:
    return on_host(_host.sort, _speedup(x))(backend, x, axis, **options)


def argsort(backend: Backend, x: Array, axis: int, **options: bool) -> Array:
    if not are_plain():
        return None
    crossed = on_host(_host.argsort, _speedup(x), compares=True, large=True)
    return crossed(backend, x, axis, **options)


def _speedup(x: Array) -> int:
    """PyTorch sorts rows in parallel, but a single row only by radix, which excludes floats."""
    return ANY_THREADS if x.ndim == 1 and x.is_floating_point() else 4


def top_indices(backend: Backend, x: Array, k: int, largest: bool) -> Array:
    if is_compiled():
        return None
    found = _TOP_ON_HOST(backend, x, k, largest)
    is_long = x.shape[-1] >= max(limits.selection_row, 8 * k)
    if found is None and is_long and k > 0 and x.dtype is not torch.bool:
        return _by_two_selections(backend, sort_keys(x.detach()), k, largest)
    return found


def _by_two_selections(backend: Backend, x: Tensor, k: int, largest: bool) -> Tensor:
    """Top-k with ties broken by index, where `torch.topk` breaks them arbitrarily.

    The first selection finds the k-th value, `bar`. The second ranks by scores that never tie.
    """
    length = x.shape[-1]
    bar = x.topk(k, largest=largest).values[..., -1:]
    earliness = torch.arange(length, 0, -1, device=x.device)
    (scores,) = fused(backend, _scores, x, bar, earliness, length, largest)
    # Equal values come out in the order of their indices, which the stable sort keeps.
    chosen: Tensor = scores.topk(k).indices
    return chosen.gather(-1, x.gather(-1, chosen).argsort(descending=largest, stable=True))


def _scores(
    backend: Backend, x: Array, bar: Array, earliness: Array, length: int, largest: bool
) -> tuple[Array]:
    greater, lesser = (x, bar) if largest else (bar, x)
    beats = (greater > lesser) | ((greater != greater) & (lesser == lesser))
    ties = (x == bar) | ((x != x) & (bar != bar))
    return (backend.xp.where(beats, earliness + length, earliness * ties),)
