"""The linear algebra extension on PyTorch."""

import math

import array_api_compat.torch.linalg as compat
import torch
from array_api_compat.torch.linalg import *  # noqa: F403
from torch import Tensor

from ...._shapes import slice_length
from ..unsigned import as_signed, from_signed
from . import _elementwise, _reductions
from ._direct import matrix_transpose  # noqa: F401
from ._products import matmul, tensordot, vecdot  # noqa: F401
from ._promotion import EXACT, promote

# The CPU kernel of vector_norm keeps a running sum, which is 1% off after ten million terms.
_LONGEST_RUNNING_SUM = 1 << 14
_DOUBLE = {torch.float32: torch.float64, torch.complex64: torch.complex128}


def cross(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    x1, x2 = promote(x1, x2)
    if x1.dtype not in EXACT and x1.ndim == x2.ndim:
        return torch.linalg.cross(x1, x2, dim=axis)  # type: ignore[no-any-return]
    return from_signed(compat.cross(as_signed(x1), as_signed(x2), axis=axis), x1.dtype)


def outer(x1: Tensor, x2: Tensor, /) -> Tensor:
    if x1.dtype is x2.dtype and x1.dtype not in EXACT:
        return x1.outer(x2)
    return _elementwise.multiply(x1.unsqueeze(1), x2)


def matrix_power(x: Tensor, n: int, /) -> Tensor:
    if x.dtype not in EXACT:
        return x.matrix_power(n)
    if n < 2:
        return from_signed(compat.matrix_power(as_signed(x), n), x.dtype)
    root = matrix_power(x, n // 2)
    return matmul(matmul(root, root), x) if n % 2 else matmul(root, root)


def solve(x1: Tensor, x2: Tensor, /) -> Tensor:
    x1, x2 = promote(x1, x2)
    # With one axis fewer than `x1`, PyTorch might take `x2` for a stack of vectors.
    if 1 < x2.ndim == x1.ndim - 1:
        x2 = x2.unsqueeze(0)
    return torch.linalg.solve(x1, x2)  # type: ignore[no-any-return]


def trace(x: Tensor, /, *, offset: int = 0, dtype: torch.dtype | None = None) -> Tensor:
    return _reductions.sum(x.diagonal(offset, -2, -1), axis=-1, dtype=dtype)


def vector_norm(
    x: Tensor, /, *, axis: _reductions.Axis = None, keepdims: bool = False, ord: float = 2
) -> Tensor:
    if axis == ():
        x, axis, keepdims = x.unsqueeze(0), 0, False
    if ord == math.inf and x.numel() == 0:
        ord = 1  # the norm of nothing is 0, but PyTorch looks for a maximum
    if x.dtype in _DOUBLE and x.is_cpu and (slice_length(x, axis) or 0) > _LONGEST_RUNNING_SUM:
        return vector_norm(x.to(_DOUBLE[x.dtype]), axis=axis, keepdims=keepdims, ord=ord).float()
    return torch.linalg.vector_norm(x, ord, axis, keepdims)  # type: ignore[no-any-return]
