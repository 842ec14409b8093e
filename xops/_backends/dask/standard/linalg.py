"""Linear algebra. A factorisation takes each matrix whole, and a stack of them in chunks."""

from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from ...._shapes import extent
from ...._types import Array
from ..graphs import chunkwise
from ..host import OnNumPy, gathered
from ._elementwise import elementwise, from_the_right, result_type
from ._manipulation import expand_dims


def _of_matrices(name: str) -> Callable[..., Any]:
    def function(x: Array, /, *args: Any, **options: Any) -> Any:
        is_alone = not any(isinstance(other, da.Array) for other in (*args, *options.values()))
        stacked = x.ndim - 2 if is_alone else 0
        return gathered(f"xp.linalg.{name}", x, *args, stacked=stacked, **options)

    return function


_OF_MATRICES = """
    cholesky det eig eigh eigvals eigvalsh inv matrix_power matrix_rank pinv qr slogdet
    solve svd svdvals
"""
globals().update({name: _of_matrices(name) for name in _OF_MATRICES.split()})


def diagonal(x: Array, /, *, offset: int = 0) -> Array:
    rows, columns = extent(x, -2), extent(x, -1)
    if rows is None or columns is None:
        return gathered("xp.linalg.diagonal", x, offset=offset, stacked=x.ndim - 2)
    top, left = max(-offset, 0), max(offset, 0)
    length = max(min(rows - top, columns - left), 0)
    squares = x[..., top : top + length, left : left + length]
    # With one label for both axes, only the chunks on the diagonal are read.
    labels = range(x.ndim - 1)
    f = partial(np.diagonal, axis1=-2, axis2=-1)
    return chunkwise(f, labels, (squares, [*labels, labels[-1]]), dtype=x.dtype)


def outer(x1: Array, x2: Array, /) -> Array:
    return elementwise("multiply")(expand_dims(x1, 1), x2)


def cross(x1: Array, x2: Array, /) -> Array:
    labels = [*range(-max(x1.ndim, x2.ndim), -1), "new"]
    operands, dtype = map(from_the_right, (x1, x2)), result_type(x1, x2)
    return chunkwise(OnNumPy("xp.linalg.cross"), labels, *operands, dtype=dtype, sizes={"new": 3})
