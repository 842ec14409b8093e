"""The Fourier transform extension on PyTorch, whose CPU library refuses an empty batch."""

from collections.abc import Callable
from typing import Any

import array_api_compat.torch.fft as compat
import torch
from array_api_compat.torch.fft import fftfreq, fftshift, ifftshift, rfftfreq  # noqa: F401
from torch import Tensor


def _accepting_empty(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def transform(x: Tensor, /, **options: Any) -> Tensor:
        if x.numel():
            return native(x, **options)
        return torch.zeros_like(native(x.to("meta"), **options), device=x.device)

    return transform


fft = _accepting_empty(compat.fft)
ifft = _accepting_empty(compat.ifft)
rfft = _accepting_empty(compat.rfft)
irfft = _accepting_empty(compat.irfft)
hfft = _accepting_empty(compat.hfft)
ihfft = _accepting_empty(compat.ihfft)
fftn = _accepting_empty(compat.fftn)
ifftn = _accepting_empty(compat.ifftn)
rfftn = _accepting_empty(compat.rfftn)
irfftn = _accepting_empty(compat.irfftn)
