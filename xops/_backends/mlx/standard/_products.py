"""Matrix products, which MLX refuses for integers.

The faults below were seen in MLX 0.32.
"""

import math
from typing import Any

import mlx.core as mx

from ...._primitives.tuning import limits
from ...._types import Array
from ._dtypes import traits, widest
from ._elementwise import promoted
from ._movement import moveaxis
from ._reductions import sum


def matmul(x1: Array, x2: Array, /) -> Array:
    x1, x2 = promoted(x1, x2)
    if not (x1.ndim and x2.ndim) or x1.shape[-1] != x2.shape[-min(x2.ndim, 2)]:
        raise ValueError(f"matmul: shapes {x1.shape} and {x2.shape} do not fit")
    if x1.ndim == 1 or x2.ndim == 1:
        product = matmul(x1[None] if x1.ndim == 1 else x1, x2[:, None] if x2.ndim == 1 else x2)
        return product.squeeze([-2] * (x1.ndim == 1) + [-1] * (x2.ndim == 1))
    if traits(x1).is_inexact and x1.size and x2.size:
        # MLX's BLAS adds in order, so a long product would drift in float32.
        if x1.shape[-1] > limits.block:
            return mx.matmul(widest(x1), widest(x2)).astype(x1.dtype)
        return mx.matmul(x1, x2)
    total = sum(x1[..., :0, None] * x2[..., None, :0, :], axis=-2, dtype=x1.dtype)
    step = max(limits.temporary // max(total.size, 1), 1)
    for at in range(0, x1.shape[-1], step):
        terms = x1[..., at : at + step, None] * x2[..., None, at : at + step, :]
        mx.eval(total := total + sum(terms, axis=-2, dtype=x1.dtype))
    return total


def tensordot(x1: Array, x2: Array, /, *, axes: Any = 2) -> Array:
    first, second = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    count = len(first)
    x1, x2 = moveaxis(x1, first, range(-count, 0)), moveaxis(x2, second, range(count))
    rows, inner, columns = x1.shape[: x1.ndim - count], x2.shape[:count], x2.shape[count:]
    if x1.shape[len(rows) :] != inner:
        raise ValueError("tensordot: the axes that are summed differ in length")
    m, k, n = map(math.prod, (rows, inner, columns))
    return matmul(x1.reshape(m, k), x2.reshape(k, n)).reshape((*rows, *columns))


def vecdot(x1: Array, x2: Array, /) -> Array:
    x1, x2 = promoted(x1, x2)
    return sum(mx.conj(x1) * x2, axis=-1, dtype=x1.dtype)
