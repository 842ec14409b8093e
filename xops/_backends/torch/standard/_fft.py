"""The Fourier transform extension on PyTorch, whose CPU library refuses an empty batch.

Arguments go by position, and defaults are left out: PyTorch takes time to parse each one.

The fault was seen in PyTorch 2.13, with MKL.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def _of_empty(native: Callable[..., Tensor], x: Tensor, *options: Any) -> Tensor:
    return torch.zeros_like(native(x.to("meta"), *options), device=x.device)


def _one_axis(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def transform(x: Tensor, /, *, n: Any = None, axis: int = -1, norm: str = "backward") -> Tensor:
        if not x.numel():
            return _of_empty(native, x, n, axis, norm)
        return (
            native(x)
            if n is None and axis == -1 and norm == "backward"
            else native(x, n, axis, norm)
        )

    return transform


def _many_axes(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def transform(
        x: Tensor, /, *, s: Any = None, axes: Any = None, norm: str = "backward"
    ) -> Tensor:
        if not x.numel():
            return _of_empty(native, x, s, axes, norm)
        return native(x) if s is axes is None and norm == "backward" else native(x, s, axes, norm)

    return transform


def _frequencies(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def function(n: int, /, *, d: float = 1.0, dtype: Any = None, device: Any = None) -> Tensor:
        return native(n, d) if dtype is device is None else native(n, d, dtype=dtype, device=device)

    return function


def fftshift(x: Tensor, /, *, axes: Any = None) -> Tensor:
    return torch.fft.fftshift(x, axes)  # type: ignore[no-any-return]


def ifftshift(x: Tensor, /, *, axes: Any = None) -> Tensor:
    return torch.fft.ifftshift(x, axes)  # type: ignore[no-any-return]


fft = _one_axis(torch.fft.fft)
ifft = _one_axis(torch.fft.ifft)
rfft = _one_axis(torch.fft.rfft)
irfft = _one_axis(torch.fft.irfft)
hfft = _one_axis(torch.fft.hfft)
ihfft = _one_axis(torch.fft.ihfft)
fftn = _many_axes(torch.fft.fftn)
ifftn = _many_axes(torch.fft.ifftn)
rfftn = _many_axes(torch.fft.rfftn)
irfftn = _many_axes(torch.fft.irfftn)
fftfreq = _frequencies(torch.fft.fftfreq)
rfftfreq = _frequencies(torch.fft.rfftfreq)
