"""Linear algebra, which MLX runs on the CPU alone.

A failure in LAPACK happens on MLX's worker thread and surfaces only on evaluation, never as a
`LinAlgError`, and `cholesky` reports none. So each matrix is checked here.

MLX also lacks `svdvals`, `matrix_rank`, `matrix_power`, `diagonal` and `outer`, the options of
`qr`, `svd` and `pinv`, and most factorisations of complex matrices. Its `cross` accepts 2-vectors.
The faults below were seen in MLX 0.32.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import mlx.core as mx
import numpy as np
from numpy.linalg import LinAlgError

from ...._types import Array
from ...formulas.matrices import NOT_POSITIVE, SINGULAR
from ._creation import arange, asarray, eye, tril, triu
from ._elementwise import promoted
from ._host import by_numpy
from ._products import matmul


def _factored(name: str, x: Array, *others: Array, **options: Any) -> Any:
    """Run the function `name` of `mx.linalg`. A matrix that is not finite gives NaN."""
    if name in ("eig", "eigvals") and x.dtype == mx.float64:
        raise TypeError(f"{name}: MLX has no complex128 for the eigenvalues of a float64 matrix")
    if not x.size or x.dtype == mx.complex64:
        return by_numpy(name, partial(getattr(np.linalg, name), **options), x, *others)
    if name not in ("qr", "svd") and x.shape[-1] != x.shape[-2]:
        raise LinAlgError(f"{name}: the matrix must be square, got shape {x.shape}")
    is_finite = mx.isfinite(x).all((-2, -1))
    stand_in = eye(*x.shape[-2:], dtype=x.dtype)
    safe = mx.where(is_finite[..., None, None], x, stand_in)
    results = getattr(mx.linalg, name)(safe, *others, **options, stream=mx.cpu)

    def marked(y: Array) -> Array:
        return mx.where(is_finite[(..., *[None] * (y.ndim - is_finite.ndim))], y, math.nan)

    return tuple(map(marked, results)) if isinstance(results, (tuple, list)) else marked(results)


def _plain(name: str) -> Callable[[Array], Any]:
    return lambda x, /: _factored(name, x)


eig, eigh, eigvals, eigvalsh = map(_plain, ("eig", "eigh", "eigvals", "eigvalsh"))


def _padded(x: Array) -> Array:
    """Pad a small matrix to 4 x 4. Below that, MLX's `det` uses a closed form, which cancels."""
    if x.shape[-2:] not in ((2, 2), (3, 3)):
        return x
    corner = eye(4, dtype=x.dtype) * (arange(4) >= x.shape[-1])
    return mx.pad(x, [*[(0, 0)] * (x.ndim - 2), *[(0, 4 - x.shape[-1])] * 2]) + corner


def det(x: Array, /) -> Array:
    return _factored("det", _padded(x))


def slogdet(x: Array, /) -> Any:
    return _factored("slogdet", _padded(x))


def cholesky(x: Array, /) -> Array:
    result = _factored("cholesky", tril(x) + mx.conj(tril(x, k=-1)).mT)
    if (diagonal(result).real <= 0).any():
        raise LinAlgError(f"cholesky: {NOT_POSITIVE}")
    return result


def _check_regular(name: str, x: Array) -> None:
    if (slogdet(mx.stop_gradient(x))[0] == 0).any():
        raise LinAlgError(f"{name}: {SINGULAR}")


def inv(x: Array, /) -> Array:
    _check_regular("inv", x)
    return _factored("inv", x)


def solve(x1: Array, x2: Array, /) -> Array:
    if x2.ndim == 1:
        return solve(x1, x2[:, None])[..., 0]
    _check_regular("solve", x1)
    if x1.shape[-1] != x2.shape[-2]:
        raise ValueError(f"solve: shapes {x1.shape} and {x2.shape} do not fit")
    stack = mx.broadcast_shapes(x1.shape[:-2], x2.shape[:-2])
    x1, x2 = [mx.broadcast_to(x, (*stack, *x.shape[-2:])) for x in promoted(x1, x2)]
    return _factored("solve", x1, x2) if x2.size else x2


def qr(x: Array, /, *, mode: str = "reduced") -> tuple[Array, Array]:
    rows, columns = x.shape[-2:]
    if mode == "reduced" or rows <= columns:
        return _factored("qr", x)  # type: ignore[no-any-return]
    q, r = _factored("qr", mx.pad(x, [*[(0, 0)] * (x.ndim - 1), (0, rows - columns)]))
    return q, triu(r[..., :columns])


def svd(x: Array, /, *, full_matrices: bool = True) -> tuple[Array, Array, Array]:
    left, values, right = _factored("svd", x)
    rank = None if full_matrices else values.shape[-1]
    return left[..., :rank], values, right[..., :rank, :]


def svdvals(x: Array, /) -> Array:
    return _factored("svd", x, compute_uv=False)


def _counts(x: Array, values: Array, rtol: Any) -> Array:
    rtol = max(x.shape[-2:]) * mx.finfo(values.dtype).eps if rtol is None else rtol
    return values > values[..., :1] * asarray(rtol, dtype=values.dtype)[..., None]


def matrix_rank(x: Array, /, *, rtol: Any = None) -> Array:
    return _counts(x, svdvals(x), rtol).sum(-1).astype(mx.int64)


def pinv(x: Array, /, *, rtol: Any = None) -> Array:
    left, values, right = svd(x, full_matrices=False)
    scaled = mx.where(_counts(x, values, rtol), 1 / values, 0.0)[..., None] * mx.conj(left).mT
    return matmul(mx.conj(right).mT, scaled)


def matrix_power(x: Array, n: int, /) -> Array:
    if n < 0:
        return matrix_power(inv(x), -n)
    if n < 2:
        return mx.array(x) if n else mx.broadcast_to(eye(x.shape[-1], dtype=x.dtype), x.shape)
    root = matrix_power(x, n // 2)
    return matmul(matmul(root, root), x) if n % 2 else matmul(root, root)


def diagonal(x: Array, /, *, offset: int = 0) -> Array:
    top, left = max(-offset, 0), max(offset, 0)
    steps = arange(max(min(x.shape[-2] - top, x.shape[-1] - left), 0))
    if not (x.size and steps.size):
        return mx.zeros((*x.shape[:-2], steps.size), x.dtype)
    return x[..., top + steps, left + steps]


def outer(x1: Array, x2: Array, /) -> Array:
    return x1[:, None] * x2


def cross(x1: Array, x2: Array, /) -> Array:
    def turned(x: Array, steps: int) -> Array:
        return mx.roll(x, -steps, -1)

    return turned(x1, 1) * turned(x2, 2) - turned(x1, 2) * turned(x2, 1)
