"""Creation and inspection, for every dtype and for values beyond int64.

The faults below were seen in PyTorch 2.13 and array-api-compat 1.16.
"""

from contextlib import suppress
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...._compat import compat_module
from ..unsigned import signed_scalar
from ._promotion import COMPLEX, EXACT, SIGNED, dtype_name, storable

compat = compat_module("torch")

_CPU = 1  # as DLPack numbers devices
_NATIVE_RANGES = (*SIGNED, torch.uint8, torch.float32, torch.float64)
_STANDARD_DTYPES = (*EXACT, torch.float32, torch.float64, *COMPLEX)


def asarray(
    obj: Any, /, *, dtype: torch.dtype | None = None, device: Any = None, copy: bool | None = None
) -> Tensor:
    # `torch.asarray` drops `requires_grad` in older versions of PyTorch, though not in 2.13.
    if isinstance(obj, Tensor):
        if dtype is None and device is None and not copy:
            return obj
        result = obj.to(device=device, dtype=dtype, copy=bool(copy))
        if copy is False and result is not obj:
            raise ValueError("asarray: another dtype or device needs a copy, but copy=False")
        return result
    if isinstance(obj, (int, float, complex)) and copy is not False:
        return full((), obj, dtype=dtype, device=device)
    return torch.asarray(obj, dtype=dtype, device=device, copy=copy)


def full(
    shape: Any, fill_value: Any, *, dtype: torch.dtype | None = None, device: Any = None
) -> Tensor:
    shape = shape if isinstance(shape, (tuple, list)) else (shape,)
    if dtype is None and isinstance(fill_value, float):
        dtype = torch.get_default_dtype()
    return torch.full(shape, storable(fill_value, dtype), dtype=dtype, device=device)


def full_like(
    x: Tensor, /, fill_value: Any, *, dtype: torch.dtype | None = None, device: Any = None
) -> Tensor:
    if dtype is None and device is None:
        return torch.full_like(x, storable(fill_value, x.dtype))
    return torch.full_like(x, storable(fill_value, dtype or x.dtype), dtype=dtype, device=device)


def from_dlpack(x: Any, /, *, device: Any = None, copy: bool | None = None) -> Tensor:
    """PyTorch ends the process on a negative stride."""
    if not isinstance(x, Tensor) and not hasattr(x, "strides") and x.__dlpack_device__()[0] == _CPU:
        with suppress(BufferError, RuntimeError):  # NumPy has no bfloat16
            seen = np.from_dlpack(x)
            x = seen if min(seen.strides, default=0) < 0 else x
    if min(getattr(x, "strides", ()), default=0) < 0:
        if copy is False:
            raise BufferError("from_dlpack: a negative stride needs a copy, but copy=False")
        x = x.copy()
    return compat.from_dlpack(x, device=device, copy=copy)  # type: ignore[no-any-return]


def arange(
    start: int,
    /,
    stop: int | None = None,
    step: int = 1,
    *,
    dtype: torch.dtype | None = None,
    device: Any = None,
) -> Tensor:
    """PyTorch lacks several dtypes, and raises if `step` points away from `stop`."""
    if stop is None:
        start, stop = 0, start
    dtype = torch.int64 if dtype is None else dtype
    if (step > 0 and stop <= start) or (step < 0 and stop >= start):
        return torch.empty(0, dtype=dtype, device=device)
    if dtype in _NATIVE_RANGES and abs(start) + abs(stop) + abs(step) < 2**53:
        return torch.arange(start, stop, step, dtype=dtype, device=device)
    # For some dtypes PyTorch counts the elements in float64, which miscounts between large ends.
    count = int(-((start - stop) // step))
    start, step = (signed_scalar(value % 2**64, torch.uint64) for value in (start, step))
    return torch.arange(count, device=device).mul(step).add(start).to(dtype)


def finfo(type: torch.dtype | Tensor, /) -> torch.finfo:
    return torch.finfo(type.dtype if isinstance(type, Tensor) else type)


def iinfo(type: torch.dtype | Tensor, /) -> torch.iinfo:
    return torch.iinfo(type.dtype if isinstance(type, Tensor) else type)


class __array_namespace_info__(compat.__array_namespace_info__):  # type: ignore[misc,name-defined]
    """array-api-compat omits uint16, uint32 and uint64, and always names the CPU as default."""

    def default_device(self) -> torch.device:
        return torch.get_default_device()

    def dtypes(self, *, device: Any = None, kind: Any = None) -> dict[str, torch.dtype]:
        native = super().dtypes(device=device).values()
        return {
            dtype_name(dtype): dtype
            for dtype in _STANDARD_DTYPES
            if (dtype in native or dtype in EXACT) and (kind is None or compat.isdtype(dtype, kind))
        }
