"""Norms of vectors and matrices, and condition numbers."""

import math
from typing import Any, Literal

from ..._args import as_axes, as_flag, check_known_sizes, check_ndim
from ..._backends import Backend
from ..._call import Call, op
from ..._numerics.norms import (
    as_matrix_order,
    as_vector_order,
    checked_norm,
    matrix_norm,
    singular_values,
)
from ..._primitives.precision import without_half
from ..._shapes import with_axes_kept
from ..._types import Array, ArrayLike, Axes
from .._ufuncs import ANY, operands

Order = float | Literal["fro", "nuc"] | None


@op
def norm(
    call: Call, x: ArrayLike, ord: Order = None, axis: Axes | None = None, keepdims: bool = False
) -> Array:
    """Compute a vector norm along one axis, or a matrix norm over two.

    Huge and tiny values are rescaled, so the result overflows or underflows only if it must.

    Parameters
    ----------
    x : array_like
    ord : float or str, optional
        For vectors, any number. For matrices, "fro", "nuc", or 1, 2, inf or their negatives;
        "nuc" and 2 take singular values, which waits for a GPU. By default, the root of the sum
        of squares.
    axis : int or pair of ints, optional
        By default all axes, which must be one or two if `ord` is given.
    keepdims : bool

    Examples
    --------
    >>> x = np.array([[3, 4], [3e200, 4e200]])
    >>> xops.linalg.norm(x, axis=1)
    array([5.e+000, 5.e+200])
    """
    backend, (x,) = operands(call, ANY, x=x)
    axes, keepdims = as_axes(call, axis, x.ndim), as_flag(call, "keepdims", keepdims)
    if len(axes) not in (1, 2) and not (ord is None and axis is None):
        raise call.value_error(f"axis must name one or two axes, got {axes} of {tuple(x.shape)}")
    real = backend.dtypes[backend.traits[x.dtype].component.name]
    if ord is None:
        order: Any = 2.0
    elif len(axes) == 2:
        order = as_matrix_order(call, "ord", ord)
    else:
        order = as_vector_order(call, ord)
    is_matrix = ord is not None and len(axes) == 2
    norms = checked_norm(call, backend, without_half(backend, x), order, axes, is_matrix=is_matrix)
    norms = backend.cast(norms, real)
    return with_axes_kept(norms, axes, x.ndim) if keepdims else norms


@op
def cond(call: Call, x: ArrayLike, p: Order = None) -> Array:
    """Compute each matrix's condition number: its norm times the norm of its inverse.

    `p` is a matrix order of `norm`. With the default, 2, and with -2, the matrices need not be
    square. A singular matrix gives inf, and one that holds NaN gives NaN. It waits for a GPU.

    Examples
    --------
    >>> x = np.array([[1, 0], [0, 4]])
    >>> float(xops.linalg.cond(x))
    4.0
    """
    backend, (x,) = operands(call, ANY, x=x)
    check_ndim(call, "x", x, 2)
    order = 2 if p is None else as_matrix_order(call, "p", p)
    check_known_sizes(call, *x.shape[-2:])
    rows, columns = x.shape[-2:]
    if rows == 0 or columns == 0 or (rows != columns and order not in (2, -2)):
        wanted = "non-empty" if order in (2, -2) else "non-empty square"
        raise call.value_error(f"x must hold {wanted} matrices, got shape {tuple(x.shape)}")
    xp, real = backend.xp, backend.dtypes[backend.traits[x.dtype].component.name]
    x, axes = without_half(backend, x), (x.ndim - 2, x.ndim - 1)
    with backend.quiet():
        if order in (2, -2):
            values = singular_values(backend, x)
            ratio = (
                values[..., 0] / values[..., -1] if order == 2 else values[..., -1] / values[..., 0]
            )
        else:
            ratio = matrix_norm(backend, x, order, axes)
            ratio = ratio * matrix_norm(backend, _inverse(backend, x), order, axes)
    is_unbounded = xp.isnan(ratio) & ~xp.any(xp.isnan(x), axis=axes)
    return backend.cast(xp.where(is_unbounded, math.inf, ratio), real)


def _inverse(backend: Backend, x: Array) -> Array:
    """All NaN for a singular matrix, on which backends may raise instead."""
    xp = backend.xp
    is_regular = xp.isfinite(xp.linalg.slogdet(backend.detach(x))[1])[..., None, None]
    identity = xp.eye(x.shape[-1], dtype=x.dtype, device=backend.device(x))
    return xp.where(is_regular, xp.linalg.inv(xp.where(is_regular, x, identity)), math.nan)
