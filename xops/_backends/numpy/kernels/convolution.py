import numpy as np

from ...._types import Array
from ...base import Backend
from ...portable.convolution import Mode

__all__ = ["convolution"]


def convolution(backend: Backend, x: Array, taps: Array, mode: Mode) -> Array:
    return np.convolve(x, taps, mode)
