"""Fourier transforms.

MLX silently narrows float64 to single precision, lacks `hfft` and `ihfft`, and takes no `dtype` in
`fftfreq`. The faults below were seen in MLX 0.32.
"""

from collections.abc import Callable
from typing import Any

import mlx.core as mx
import numpy as np
from mlx.core import fft as _native

from ...._types import Array, Device, DType
from ._creation import asarray
from ._movement import roll

_OPPOSITE = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def _transform(name: str) -> Callable[..., Array]:
    def function(x: Array, /, **options: Any) -> Array:
        if x.dtype == mx.float64:
            raise TypeError(f"{name}: MLX has no complex128; cast x to float32")
        if not x.size:
            shape = getattr(np.fft, name)(np.empty(x.shape), **options).shape
            return mx.zeros(shape, mx.float32 if name.startswith("irfft") else mx.complex64)
        return getattr(_native, name)(x, **options)

    return function


fft, ifft, rfft, irfft = map(_transform, ("fft", "ifft", "rfft", "irfft"))
fftn, ifftn, rfftn, irfftn = map(_transform, ("fftn", "ifftn", "rfftn", "irfftn"))


def hfft(x: Array, /, *, norm: str = "backward", **options: Any) -> Array:
    return irfft(mx.conj(x), norm=_OPPOSITE[norm], **options)


def ihfft(x: Array, /, *, norm: str = "backward", **options: Any) -> Array:
    return mx.conj(rfft(x, norm=_OPPOSITE[norm], **options))


def _frequencies(native: Callable[..., Any]) -> Callable[..., Array]:
    def function(n: int, /, *, d: float = 1.0, dtype: DType = None, device: Device = None) -> Array:
        return asarray(native(n, d), dtype=dtype or mx.float32, device=device)

    return function


def _shift(sign: int) -> Callable[..., Array]:
    def function(x: Array, /, *, axes: Any = None) -> Array:
        axes = range(x.ndim) if axes is None else np.atleast_1d(axes).tolist()
        return roll(x, [sign * (x.shape[axis] // 2) for axis in axes], axis=list(axes))

    return function


fftfreq, rfftfreq = _frequencies(np.fft.fftfreq), _frequencies(np.fft.rfftfreq)
fftshift, ifftshift = _shift(1), _shift(-1)
