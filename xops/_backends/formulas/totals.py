"""Sums that stay accurate in single precision, however long they are.

The repairs that use them name the library's fault and its version.
"""

from collections.abc import Callable
from typing import Any

from ..._dtypes import SHORT_SUM
from ..._shapes import along, listed, slice_length
from ..._types import Array, DType, Namespace

_BLOCK = SHORT_SUM // 4  # the errors of several levels of blocks add up


def axis_by_axis(reduce: Callable[..., Array], x: Array, axis: Any, keepdims: bool) -> Array:
    """For libraries that add pairwise along one axis, but in order across the others."""
    axes = listed(axis, x.ndim)
    for each in sorted(axes, key=lambda each: x.shape[each], reverse=True):
        x = reduce(x, axis=each, keepdims=True)
    return x if keepdims else x.squeeze(axes)


def running_sum_in_blocks(xp: Namespace, x: Array, axis: int) -> Array:
    """Running sums within blocks, each added to the running sum of the blocks before it."""
    length = x.shape[axis]
    if length <= _BLOCK:
        return xp.cumulative_sum(x, axis=axis)
    within = xp.cumulative_sum(_in_blocks(xp, x, axis), axis=axis + 1)
    totals = running_sum_in_blocks(xp, within[along(axis + 1, -1)], axis)
    first, earlier = totals[along(axis, slice(1))], totals[along(axis, slice(-1))]
    before = xp.expand_dims(xp.concat([xp.zeros_like(first), earlier], axis=axis), axis=axis + 1)
    shape = (*x.shape[:axis], within.shape[axis] * _BLOCK, *x.shape[axis + 1 :])
    return xp.reshape(before + within, shape)[along(axis, slice(length))]


def _in_blocks(xp: Namespace, x: Array, axis: int) -> Array:
    """`x` padded with zeros, and with `axis` split in two: the block, and the position in it."""
    padding = xp.zeros_like(x[along(axis, slice(-x.shape[axis] % _BLOCK))])
    padded = xp.concat([x, padding], axis=axis)
    count = padded.shape[axis] // _BLOCK
    return xp.reshape(padded, (*x.shape[:axis], count, _BLOCK, *x.shape[axis + 1 :]))


class AccurateTotals:
    """A library's namespace, with sums that assume nothing of the order in which it adds."""

    def __init__(self, xp: Namespace) -> None:
        self._xp = xp
        wider = {"float16": "float64", "float32": "float64", "complex64": "complex128"}
        self._wider = {name: wide for name, wide in wider.items() if hasattr(xp, name)}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._xp, name)

    def sum(
        self, x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False
    ) -> Array:
        xp = self._xp
        if not self._drifts(x, axis, dtype):
            return xp.sum(x, axis=axis, dtype=dtype, keepdims=keepdims)
        x = x if dtype is None else xp.astype(x, dtype, copy=False)
        return xp.astype(self._long_sum(x, axis, keepdims), x.dtype)

    def mean(self, x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
        if not self._drifts(x, axis, None):
            return self._xp.mean(x, axis=axis, keepdims=keepdims)
        return self._xp.astype(self._long_sum(x, axis, keepdims) / slice_length(x, axis), x.dtype)

    def cumulative_sum(
        self, x: Array, /, *, axis: Any = None, dtype: DType = None, include_initial: bool = False
    ) -> Array:
        xp = self._xp
        if not self._drifts(x, axis, dtype):
            return xp.cumulative_sum(x, axis=axis, dtype=dtype, include_initial=include_initial)
        x, axis = x if dtype is None else xp.astype(x, dtype, copy=False), (axis or 0) % x.ndim
        if include_initial:
            x = xp.concat([xp.zeros_like(x[along(axis, slice(1))]), x], axis=axis)
        if (wide := self._wide(x)) is None:
            return running_sum_in_blocks(xp, x, axis)
        return xp.astype(xp.cumulative_sum(x, axis=axis, dtype=wide), x.dtype)

    def vecdot(self, x1: Array, x2: Array, /) -> Array:
        xp = self._xp
        if not self._drifts(x1, -1, xp.result_type(x1, x2)):
            return xp.vecdot(x1, x2)
        return self.sum(xp.conj(x1) * x2, axis=-1)

    def _drifts(self, x: Array, axis: Any, dtype: DType) -> bool:
        dtype = x.dtype if dtype is None else dtype
        is_narrow = any(dtype == getattr(self._xp, name) for name in self._wider)
        return is_narrow and (slice_length(x, axis) or 0) > SHORT_SUM

    def _wide(self, x: Array) -> DType | None:
        xp = self._xp
        name = next(wide for own, wide in self._wider.items() if x.dtype == getattr(xp, own))
        return xp.__array_namespace_info__().dtypes(device=x.device, kind=None).get(name)

    def _long_sum(self, x: Array, axis: Any, keepdims: bool) -> Array:
        xp, axes = self._xp, listed(axis, x.ndim)
        if (wide := self._wide(x)) is not None:
            return xp.sum(x, axis=axes, dtype=wide, keepdims=keepdims)
        for each in axes:
            while x.shape[each] > _BLOCK:
                x = xp.sum(_in_blocks(xp, x, each), axis=each + 1)
            x = xp.sum(x, axis=each, keepdims=True)
        return x if keepdims else xp.squeeze(x, axis=axes)
