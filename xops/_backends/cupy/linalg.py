"""The linear algebra extension on CuPy, which reports a failure only when it is asked to.

The faults below come from reading CuPy 14's documentation and source. The repairs have never been
run on CuPy.
"""

from collections.abc import Callable

import cupy
import cupyx

from ..._compat import fill_from
from ..._types import Array

fill_from(globals(), "cupy.linalg")


def _raising(native: Callable[..., Array]) -> Callable[..., Array]:
    def function(*args: Array) -> Array:
        with cupyx.errstate(linalg="raise"):
            return native(*args)

    return function


cholesky = _raising(cupy.linalg.cholesky)
inv = _raising(cupy.linalg.inv)
matrix_power = _raising(cupy.linalg.matrix_power)


def solve(x1: Array, x2: Array, /) -> Array:
    """CuPy does not broadcast the leading axes of stacked matrices."""
    if x2.ndim == 1:
        return solve(x1, x2[:, None])[..., 0]
    stack = cupy.broadcast_shapes(x1.shape[:-2], x2.shape[:-2])
    operands = [cupy.broadcast_to(x, (*stack, *x.shape[-2:])) for x in (x1, x2)]
    return _raising(cupy.linalg.solve)(*operands)
