"""Functions that share their rule with many others: elementwise ones, reductions and scans."""

from functools import partial
from typing import Any

from numpy.lib.array_utils import normalize_axis_tuple

from ..array import ShapeArray
from ..rules import family, native, shape_of, trial, unchanged
from ..sizes import Sizes, broadcast, plus, replaced, without

_ELEMENTWISE = """
    abs acos acosh add asin asinh atan atan2 atanh bitwise_and bitwise_invert bitwise_left_shift
    bitwise_or bitwise_right_shift bitwise_xor ceil clip conj copysign cos cosh divide equal exp
    expm1 floor floor_divide greater greater_equal hypot imag isfinite isinf isnan less less_equal
    log log10 log1p log2 logaddexp logical_and logical_not logical_or logical_xor maximum minimum
    multiply negative nextafter not_equal positive pow real reciprocal remainder round sign signbit
    sin sinh sqrt square subtract tan tanh trunc where
"""
_SAME_SHAPE = "argsort astype flip full_like isin ones_like roll sort tril triu zeros_like"


def _broadcast(*operands: Any, **bounds: Any) -> Sizes:
    return broadcast(*map(shape_of, (*operands, *bounds.values())))


def reduced(x: ShapeArray, /, *, axis: Any = None, keepdims: bool = False, **_: Any) -> Sizes:
    axes = _axes(x, axis)
    if keepdims:
        return tuple(1 if each in axes else size for each, size in enumerate(x.shape))
    return without(x.shape, axes)


def _chosen(x: ShapeArray, /, *, axis: Any = None, keepdims: bool = False) -> Sizes:
    if any(x.shape[each] == 0 for each in _axes(x, axis)):
        raise ValueError(f"an empty axis has no extreme, got shape {x.shape}")
    return reduced(x, axis=axis, keepdims=keepdims)


def _scanned(
    x: ShapeArray, /, *, axis: Any = None, include_initial: bool = False, **_: Any
) -> Sizes:
    shape = x.shape or (1,)
    return replaced(shape, axis or 0, plus(shape[axis or 0], include_initial))


def _axes(x: ShapeArray, axis: Any) -> tuple[int, ...]:
    return normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)


FAMILIES = {
    **family(native, _ELEMENTWISE, _broadcast),
    **family(native, _SAME_SHAPE, unchanged),
    **family(native, "all any count_nonzero mean prod sum", reduced),
    **family(native, "argmax argmin max min", _chosen),
    **family(native, "cumulative_prod cumulative_sum", _scanned),
    **family(native, "searchsorted", lambda ordered, values, **_: shape_of(values)),
    **{name: partial(trial, getattr(native, name)) for name in ("can_cast", "result_type")},
    "finfo": lambda x: native.finfo(x.dtype if isinstance(x, ShapeArray) else x),
    "iinfo": lambda x: native.iinfo(x.dtype if isinstance(x, ShapeArray) else x),
}
