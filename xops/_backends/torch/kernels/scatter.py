"""Updates by index.

The faults below were seen in PyTorch 2.13.
"""

import math

import torch
from torch import Tensor

from .... import _host
from .... import _primitives as prims
from ...._dtypes import SHORT_SUM
from ...._host import core
from ...._primitives.backend import Backend
from ...._primitives.tuning import enabled, limits
from ...._types import Array
from ..crossing import ANY_THREADS, on_host
from ..modes import are_plain, are_unwatched, has_float64, is_transformed, may_be_differentiated
from ..unsigned import WIDE_UNSIGNED, as_signed, from_keys, from_signed, to_keys

_BY_CORE = on_host(_host.scatter, ANY_THREADS)
_NATIVE_NAMES = {"sum": "sum", "prod": "prod", "min": "amin", "max": "amax"}
_ON_BOOLS = {"set": "set", "sum": "max", "prod": "min", "min": "min", "max": "max"}


def scatter(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    if not values.numel() or (reduce in ("sum", "prod") and backend.traits[x.dtype].is_half):
        return None
    if _suits_host(x, indices, values):
        if _drifts(x, indices, reduce) and core.is_on():
            return _BY_CORE(backend, x, indices, values, reduce)
        return _scatter_into(x.clone(), indices, values, reduce)
    if _drifts(x, indices, reduce):
        if reduce == "sum" and not is_transformed() and may_be_differentiated(x, values):
            # The derivative rule takes over, so that autograd records no float64 copies.
            return None
        if not has_float64(x.device):
            return None
        wide = torch.promote_types(x.dtype, torch.float64)
        return prims.scatter(backend, x.to(wide), indices, values.to(wide), reduce).to(x.dtype)
    if x.dtype is torch.bool:
        return _scattered(x.byte(), indices, values.byte(), _ON_BOOLS[reduce]).bool()
    if reduce in ("min", "max"):
        return from_keys(_scattered(to_keys(x), indices, to_keys(values), reduce), x.dtype)
    if reduce == "prod" and (x.is_complex() or not are_unwatched(x, values)):
        return None  # CUDA lacks complex products, and the native gradient divides by the factors
    return from_signed(_scattered(as_signed(x), indices, as_signed(values), reduce), x.dtype)


def scatter_over(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    rounds = reduce in ("sum", "prod") and backend.traits[x.dtype].is_half
    suits = values.numel() and not rounds and _suits_host(x, indices, values)
    return _scatter_into(x, indices, values, reduce) if suits else None


def _drifts(x: Tensor, indices: Tensor, reduce: str) -> bool:
    is_single = x.dtype in (torch.float32, torch.complex64)
    return is_single and reduce in ("sum", "prod") and len(indices) > SHORT_SUM


def _suits_host(x: Tensor, *operands: Tensor) -> bool:
    """Whether `_scatter_into` applies.

    It relies on the CPU's kernels, which apply the updates along an axis in order.
    """
    return enabled.crossing and x.dtype not in WIDE_UNSIGNED and are_plain(x, *operands)


def _scatter_into(target: Tensor, indices: Tensor, values: Tensor, reduce: str) -> Tensor:
    """Scatter in place along axis 0."""
    if _drifts(target, indices, reduce):
        dtype = torch.promote_types(target.dtype, torch.float64)
        values = values.to(dtype)
        if len(target) < limits.sparse_slots * len(indices):
            return target.copy_(_scatter_into(target.to(dtype), indices, values, reduce))
        wide = torch.empty_like(target, dtype=dtype)  # only the indexed rows are filled
        wide[indices] = target[indices].to(dtype)
        target[indices] = _scatter_into(wide, indices, values, reduce)[indices].to(target.dtype)
        return target
    if target.dtype is torch.bool:
        _scatter_into(
            target.view(torch.uint8), indices, values.view(torch.uint8), _ON_BOOLS[reduce]
        )
        return target
    across_rows = target.ndim > 1 and target.stride(0) > 1
    if across_rows:
        if reduce == "set":
            return _copy_rows(target, indices, values)
        if reduce == "sum" and math.prod(target.shape[1:]) >= limits.wide_row:
            return target.index_add_(0, indices, values)
    # The kernels run their inner loop along the axis only if it is the last.
    axis = 0 if across_rows else -1
    lanes, index, values = [x.movedim(0, axis) for x in (target, _spread(indices, values), values)]
    if reduce == "set":
        lanes.scatter_(axis, index, values)
    elif reduce == "sum":
        lanes.scatter_add_(axis, index, values)
    else:
        lanes.scatter_reduce_(axis, index, values, _NATIVE_NAMES[reduce])
    return target


def _copy_rows(target: Tensor, indices: Tensor, values: Tensor) -> Tensor:
    """`index_copy_` moves whole rows, but in no fixed order, so it is given each index once."""
    if not any(values.stride()) and target.itemsize > 1:  # it is slow on bytes
        return target.index_fill_(0, indices, values.as_strided((), ()))
    if values.stride(0) == 0:  # all rows are the same, so order does not matter
        return target.index_put_((indices,), values)
    order = torch.arange(len(indices))
    last = indices.new_empty(len(target)).scatter_(0, indices, order)
    kept = (last.index_select(0, indices) == order).nonzero()[:, 0]
    if len(kept) < len(indices):
        indices, values = indices.index_select(0, kept), values.index_select(0, kept)
    return target.index_copy_(0, indices, values)


def _scattered(x: Tensor, indices: Tensor, values: Tensor, reduce: str) -> Tensor:
    """Out of place, on any device and under any transform."""
    if reduce == "sum":
        return x.scatter_add(0, _spread(indices, values), values)
    if reduce != "set":
        return x.scatter_reduce(0, _spread(indices, values), values, _NATIVE_NAMES[reduce])
    # Racing writes would leave any of the values, and give each of them the gradient.
    order = torch.arange(indices.shape[0], device=x.device)
    last = torch.full((x.shape[0],), -1, device=x.device).scatter_reduce(0, indices, order, "amax")
    return torch.where(_spread(last >= 0, x), values.index_select(0, last.clamp(min=0)), x)


def _spread(column: Tensor, rows: Tensor) -> Tensor:
    return column.reshape(-1, *(1,) * (rows.ndim - 1)).expand(rows.shape)
