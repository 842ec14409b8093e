"""The linear algebra extension on PyTorch.

The faults below were seen in PyTorch 2.13.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...._compat import compat_module, fill_from
from ...._primitives.failures import nan_where_failed
from ...formulas.matrices import NOT_POSITIVE, SINGULAR, from_lower_triangle
from ..modes import has_float64, is_lazy, is_readable, is_tracked, may_be_differentiated
from ..unsigned import as_signed, from_signed
from . import _elementwise
from ._autocast import without_autocast
from ._products import matmul, tensordot, vecdot  # noqa: F401
from ._promotion import EXACT, promote

compat = compat_module("torch.linalg")

fill_from(globals(), "torch.linalg")


class LinAlgError(np.linalg.LinAlgError, torch.linalg.LinAlgError):  # type: ignore[misc,name-defined]
    """An error that code written for either NumPy or PyTorch catches."""


def _checked(name: str, problem: str, result: Tensor, failures: Tensor, rank: int = 2) -> Tensor:
    """Raise if a matrix has failed, or under a trace make its result NaN, not finite garbage.

    `failures` has a code for each matrix, whose result takes up the last `rank` axes.
    """
    if is_lazy(failures):
        result = nan_where_failed(torch, result, (failures != 0)[(..., *[None] * rank)])
    elif failures.any():
        raise LinAlgError(f"{name}: {problem}")
    return result


def _hermitian(x: Tensor) -> Tensor:
    """PyTorch reads one triangle, but spreads the gradient over both."""
    return from_lower_triangle(torch, x) if may_be_differentiated(x) else x


def cholesky(x: Tensor, /) -> Tensor:
    return _checked("cholesky", NOT_POSITIVE, *torch.linalg.cholesky_ex(_hermitian(x)))


def eigh(x: Tensor, /) -> Any:
    return torch.linalg.eigh(_hermitian(x))


def eigvalsh(x: Tensor, /) -> Any:
    return torch.linalg.eigvalsh(_hermitian(x))


def inv(x: Tensor, /) -> Tensor:
    return _checked("inv", SINGULAR, *torch.linalg.inv_ex(x))


def pinv(x: Tensor, /, *, rtol: Any = None) -> Tensor:
    # PyTorch would turn the number into a float64 tensor, which this device lacks.
    if isinstance(rtol, (int, float)) and not has_float64(x.device):
        rtol = torch.full((), rtol, dtype=torch.float32, device=x.device)
    return torch.linalg.pinv(x, rtol=rtol)  # type: ignore[no-any-return]


def det(x: Tensor, /) -> Tensor:
    """PyTorch gives a singular matrix a gradient of 0."""
    result: Tensor = torch.linalg.det(x)
    if not (x.numel() and is_tracked(x)) or (is_readable(result) and result.all()):
        return result
    is_singular = (result == 0)[..., None, None]
    identity = torch.eye(x.shape[-1], dtype=x.dtype, device=x.device)
    singular = torch.where(is_singular, x, identity)
    # The determinant is linear along a step of rank one. So it is the mean of those of the two
    # matrices a step to either side, which are not singular.
    left, sizes, right = torch.linalg.svd(singular.detach())
    step = (
        torch.where(sizes == 0, 1, sizes)[..., :1, None] / 2 * left[..., -1:] * right[..., -1:, :]
    )
    mean = (torch.linalg.det(singular + step) + torch.linalg.det(singular - step)) / 2
    regular = torch.linalg.det(torch.where(is_singular, identity, x))
    return torch.where(result == 0, mean - mean.detach(), regular)


def cross(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    """PyTorch wants operands with the same number of axes, and lacks the wide unsigned dtypes."""
    x1, x2 = promote(x1, x2)
    if x1.dtype not in EXACT and x1.ndim == x2.ndim:
        return torch.linalg.cross(x1, x2, dim=axis)  # type: ignore[no-any-return]
    return from_signed(compat.cross(as_signed(x1), as_signed(x2), axis=axis), x1.dtype)


def outer(x1: Tensor, x2: Tensor, /) -> Tensor:
    if x1.dtype is x2.dtype and x1.dtype not in EXACT:
        return x1.outer(x2)
    return _elementwise.multiply(x1.unsqueeze(1), x2)


def matrix_power(x: Tensor, n: int, /) -> Tensor:
    """PyTorch lacks the matrix product for some integer dtypes, and on a GPU for all."""
    if x.dtype not in EXACT:
        return x.matrix_power(n) if n >= 0 else inv(x).matrix_power(-n)
    if n < 2:
        return from_signed(compat.matrix_power(as_signed(x), n), x.dtype)
    root = matrix_power(x, n // 2)
    return matmul(matmul(root, root), x) if n % 2 else matmul(root, root)


def solve(x1: Tensor, x2: Tensor, /) -> Tensor:
    x1, x2 = promote(x1, x2)
    # With one axis fewer than `x1`, PyTorch might take `x2` for a stack of vectors.
    if 1 < x2.ndim == x1.ndim - 1:
        x2 = x2.unsqueeze(0)
    if is_lazy(x1) and (is_tracked(x1) or is_tracked(x2)):
        # PyTorch's backward pass may solve again, and raise for the whole stack. The identity
        # takes a singular matrix's place, by a product so that a NaN gradient reaches that matrix.
        failures = torch.linalg.lu_factor_ex(x1.detach()).info
        is_singular = (failures != 0)[..., None, None]
        identity = torch.eye(*x1.shape[-2:], dtype=x1.dtype, device=x1.device)
        result = torch.linalg.solve_ex(x1 * ~is_singular + identity * is_singular, x2).result
    else:
        result, failures = torch.linalg.solve_ex(x1, x2)
    return _checked("solve", SINGULAR, result, failures, rank=min(x2.ndim, 2))


for _name in ("cross", "det", "eigh", "eigvalsh", "matrix_power", "pinv", "solve"):
    globals()[_name] = without_autocast(globals()[_name])
