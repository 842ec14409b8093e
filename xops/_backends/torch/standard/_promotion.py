"""Promotion and casting by the standard's rules.

PyTorch refuses to promote uint16, uint32 and uint64, ignores the precision of a 0-d tensor beside a
larger one, and allows narrowing casts in `can_cast`. The faults below were seen in PyTorch 2.13.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..unsigned import WIDE_UNSIGNED

SIGNED = (torch.int8, torch.int16, torch.int32, torch.int64)
UNSIGNED = (torch.uint8, *WIDE_UNSIGNED)
EXACT = (torch.bool, *SIGNED, *UNSIGNED)
HALF = (torch.float16, torch.bfloat16)
REAL_FLOATING = (*HALF, torch.float32, torch.float64)
COMPLEX = (torch.complex64, torch.complex128)

INTEGER_RANGE = {d: (torch.iinfo(d).min, torch.iinfo(d).max) for d in (*SIGNED, *UNSIGNED)}
# The largest finite value, and the point from which rounding gives infinity.
_FLOAT_LIMITS = {
    d: (torch.finfo(d).max, torch.finfo(d).max * (1 + torch.finfo(d).eps / 4))
    for d in REAL_FLOATING
}
_LARGEST_HALF = torch.finfo(torch.float16).max


def dtype_name(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def _promote_pair(a: torch.dtype, b: torch.dtype) -> torch.dtype:
    if a in EXACT and b in EXACT:
        promoted: torch.dtype = getattr(torch, np.promote_types(dtype_name(a), dtype_name(b)).name)
        return promoted
    return torch.promote_types(WIDE_UNSIGNED.get(a, a), WIDE_UNSIGNED.get(b, b))


def _casts_safely(a: torch.dtype, b: torch.dtype) -> bool:
    if a in HALF and b in HALF:
        return a is b
    source, target = ("float16" if dtype in HALF else dtype_name(dtype) for dtype in (a, b))
    return bool(np.can_cast(source, target))


_DTYPES = (*EXACT, *REAL_FLOATING, *COMPLEX)
PROMOTED = {a: {b: _promote_pair(a, b) for b in _DTYPES} for a in _DTYPES}
_SAFE_CASTS = {a: {b: _casts_safely(a, b) for b in _DTYPES} for a in _DTYPES}


def beside_scalar(dtype: torch.dtype, value: complex) -> torch.dtype:
    """Promote with a Python scalar, which can raise the kind but not the precision."""
    if isinstance(value, float):
        return torch.get_default_dtype() if dtype in EXACT else dtype
    if isinstance(value, complex):
        return PROMOTED[torch.get_default_dtype() if dtype in EXACT else dtype][torch.complex64]
    return torch.int64 if dtype is torch.bool and not isinstance(value, bool) else dtype


def result_type(*arrays_and_dtypes: Any) -> torch.dtype:
    dtype = torch.bool
    scalars = []
    for item in arrays_and_dtypes:
        if isinstance(item, torch.dtype):
            dtype = PROMOTED[dtype][item]
        elif isinstance(item, Tensor):
            dtype = PROMOTED[dtype][item.dtype]
        else:
            scalars.append(item)
    for value in scalars:
        dtype = beside_scalar(dtype, value)
    return dtype


def can_cast(from_: torch.dtype | Tensor, to: torch.dtype, /) -> bool:
    return _SAFE_CASTS[from_.dtype if isinstance(from_, Tensor) else from_][to]


def storable(value: Any, dtype: torch.dtype | None) -> Any:
    """Convert a scalar as NumPy does: PyTorch wraps integers and refuses to round to infinity."""
    # torch.compile cannot order a NaN, hence each `value == value`.
    if type(value) is float and value == value and abs(value) <= _LARGEST_HALF:
        return value
    if dtype in _FLOAT_LIMITS and not isinstance(value, complex):
        largest, overflow = _FLOAT_LIMITS[dtype]
        if value == value and abs(value) > largest:
            return math.copysign(largest if abs(value) < overflow else math.inf, value)
        return value + 0.0 if isinstance(value, int) else value
    if dtype in INTEGER_RANGE and isinstance(value, int):
        low, high = INTEGER_RANGE[dtype]
        if not low <= value <= high:
            raise OverflowError(f"Python integer {value} out of bounds for {dtype_name(dtype)}")
    return value


def scalar_tensor(value: Any, dtype: torch.dtype, device: torch.device) -> Tensor:
    # A fill runs on the device, where a copy from the host would wait for it.
    return torch.full((), storable(value, dtype), dtype=dtype, device=device)


def promote(x1: Any, x2: Any) -> tuple[Tensor, Tensor]:
    """Make two tensors of one dtype out of tensors and Python scalars."""
    if not isinstance(x2, Tensor):
        if not isinstance(x1, Tensor):
            x1 = torch.full((), x1)
        dtype = beside_scalar(x1.dtype, x2)
        return cast(x1, dtype), scalar_tensor(x2, dtype, x1.device)
    if not isinstance(x1, Tensor):
        dtype = beside_scalar(x2.dtype, x1)
        return scalar_tensor(x1, dtype, x2.device), cast(x2, dtype)
    if x1.dtype is x2.dtype:
        return x1, x2
    dtype = PROMOTED[x1.dtype][x2.dtype]
    return cast(x1, dtype), cast(x2, dtype)


def promote_all(arrays: Sequence[Tensor]) -> Sequence[Tensor]:
    dtype = arrays[0].dtype
    for x in arrays:
        if x.dtype is not dtype:
            dtype = result_type(*arrays)
            return [cast(x, dtype) for x in arrays]
    return arrays


def cast(x: Tensor, dtype: torch.dtype) -> Tensor:
    return x if x.dtype is dtype else x.to(dtype=dtype)
