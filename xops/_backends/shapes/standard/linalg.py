"""The linear algebra extension on shapes."""

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from ...registry import NUMPY
from ..array import ShapeArray
from ..rules import Function, family, rule_for, shape_of, trial
from ..sizes import Size, Sizes, agreed, broadcast, least, plus
from ._manipulation import matrix_transpose as matrix_transpose
from ._products import matmul as matmul
from ._products import tensordot as tensordot
from ._products import vecdot as vecdot

native = NUMPY.xp.linalg


def _side(x: ShapeArray) -> Size:
    return agreed(*x.shape[-2:], error=LinAlgError)


def _square(x: ShapeArray, /, *args: Any, **options: Any) -> Sizes:
    return (*x.shape[:-2], _side(x), _side(x))


def _per_matrix(x: ShapeArray, /, *, rtol: Any = None) -> Sizes:
    return broadcast(x.shape[:-2], shape_of(rtol))


def _diagonal(x: ShapeArray, /, *, offset: int = 0) -> Sizes:
    *stack, rows, columns = x.shape
    return (*stack, least(plus(rows, min(offset, 0)), plus(columns, -max(offset, 0))))


def _solution(x1: ShapeArray, x2: ShapeArray, /) -> Sizes:
    side = agreed(_side(x1), x2.shape[-2:][0])
    return (*broadcast(x1.shape[:-2], x2.shape[:-2]), side, *x2.shape[1:][-1:])


def _pseudoinverse(x: ShapeArray, /, *, rtol: Any = None) -> Sizes:
    return (*_per_matrix(x, rtol=rtol), x.shape[-1], x.shape[-2])


globals().update(
    **family(native, "cholesky inv matrix_power", _square),
    **family(native, "det", lambda x: _square(x)[:-2]),
    **family(native, "eigvals eigvalsh", lambda x: _square(x)[:-1]),
    **family(native, "matrix_rank", _per_matrix),
    **family(native, "diagonal svdvals", _diagonal),
    **family(native, "outer", lambda x1, x2: x1.shape + x2.shape),
    **family(native, "pinv", _pseudoinverse),
    **family(native, "solve", _solution),
)


@rule_for(native)
def cross(x1: ShapeArray, x2: ShapeArray, /, *, axis: int = -1) -> ShapeArray:
    agreed(3, x1.shape[axis], x2.shape[axis])
    return ShapeArray(broadcast(x1.shape, x2.shape), np.result_type(x1.dtype, x2.dtype))


def slogdet(x: ShapeArray, /) -> Any:
    return _factors(native.slogdet, x, *[_square(x)[:-2]] * 2)


def eig(x: ShapeArray, /) -> Any:
    return _factors(native.eig, x, _square(x)[:-1], _square(x))


def eigh(x: ShapeArray, /) -> Any:
    return _factors(native.eigh, x, _square(x)[:-1], _square(x))


def qr(x: ShapeArray, /, *, mode: str = "reduced") -> Any:
    *stack, rows, columns = x.shape
    inner = rows if mode == "complete" else least(rows, columns)
    return _factors(native.qr, x, (*stack, rows, inner), (*stack, inner, columns))


def svd(x: ShapeArray, /, *, full_matrices: bool = True) -> Any:
    *stack, rows, columns = x.shape
    rank = least(rows, columns)
    left, right = (rows, columns) if full_matrices else (rank, rank)
    return _factors(native.svd, x, (*stack, rows, left), (*stack, rank), (*stack, right, columns))


def _factors(function: Function, x: ShapeArray, *shapes: Sizes) -> Any:
    parts = trial(function, x)
    return parts._make(map(ShapeArray, shapes, (part.dtype for part in parts)))
