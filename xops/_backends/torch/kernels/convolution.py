"""`conv1d` will not do: it unfolds its input n x m on the CPU, and may round to TF32 on a GPU."""

import numpy as np

from ...._types import Array
from ...base import Backend
from ...portable.convolution import Mode
from ..crossing import as_numpy, as_tensor

__all__ = ["convolution"]


def convolution(backend: Backend, x: Array, taps: Array, mode: Mode) -> Array:
    views = as_numpy(x, taps, speedup=16)
    return None if views is None else as_tensor(np.convolve(views[0], views[1], mode))
