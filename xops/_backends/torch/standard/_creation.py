"""Creation and inspection, for every dtype and for values beyond int64."""

from typing import Any

import array_api_compat.torch as compat
import torch
from torch import Tensor

from ..unsigned import signed_scalar
from ._promotion import COMPLEX, EXACT, SIGNED, dtype_name, storable

_NATIVE_RANGES = (*SIGNED, torch.uint8, torch.float32, torch.float64)
_STANDARD_DTYPES = (*EXACT, torch.float32, torch.float64, *COMPLEX)


def asarray(
    obj: Any, /, *, dtype: torch.dtype | None = None, device: Any = None, copy: bool | None = None
) -> Tensor:
    if isinstance(obj, Tensor):  # `torch.asarray` has its own ideas about `requires_grad`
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


def arange(
    start: Any,
    /,
    stop: Any = None,
    step: Any = 1,
    *,
    dtype: torch.dtype | None = None,
    device: Any = None,
) -> Tensor:
    if stop is None:
        start, stop = 0, start
    whole = not isinstance(start + stop + step, float)
    if dtype is None:
        dtype = torch.int64 if whole else torch.get_default_dtype()
    if (step > 0 and stop <= start) or (step < 0 and stop >= start):
        return torch.empty(0, dtype=dtype, device=device)
    if dtype in _NATIVE_RANGES and abs(start) + abs(stop) + abs(step) < 2**53:
        return torch.arange(start, stop, step, dtype=dtype, device=device)
    # PyTorch counts the elements in float64, which loses some between large ends.
    count = int(-((start - stop) // step))
    if whole and dtype in EXACT:
        start, step = (signed_scalar(value % 2**64, torch.uint64) for value in (start, step))
        return torch.arange(count, device=device).mul(step).add(start).to(dtype)
    if whole:
        steps = torch.arange(count, dtype=torch.float64, device=device)
        return (steps * float(step) + float(start)).to(dtype)
    ends = float(start), float(stop), float(step)
    return torch.arange(*ends, dtype=torch.float64, device=device).to(dtype)


def finfo(type: torch.dtype | Tensor, /) -> torch.finfo:
    return torch.finfo(type.dtype if isinstance(type, Tensor) else type)


def iinfo(type: torch.dtype | Tensor, /) -> torch.iinfo:
    return torch.iinfo(type.dtype if isinstance(type, Tensor) else type)


class __array_namespace_info__(compat.__array_namespace_info__):  # type: ignore[misc]
    """What PyTorch offers, now that uint16, uint32 and uint64 work."""

    def default_device(self) -> torch.device:
        return torch.get_default_device()

    def dtypes(self, *, device: Any = None, kind: Any = None) -> dict[str, torch.dtype]:
        native = super().dtypes(device=device).values()
        return {
            dtype_name(dtype): dtype
            for dtype in _STANDARD_DTYPES
            if (dtype in native or dtype in EXACT) and (kind is None or compat.isdtype(dtype, kind))
        }
