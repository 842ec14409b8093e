"""Whole ops in one call of the compiled core, for their plainest arguments.

Each takes an op's own arguments, of which the first is an array of float32 or float64, and returns
None to leave the call, and so every error, to the op's body.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._types import Shape
from . import core
from .core import compiled, threads_for
from .keys import Values


def _lanes(
    x: Values, axis: Any, keepdims: Any, in_order: bool = False
) -> tuple[Values, Shape] | None:
    """`x` in the shape (outer, length, inner), and the shape of its reduction."""
    if not x.size or not x.ndim or type(keepdims) is not bool:
        return None
    if axis is None:
        is_transposed = x.flags.f_contiguous and not in_order
        shape, before, after = (1, -1, 1), (), ()
        x, middle = x.T if is_transposed else x, (1,) * x.ndim
    elif type(axis) is int and -x.ndim <= axis < x.ndim:
        before, after, middle = x.shape[:axis], x.shape[axis:][1:], (1,)
        shape = math.prod(before), x.shape[axis], math.prod(after)
    else:
        return None
    try:
        return core.ready(x.reshape(shape, copy=False)), (*before, *middle * keepdims, *after)
    except ValueError:  # the body takes it in pieces, where this would copy it whole
        return None


def _reduced(kernel: Any, a: Values, axis: Any, keepdims: Any, *options: Any) -> Any:
    if (found := _lanes(a, axis, keepdims)) is None:
        return None
    out = np.empty(found[1], a.dtype)
    kernel(found[0], out, *options, threads_for(a.size))
    return out


def _as_scalar(x: Values | None) -> Any:
    return x if x is None or x.ndim else x[()]


def nansum(a: Values, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _as_scalar(_reduced(compiled.nan_total, a, axis, keepdims, False))


def nanmean(a: Values, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _reduced(compiled.nan_total, a, axis, keepdims, True)


def _spread(rooted: bool) -> Callable[..., Any]:
    def spread(a: Values, axis: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
        is_plain = type(ddof) is int and 0 <= ddof < 2**53
        return _reduced(compiled.nan_spread, a, axis, keepdims, ddof, rooted) if is_plain else None

    return spread


def _extreme(largest: bool) -> Callable[..., Any]:
    def extreme(a: Values, axis: Any = None, *, keepdims: Any = False) -> Any:
        return _as_scalar(_reduced(compiled.nan_extreme, a, axis, keepdims, largest))

    return extreme


def _position(largest: bool) -> Callable[..., Any]:
    def position(a: Values, axis: Any = None, *, keepdims: Any = False) -> Any:
        if (found := _lanes(a, axis, keepdims, in_order=True)) is None:
            return None
        out = np.empty(found[1], np.int64)
        is_found = compiled.nan_position(found[0], out, largest, threads_for(a.size))
        return _as_scalar(out) if is_found else None

    return position


def softmax(x: Values, /, axis: Any = -1) -> Any:
    found = _lanes(x, axis, False, in_order=True)
    if found is None or found[0].shape[2] > 1:
        return None
    out = core.empty(x.shape, x.dtype)
    compiled.softmax(found[0][..., 0], out, threads_for(4 * x.size))
    return out


def logsumexp(a: Values, axis: Any = None, *, keepdims: Any = False) -> Any:
    found = _lanes(a, axis, keepdims)
    if found is None or found[0].shape[2] > 1:
        return None
    out = np.empty(found[1], a.dtype)
    compiled.logsumexp(found[0][..., 0], out, threads_for(4 * a.size))
    return out


def segment_reduce(x: Values, ids: Any, /, reduce: Any, *, num_segments: Any = None) -> Any:
    is_plain = type(ids) is np.ndarray and ids.dtype == np.int64 and x.ndim == ids.ndim == 1
    if not (is_plain and len(x) == len(ids) > 0 and type(reduce) is str and reduce in _STARTS):
        return None
    count = int(ids.max()) + 1 if num_segments is None else num_segments
    if type(count) is not int or not 0 < count < 2**32:
        return None
    totals = np.full(count, _STARTS[reduce])
    sizes = np.zeros(count, np.int64) if reduce == "mean" else None
    arguments = core.ready(x)[:, None], core.ready(ids), reduce.replace("mean", "sum")
    if not compiled.reduce_by_index(*arguments, totals, sizes, threads_for(x.size)):
        return None
    with np.errstate(all="ignore"):
        return (totals if sizes is None else totals / sizes).astype(x.dtype, copy=False)


_STARTS = {"sum": 0.0, "mean": 0.0, "prod": 1.0, "min": math.inf, "max": -math.inf}


def _is_real(*values: Any) -> bool:
    return all(type(x) is float or (type(x) is int and abs(x) < 2**24) for x in values)


def _is_flat(x: Values) -> bool:
    return x.ndim == 1 or (x.ndim > 1 and x.flags.c_contiguous)


def nan_to_num(x: Values, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    largest = _LARGEST[x.dtype]
    fills = nan, largest if posinf is None else posinf, -largest if neginf is None else neginf
    if not (_is_flat(x) and _is_real(*fills)):
        return None
    out = core.empty(x.shape, x.dtype)
    compiled.nan_to_num(core.flat(x), *fills, out, threads_for(x.size))
    return out


_LARGEST = {dtype: float(np.finfo(dtype).max) for dtype in core.FLOATS}


def isclose(a: Values, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: Any = False) -> Any:
    if type(b) is not np.ndarray or (a.dtype, a.shape) != (b.dtype, b.shape):
        return None
    if not (_is_flat(a) and _is_flat(b) and _is_real(rtol, atol) and type(equal_nan) is bool):
        return None
    out = core.empty(a.shape, np.bool)
    compiled.isclose(core.flat(a), core.flat(b), rtol, atol, equal_nan, out, threads_for(a.size))
    return out


OPS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (isclose, logsumexp, nan_to_num, nanmean, nansum)},
    **{f.__name__: f for f in (segment_reduce, softmax)},
    "nanvar": _spread(rooted=False),
    "nanstd": _spread(rooted=True),
    "nanmin": _extreme(largest=False),
    "nanmax": _extreme(largest=True),
    "nanargmin": _position(largest=False),
    "nanargmax": _position(largest=True),
}
