"""Products of integers and bools, which PyTorch lacks for some dtypes, and on a GPU for all.

The faults below were seen in PyTorch 2.13.
"""

import math
from typing import Any

import torch
from torch import Tensor

from ..unsigned import as_signed, from_signed
from ._integers import matmul_by_limbs
from ._promotion import EXACT, promote
from ._special_values import in_single_precision

_DOUBLE = (torch.float64, torch.complex128)


def matmul(x1: Tensor, x2: Tensor, /) -> Tensor:
    x1, x2 = promote(x1, x2)
    dtype = x1.dtype
    if dtype not in EXACT:
        return torch.matmul(x1, x2)
    if dtype is torch.bool:
        return torch.matmul(x1.float(), x2.float()) > 0
    kernel = torch.matmul if x1.is_cpu else matmul_by_limbs
    return from_signed(kernel(as_signed(x1), as_signed(x2)), dtype)


def tensordot(x1: Tensor, x2: Tensor, /, *, axes: Any = 2) -> Tensor:
    x1, x2 = promote(x1, x2)
    if x1.dtype not in EXACT:
        return torch.tensordot(x1, x2, axes)  # type: ignore[no-any-return]
    axes1, axes2 = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    count = len(axes1)
    x1 = x1.movedim(tuple(axes1), tuple(range(-count, 0)))
    x2 = x2.movedim(tuple(axes2), tuple(range(count)))
    rows, inner, columns = x1.shape[: x1.ndim - count], x2.shape[:count], x2.shape[count:]
    left = x1.reshape(math.prod(rows), math.prod(inner))
    right = x2.reshape(math.prod(inner), math.prod(columns))
    return matmul(left, right).reshape((*rows, *columns))


def vecdot(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    x1, x2 = promote(x1, x2)
    if x1.dtype not in EXACT:
        rows, columns = x1.conj().movedim(axis, -1), x2.movedim(axis, -1)
        if rows.ndim == columns.ndim == 1 and rows.dtype in _DOUBLE:
            return rows.dot(columns)
        # A BLAS would keep a few running sums, where `sum` adds pairwise.
        return in_single_precision(lambda a, b: (a * b).sum(-1), rows, columns)
    products = as_signed(x1).movedim(axis, -1) * as_signed(x2).movedim(axis, -1)
    return from_signed(products.sum(-1, dtype=products.dtype), x1.dtype)
