"""The linear algebra extension, with NumPy's own functions where they conform.

The faults below were seen in NumPy 2.4. `cross`, `outer` and `pinv` repair nothing: they call NumPy
directly to save time on small arrays.
"""

# ruff: noqa: F401
from typing import Any

import numpy as np
from numpy.linalg import cholesky, eigh, matrix_rank, qr, slogdet, solve, svd, svdvals

from ...._compat import fill_from
from ...._shapes import clamped_offset
from ...._types import Array

fill_from(globals(), "numpy.linalg")


def cross(x1: Array, x2: Array, /, *, axis: int = -1) -> Array:
    return np.cross(x1, x2, axis, axis, axis)


def diagonal(x: Array, /, *, offset: int = 0) -> Array:
    """NumPy refuses an offset that does not fit a C int."""
    return x.diagonal(offset and clamped_offset(x, offset), -2, -1)


def outer(x1: Array, x2: Array, /) -> Array:
    return x1[:, None] * x2


def pinv(x: Array, /, *, rtol: Any = None) -> Array:
    return np.linalg.pinv(x, rtol=rtol)
