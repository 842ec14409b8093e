"""What the kernels that sort, select and group share: when and how they cross to NumPy."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

from ..numpy.vector_sort import splitting_stalls
from .crossing import as_numpy
from .modes import are_plain

_SMALL = 1024
_RADIX_LENGTH = 1 << 15

SERIAL = 1 << 10
"""The speedup over work that PyTorch does on one thread, however many it has."""


def is_worth_crossing(x: Tensor) -> bool:
    """Whether `x` is real, large, and plain but for needing a gradient."""
    return (
        not torch.compiler.is_compiling()  # where a look at the size would add a guard
        and x.numel() >= _SMALL
        and not x.is_complex()
        and are_plain(x.detach())
    )


def sorting_speedup(x: Tensor, axis: int, descending: bool, *, with_indices: bool = False) -> int:
    """NumPy takes twice as long for indices as for values; PyTorch always finds both."""
    speedup = _speedup_for_values(x, axis, descending)
    return max(speedup // 2, 1) if with_indices else speedup


def _speedup_for_values(x: Tensor, axis: int, descending: bool) -> int:
    """PyTorch shares rows among its threads, but one row only if it can sort that by radix."""
    if x.shape[axis] < x.numel():
        return 6
    is_integer = not (x.is_floating_point() or x.dtype is torch.bool)
    by_radix = is_integer and x.ndim == 1 and x.numel() >= _RADIX_LENGTH and not descending
    if not by_radix:
        return SERIAL
    if x.itemsize <= 2:  # NumPy counts these, or sorts them by radix itself
        return 2
    # Beside a radix sort on two threads, NumPy's sort is two to four times as fast with AVX-512,
    # unless it stalls, and up to twice as fast with AVX2.
    if splitting_stalls():
        return 1
    return 4 if torch.backends.cpu.get_cpu_capability() == "AVX512" else 2


def comparable_view(x: Tensor, speedup: int) -> NDArray[Any] | None:
    """The values for NumPy to compare, or None where PyTorch keeps the work."""
    x = x.detach()
    views = as_numpy(x.float() if x.dtype is torch.bfloat16 else x, speedup=speedup)
    return None if views is None else views[0]
