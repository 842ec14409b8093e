"""Fourier transforms. The axes before the first that is transformed stay in chunks."""

from collections.abc import Callable
from typing import Any

from ...._types import Array
from ...registry import NUMPY
from ..host import gathered
from ._creation import asarray


def _transform(name: str) -> Callable[..., Array]:
    def function(x: Array, /, **options: Any) -> Array:
        axes = options.get("axes", options.get("axis", -1))
        axes = (0,) if axes is None else (axes,) if isinstance(axes, int) else axes
        stacked = min((axis % max(x.ndim, 1) for axis in axes), default=0)
        return gathered(f"xp.fft.{name}", x, stacked=stacked, **options)

    return function


_TRANSFORMS = "fft fftn fftshift hfft ifft ifftn ifftshift ihfft irfft irfftn rfft rfftn"
globals().update({name: _transform(name) for name in _TRANSFORMS.split()})


def fftfreq(n: int, /, **options: Any) -> Array:
    return asarray(NUMPY.xp.fft.fftfreq(n, **options))


def rfftfreq(n: int, /, **options: Any) -> Array:
    return asarray(NUMPY.xp.fft.rfftfreq(n, **options))
