"""Reductions and scans.

PyTorch reads `dim=()` as every axis (pytorch#29137), sums unsigned integers as signed, and drifts
in float32 sums over several axes. Its `prod` takes one axis, its `argmax` no bools, and its `all`
and `any` give uint8 for uint8. The faults below were seen in PyTorch 2.13.
"""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ...._compat import compat_module
from ...._dtypes import SHORT_SUM
from ...._shapes import listed
from ...formulas.totals import axis_by_axis, running_sum_in_blocks
from ..modes import has_float64, is_readable, is_transformed
from ..unsigned import WIDE_UNSIGNED, as_signed, from_keys, from_signed, to_keys
from ._promotion import COMPLEX, HALF, SIGNED, UNSIGNED, cast
from ._special_values import in_single_precision

compat = compat_module("torch")

Axis = int | tuple[int, ...] | None

_DRIFTING = {*HALF, torch.float32, torch.complex64}
_UNORDERED = {torch.bool, *WIDE_UNSIGNED}
_ACCUMULATED_AS_THEY_ARE = {*SIGNED, torch.float32, torch.float64, *COMPLEX}


def _reduce(native: Callable[..., Tensor], x: Tensor, axis: Axis, keepdims: bool) -> Tensor:
    if axis is None:
        return native(x, tuple(range(x.ndim)), True) if keepdims and x.ndim else native(x)
    return native(x.unsqueeze(0), 0) if axis == () else native(x, axis, keepdims)


def _accumulate(
    native: Callable[..., Tensor], x: Tensor, dtype: torch.dtype | None, *args: Any
) -> Tensor:
    """Run `native(x, *args)`, which widens integers to int64, so that it gives `dtype`."""
    if dtype is None:
        if x.dtype in UNSIGNED:
            return from_signed(native(x.long(), *args), torch.uint64)
        return native(x, *args)
    return cast(native(as_signed(cast(x, dtype)), *args), dtype)


def _sum(x: Tensor, axis: Axis, keepdims: bool) -> Tensor:
    return _reduce(torch.sum, x, axis, keepdims)


def _pairwise(x: Tensor, axis: Axis, keepdims: bool) -> Tensor:
    axes = listed(axis, x.ndim)
    if len(axes) < 2 or (len(axes) == x.ndim and is_readable(x) and x.is_contiguous()):
        return _sum(x, axis, keepdims)
    return axis_by_axis(torch.sum, x, axes, keepdims)  # type: ignore[no-any-return]


def sum(
    x: Tensor, /, *, axis: Axis = None, dtype: torch.dtype | None = None, keepdims: bool = False
) -> Tensor:
    if type(axis) is int and dtype is None and x.dtype in _ACCUMULATED_AS_THEY_ARE:
        return x.sum(axis, keepdims)
    if (dtype or x.dtype) in _DRIFTING and axis != ():
        return in_single_precision(
            lambda x: _pairwise(x, axis, keepdims), cast(x, dtype or x.dtype)
        )
    if dtype is None and x.dtype in _ACCUMULATED_AS_THEY_ARE and axis != ():
        return x.sum() if axis is None and not keepdims else x.sum(axis, keepdims)
    if x.dtype in UNSIGNED or dtype in WIDE_UNSIGNED or axis == ():
        return _accumulate(_sum, x, dtype, axis, keepdims)
    return x.sum(axis, keepdims, dtype=dtype)


def _prod(x: Tensor, axis: Axis, keepdims: bool) -> Tensor:
    if x.dtype in HALF:
        return _prod(x.float(), axis, keepdims).to(x.dtype)
    if axis is None:
        return torch.prod(x).reshape((1,) * x.ndim) if keepdims else torch.prod(x)
    if not isinstance(axis, tuple) or not axis:
        return _reduce(torch.prod, x, axis, keepdims)
    for each in axis:
        x = torch.prod(x, each, True)
    return x if keepdims else x.squeeze(axis)


