"""Autocast changes the dtype in which many functions work, and that of their results.

The list below follows PyTorch 2.13.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

# The standard's functions that reach one in PyTorch's autocast tables, for the CPU or CUDA.
AFFECTED = """
    acos asin atan2 concat cosh cumulative_prod cumulative_sum exp expm1 log log10 log1p log2
    logaddexp matmul pow prod reciprocal roll sinh square stack sum tan tensordot vecdot
""".split()  # noqa: SIM905


def without_autocast(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` with autocast off.

    The device is read from the first two arguments, one of which must be a tensor. The first may
    also be a list of tensors.
    """

    def exact(*args: Any, **options: Any) -> Any:
        x = args[0]
        if not isinstance(x, Tensor):
            x = x[0] if isinstance(x, (list, tuple)) else args[1]
        kind = "cpu" if x.is_cpu else x.device.type
        if kind == "meta" or not torch.is_autocast_enabled(kind):
            return function(*args, **options)
        with torch.autocast(kind, enabled=False):
            return function(*args, **options)

    return exact
