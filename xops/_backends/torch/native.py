"""Ops that one PyTorch function answers as their bodies do, at least twice as fast.

They run only where nothing records or traces, so that every gradient is the body's.
"""

import cmath
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._host import fused
from ..._primitives.backend import Backend
from ..._trees import leaves
from ..._types import Array
from ..natives import elementwise, is_axis, native, unless_refused
from ..registry import NUMPY
from .crossing import ANY_THREADS, on_host
from .modes import are_plain, are_unwatched
from .standard._promotion import COMPLEX, EXACT, SIGNED

_FLOATS = (torch.float32, torch.float64)


def _if_finite(function: Callable[..., Tensor]) -> Callable[..., Array]:
    """For a function whose every fault shows as NaN or an infinity, where looking is free."""

    def checked(*args: Any, **options: Any) -> Array:
        if not are_plain(args[0]):
            return None
        result = function(*args, **options)
        return result if cmath.isfinite(result.sum().item()) else None

    return checked


def _by_numpy(function: Callable[..., Any]) -> Callable[..., Any]:
    return partial(on_host(function), None)


def _is_exponent(x1: Tensor, x2: Any, /) -> bool:
    suits = type(x2) is Tensor and x2.dtype in SIGNED and are_plain(x1, x2)
    return suits and x2.layout is torch.strided and x2.shape == x1.shape


def _ldexp(x1: Tensor, x2: Tensor) -> Tensor:
    return torch.ldexp(x1, x2.clamp(-(2**31), 2**31 - 1) if x2.dtype is torch.int64 else x2)


def _is_normal_sigmoid(x: Tensor, /) -> bool:
    """Further down, PyTorch gives 0 for what should be subnormal."""
    return are_plain(x) and x.numel() > 0 and bool(x.min() > math.log(torch.finfo(x.dtype).tiny))


def _has_whole_lanes(x: Tensor, indices: Any, values: Any, /, axis: Any, *, inplace: Any) -> bool:
    """On the CPU, `scatter` checks each index, and takes those of a lane in order."""
    return (
        inplace is False
        and are_plain(x, indices, values)
        and (indices.dtype, values.dtype) == (torch.int64, x.dtype)
        and type(axis) is int
        and axis in (-1, x.ndim - 1)
        and x.ndim == indices.ndim > 0
        and (indices.shape[:-1], values.shape) == (x.shape[:-1], indices.shape)
    )


def _is_by_index(values: Any, indices: Any, reduce: Any) -> bool:
    """Single precision would drift. On the CPU, `scatter_reduce` checks each index."""
    return (
        reduce in ("sum", "min", "max")
        and are_plain(values, indices)
        and (values.dtype, indices.dtype) == (torch.float64, torch.int64)
        and values.ndim == 1
        and values.shape == indices.shape
    )


def _scatter(x: Tensor, indices: Tensor, values: Tensor, reduce: str) -> Tensor:
    return x.scatter_reduce(0, indices, values, reduce if reduce == "sum" else f"a{reduce}")


_ENTRIES = {
    "angle": elementwise(torch.angle, COMPLEX),
    # Greater powers of ten are not exact.
    "around": native(
        _if_finite(lambda a, decimals: a.round(decimals=decimals)),
        _FLOATS,
        lambda a, decimals: type(decimals) is int and abs(decimals) <= 22,
    ),
    # A dot product would drift in single precision.
    "average": native(
        _if_finite(lambda a, weights: a.dot(weights) / weights.sum()),
        [torch.float64],
        lambda a, *, weights: (
            are_plain(weights)
            and weights.dtype is a.dtype
            and weights.shape == a.shape == (a.numel(),)
        ),
    ),
    "bincount": native(
        unless_refused(torch.bincount, RuntimeError),
        SIGNED,
        lambda x, /, *, minlength=0: are_plain(x) and type(minlength) is int,
    ),
    "bitwise_count": elementwise(_by_numpy(np.bitwise_count), EXACT[1:]),
    "diag_embed": native(torch.diag_embed, _FLOATS, lambda x, /: x.ndim and x.numel() < 2**22),
    "exp2": elementwise(torch.exp2, _FLOATS),
    "fmod": elementwise(_if_finite(torch.fmod), _FLOATS, 2),  # NaN once the quotient overflows
    "frexp": elementwise(lambda x: tuple(torch.frexp(x)) if x.is_cpu else None, _FLOATS),
    "isneginf": elementwise(torch.isneginf, _FLOATS),
    "isposinf": elementwise(torch.isposinf, _FLOATS),
    "lerp": elementwise(_if_finite(torch.lerp), _FLOATS, 3),  # the ends' difference can overflow
    "logaddexp2": elementwise(torch.logaddexp2, _FLOATS, 2),
    "nan_to_num": elementwise(torch.nan_to_num, _FLOATS),
    # Across several axes, PyTorch adds in order.
    "nansum": native(
        lambda a, axis=0: torch.nansum(a, axis),
        _FLOATS,
        lambda a, axis=None: is_axis(axis, a) and (a.ndim == 1 or axis is not None),
    ),
    "packbits": native(
        _by_numpy(np.packbits), EXACT, lambda a, /, axis=None: a.ndim and is_axis(axis, a)
    ),
    "put_along_axis": native(
        unless_refused(
            lambda x, indices, values, axis, inplace: x.scatter(axis, indices, values), RuntimeError
        ),
        _FLOATS,
        _has_whole_lanes,
    ),
    "scatter": native(
        unless_refused(_scatter, RuntimeError),
        [torch.float64],
        lambda x, indices, values, /, *, reduce: (
            x.ndim == 1 and _is_by_index(values, indices, reduce)
        ),
    ),
    "sigmoid": native(torch.sigmoid, _FLOATS, _is_normal_sigmoid),
    "unpackbits": native(
        _by_numpy(np.unpackbits),
        [torch.uint8],
        lambda a, /, axis=None: a.numel() and a.ndim and is_axis(axis, a),
    ),
}
if torch.__version__ >= "2.13":  # before that, it formed the power of two first
    _ENTRIES["ldexp"] = native(_ldexp, _FLOATS, _is_exponent)

# In float64, these are as accurate as the formulas beside their roots and in their tails.
_SPECIAL = ("erf", "erfc", "i0e", "i1e", "log_ndtr", "ndtri")
_ENTRIES |= {
    f"special.{name}": elementwise(getattr(torch.special, name), [torch.float64])
    for name in _SPECIAL
}


def _unwatched(entry: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(backend: Backend, /, *args: Any, **options: Any) -> Any:
        is_free = are_unwatched(*leaves(args, torch.is_tensor))
        return entry(backend, *args, **options) if is_free else None

    return guarded


def _fused(name: str) -> Callable[..., Any]:
    """NumPy's entry, which is one call of the core."""
    crossed = on_host(partial(NUMPY.natives[name], NUMPY), ANY_THREADS)

    def entry(backend: Backend, /, *args: Any, **options: Any) -> Any:
        is_plain = args and backend.is_clean(args[0]) and args[0].dtype in _FLOATS
        if not is_plain or any(isinstance(x, np.ndarray) for x in (*args, *options.values())):
            return None
        return crossed(backend, *args, **options)

    return entry


NATIVES = {
    **{name: _fused(name) for name in NUMPY.natives if name in fused.OPS},
    **{name: _unwatched(entry) for name, entry in _ENTRIES.items()},
}
