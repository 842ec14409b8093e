"""Sums of products, which are as accurate as any total where one factor is a vector.

A BLAS may add the terms of a matrix times a vector in order, which in single precision loses 1%
over a million of them. So it is given short blocks, whose results are then added with care.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from .._dtypes import SHORT_SUM
from .._shapes import element_count
from .._types import Array
from .backend import Backend
from .precision import widest, without_half
from .primitive import primitive

Multiply: TypeAlias = Callable[[Backend, Array, Array], Array]

_BLOCK = 2 * SHORT_SUM
_HALF_BLOCK = 64 * _BLOCK  # rounding to half precision hides the error of longer blocks


@primitive
def matrix_product(backend: Backend, x1: Array, x2: Array) -> Array:
    """`matmul`."""
    xp, first, second = backend.xp, backend.traits[x1.dtype], backend.traits[x2.dtype]
    if not (first.drifts or second.drifts):
        return xp.matmul(x1, x2)
    if x1.ndim == x2.ndim == 1 and x1.shape == x2.shape:
        return xp.vecdot(xp.conj(x1) if first.kind == "c" else x1, x2)
    if not _has_long_vector(x1, x2, _HALF_BLOCK if first.is_half and second.is_half else _BLOCK):
        return xp.matmul(x1, x2)
    return vector_product(backend, x1, x2)


def _has_long_vector(x1: Array, x2: Array, longest: int) -> bool:
    """Whether the shapes match, and one factor is a vector, or stack of them, beyond `longest`."""
    if not (x1.ndim and x2.ndim) or (length := x1.shape[-1] or 0) <= longest:
        return False
    rows = 1 if x1.ndim == 1 else x1.shape[-2]
    height, columns = (x2.shape[0], 1) if x2.ndim == 1 else x2.shape[-2:]
    is_vector = rows == 1 or columns == 1
    return bool(is_vector and length == height and element_count(x1) and element_count(x2))


@primitive
def vector_product(backend: Backend, x1: Array, x2: Array) -> Array:
    """`matmul`, where one factor is a long row or column, or a stack of those."""
    return as_matrices(backend, _in_blocks, x1, x2)


def as_matrices(backend: Backend, multiply: Multiply, x1: Array, x2: Array) -> Array:
    """`vector_product`, given an accurate way to multiply its factors as stacks of matrices."""
    xp = backend.xp
    left = without_half(backend, x1[None, :] if x1.ndim == 1 else x1)
    right = without_half(backend, x2[:, None] if x2.ndim == 1 else x2)
    vectors, matrices = (left, right) if left.shape[-2] == 1 else (right, left)
    stacks = zip(
        (*matrices.shape[:-2][::-1], *[1] * vectors.ndim), vectors.shape[:-2][::-1], strict=False
    )
    if any(own < others for own, others in stacks):
        # Blocks would copy a matrix for each of the vectors that share it.
        sums = xp.matmul(widest(backend, left), widest(backend, right))
    else:
        sums = multiply(backend, left, right)
    sums = sums[..., 0, :] if x1.ndim == 1 else sums
    sums = sums[..., 0] if x2.ndim == 1 else sums
    if x1.dtype == x2.dtype:
        return backend.cast(sums, x1.dtype)
    # Mixed dtypes promote as they do in the backend's own product.
    corners = [x[(*[0] * (x.ndim - 1), slice(1))] for x in (x1, x2)]
    return backend.cast(sums, xp.matmul(*corners).dtype)


def _in_blocks(backend: Backend, left: Array, right: Array) -> Array:
    xp, turned = backend.xp, backend.xp.matrix_transpose
    if left.shape[-2] != 1:  # PyTorch takes ten times as long over columns as over rows
        return turned(_in_blocks(backend, turned(right), turned(left)))
    count, rest = left.shape[-1] // _BLOCK, left.shape[-1] % _BLOCK  # Dynamo traces no divmod
    whole = count * _BLOCK
    lefts = xp.reshape(left[..., :whole], (*left.shape[:-2], count, 1, _BLOCK))
    rights = xp.reshape(right[..., :whole, :], (*right.shape[:-2], count, _BLOCK, right.shape[-1]))
    sums = xp.sum(xp.matmul(lefts, rights), axis=-3)
    return sums + xp.matmul(left[..., whole:], right[..., whole:, :]) if rest else sums


@primitive
def tensor_product(
    backend: Backend, x1: Array, x2: Array, axes1: Sequence[int], axes2: Sequence[int]
) -> Array:
    """`tensordot`, over these axes of each."""
    xp = backend.xp
    drifts = backend.traits[x1.dtype].drifts or backend.traits[x2.dtype].drifts
    if drifts and axes1 and element_count(x1) and element_count(x2):
        free1 = [axis for axis in range(x1.ndim) if axis not in axes1]
        free2 = [axis for axis in range(x2.ndim) if axis not in axes2]
        shape1, shape2 = [x1.shape[axis] for axis in free1], [x2.shape[axis] for axis in free2]
        rows, columns = math.prod(shape1), math.prod(shape2)
        if rows == 1 or columns == 1:
            left = xp.reshape(xp.permute_dims(x1, (*free1, *axes1)), (rows, -1) if free1 else (-1,))
            right = xp.reshape(
                xp.permute_dims(x2, (*axes2, *free2)), (-1, columns) if free2 else (-1,)
            )
            return xp.reshape(matrix_product(backend, left, right), (*shape1, *shape2))
    return xp.tensordot(x1, x2, axes=(tuple(axes1), tuple(axes2)))


def take_products_whole(backend: str) -> None:
    """Register the kernels of a backend whose own products need no blocks."""
    matrix_product.kernel(backend)(lambda own, x1, x2: own.xp.matmul(x1, x2))
    tensor_product.kernel(backend)(lambda own, x1, x2, *axes: own.xp.tensordot(x1, x2, axes=axes))