def prod(
    x: Tensor, /, *, axis: Axis = None, dtype: torch.dtype | None = None, keepdims: bool = False
) -> Tensor:
    if dtype is None and x.dtype in _ACCUMULATED_AS_THEY_ARE and not isinstance(axis, tuple):
        return x.prod() if axis is None and not keepdims else _prod(x, axis, keepdims)
    return _accumulate(_prod, x, dtype, axis, keepdims)


def _scan(native: Callable[..., Tensor], identity: int) -> Callable[..., Tensor]:
    def scan(x: Tensor, axis: int, include_initial: bool) -> Tensor:
        result = native(x.float(), axis).to(x.dtype) if x.dtype in HALF else native(x, axis)
        if not include_initial:
            return result
        shape = list(x.shape)
        shape[axis] = 1
        return torch.cat([result.new_full(shape, identity), result], axis)

    def function(
        x: Tensor,
        /,
        *,
        axis: int | None = None,
        dtype: torch.dtype | None = None,
        include_initial: bool = False,
    ) -> Tensor:
        return _accumulate(scan, x if x.ndim else x[None], dtype, axis or 0, include_initial)

    return function


def _running_sum(x: Tensor, axis: int) -> Tensor:
    """Only PyTorch's eager CPU `cumsum` accumulates in double precision; the others drift."""
    if x.dtype not in _DRIFTING or is_readable(x) or x.shape[axis] <= SHORT_SUM:
        return x.cumsum(axis)
    if has_float64(x.device):
        return x.cumsum(axis, dtype=torch.promote_types(x.dtype, torch.float64)).to(x.dtype)
    return running_sum_in_blocks(compat, x, axis % x.ndim)  # type: ignore[no-any-return]


cumulative_sum = _scan(_running_sum, 0)
cumulative_prod = _scan(torch.cumprod, 1)


def _extreme(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def function(x: Tensor, /, *, axis: Axis = None, keepdims: bool = False) -> Tensor:
        if x.dtype in WIDE_UNSIGNED:
            return from_keys(_reduce(native, to_keys(x), axis, keepdims), x.dtype)
        return (
            native(x, axis, keepdims) if type(axis) is int else _reduce(native, x, axis, keepdims)
        )

    return function


max = _extreme(Tensor.amax)
min = _extreme(Tensor.amin)


def ordered(x: Tensor) -> Tensor:
    """Map to a dtype that PyTorch can search, keeping the order."""
    dtype = x.dtype
    return to_keys(x) if dtype in WIDE_UNSIGNED else x.to(torch.uint8) if dtype is torch.bool else x


def _position(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def function(x: Tensor, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
        if x.dtype in _UNORDERED:
            x = ordered(x)
        if axis is None and keepdims:  # under vmap, PyTorch would keep one axis only
            return native(x).reshape((1,) * x.ndim)
        return native(x, axis, keepdims)

    return function


argmax = _position(Tensor.argmax)
argmin = _position(Tensor.argmin)


def all(x: Tensor, /, *, axis: Axis = None, keepdims: bool = False) -> Tensor:
    return cast(_reduce(torch.all, as_signed(x), axis, keepdims), torch.bool)


def any(x: Tensor, /, *, axis: Axis = None, keepdims: bool = False) -> Tensor:
    return cast(_reduce(torch.any, as_signed(x), axis, keepdims), torch.bool)


def count_nonzero(x: Tensor, /, *, axis: Axis = None, keepdims: bool = False) -> Tensor:
    # Up to PyTorch 2.12, vmap has no rule for `count_nonzero`, and loops with a warning.
    if keepdims or axis == () or is_transformed():
        return _sum(as_signed(x) != 0, axis, keepdims)
    return torch.count_nonzero(as_signed(x), axis)


def mean(x: Tensor, /, *, axis: Axis = None, keepdims: bool = False) -> Tensor:
    if x.dtype in _DRIFTING and axis != () and (type(axis) is not int or x.dtype in HALF):
        count = math.prod([x.shape[each] for each in listed(axis, x.ndim)])
        return in_single_precision(lambda x: _pairwise(x, axis, keepdims) / count, x)
    return x.mean(axis, keepdims) if type(axis) is int else _reduce(Tensor.mean, x, axis, keepdims)
