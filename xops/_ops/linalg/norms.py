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

    Unlike in NumPy, huge and tiny values are rescaled, so the result overflows or underflows only
    if the true norm does.

    Parameters
    ----------
    x : array_like
        The real or complex vectors or matrices.
    ord : float or {"fro", "nuc"}, optional
        The order. For vectors, it is any number. For matrices, it is "fro", "nuc", or 1, 2, inf or
        their negatives; "nuc", 2 and -2 take singular values, which waits for a GPU. The default is
        the root of the sum of squares: the Euclidean (L2) or Frobenius norm.
    axis : int or pair of int, optional
        The axis of the vectors, or the row and column axes of the matrices. By default all axes are
        used, and there must be one or two if `ord` is given.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.

    Returns
    -------
    array
        The norms, in the shape of `x` without `axis`. They are real, in the precision of `x`;
        integers and bools give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `ord` is neither a real number nor a string.
    ValueError
        If `ord` does not suit the number of axes, `axis` does not name one or two distinct axes, or
        the norm is a minimum over an empty axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.linalg.vector_norm : Takes any number of axes as one vector.
    xops.linalg.matrix_norm : Always uses the last two axes.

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

    An exactly singular matrix gives inf, or may give 0 if `p` is -2. One that holds NaN gives NaN.
    The call waits for a GPU.

    Parameters
    ----------
    x : array_like, shape (..., m, n)
        A matrix, or a stack of them. They must be square unless `p` is 2 or -2.
    p : {2, -2, 1, -1, inf, -inf, "fro", "nuc"}, optional
        The order of the matrix norm, as in `norm`. The default, 2, gives the ratio of the largest
        singular value to the smallest.

    Returns
    -------
    array
        One number for each matrix, of shape ``x.shape[:-2]``. They are real, in the precision of
        `x`; integers and bools give float64.

    Raises
    ------
    ValueError
        If `p` is not a matrix order, `x` has fewer than two dimensions, or the matrices are empty
        or not square when they must be. NumPy raises `LinAlgError` for bad shapes.

    See Also
    --------
    xops.linalg.svdvals : Gives all the singular values.
    xops.linalg.matrix_rank : Counts those that are not negligible.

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
    """The inverse, or all NaN for a singular matrix, where the backend's `inv` might raise."""
    xp = backend.xp
    is_regular = xp.isfinite(xp.linalg.slogdet(backend.detach(x))[1])[..., None, None]
    identity = xp.eye(x.shape[-1], dtype=x.dtype, device=backend.device(x))
    return xp.where(is_regular, xp.linalg.inv(xp.where(is_regular, x, identity)), math.nan)
