"""Norms of vectors and matrices, and condition numbers."""

import math
from typing import Any, Literal

from ..._args import as_axes, as_flag, as_real, check_ndim
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes
from .._precision import without_half
from .._slices import has_empty_slices, with_axes_kept
from .._ufuncs import ANY, operands

Order = float | Literal["fro", "nuc"] | None

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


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
    >>> xops.namespace(x).linalg.norm(x, axis=1)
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
        order = _matrix_order(call, "ord", ord)
    elif isinstance(ord, str):
        raise call.value_error(f"ord must be a number for vectors, got {ord!r}")
    else:
        order = as_real(call, "ord", ord)

    is_matrix = ord is not None and len(axes) == 2
    minimized = {-2: axes, -1: axes[1:], -math.inf: axes[:1]} if is_matrix else {-math.inf: axes}
    if has_empty_slices(x, minimized.get(order, ())):
        raise call.value_error(f"ord {order} takes a minimum, but x has shape {tuple(x.shape)}")
    with backend.quiet():
        norms = (_matrix_norm if is_matrix else _vector_norm)(
            backend, without_half(backend, x), order, axes
        )
    norms = backend.cast(norms, real)
    return with_axes_kept(norms, axes, x.ndim) if keepdims else norms


def _matrix_order(call: Call, name: str, order: Any) -> Any:
    order = (
        "fro" if order == "f" else order if isinstance(order, str) else as_real(call, name, order)
    )
    if order not in _MATRIX_ORDERS:
        wanted = "'fro', 'nuc', or 1, 2, inf or their negatives"
        raise call.value_error(f"{name} must be {wanted} for matrices, got {describe(order)}")
    return order


def _vector_norm(backend: Backend, x: Array, order: float, axes: tuple[int, ...]) -> Array:
    if order == 2 and (result := backend.shortcut("norm", x, axes)) is not None:
        return result
    xp, traits = backend.xp, backend.traits[x.dtype]
    if order == 0:
        return backend.cast(xp.count_nonzero(x, axis=axes), backend.dtypes[traits.component.name])
    sizes = xp.abs(x)
    if order == 1 or has_empty_slices(x, axes):
        return xp.sum(sizes, axis=axes) + (math.inf if order < 0 else 0.0)
    dominant = (xp.max if order > 0 else xp.min)(sizes, axis=axes)
    if math.isinf(order):
        return dominant
    dominant = backend.detach(dominant)
    reach = xp.abs(xp.log2(dominant))
    # Scaling rounds, so squares that are well within range go without: (5, 12) gives exactly 13.
    least_reach = traits.max_exponent / 4 if order == 2 else 0
    scale = xp.where((reach > least_reach) & (reach < math.inf), dominant, 1.0)
    scaled = xp.divide(sizes if traits.kind == "c" else x, with_axes_kept(scale, axes, x.ndim))
    total = xp.sum(scaled * scaled if order == 2 else xp.abs(scaled) ** order, axis=axes)
    # At 0, where the root has no finite slope, the gradient is taken to be 0.
    is_zero = total == 0
    total = xp.where(is_zero, 1.0, total)
    root = xp.sqrt(total) if order == 2 else total ** (1 / order)
    return xp.where(is_zero, 0.0 if order > 0 else math.inf, scale * root)


def _matrix_norm(backend: Backend, x: Array, order: Any, axes: tuple[int, ...]) -> Array:
    if order == "fro":
        return _vector_norm(backend, x, 2.0, axes)
    xp = backend.xp
    x = xp.moveaxis(x, axes, (-2, -1))
    if order in ("nuc", 2, -2):
        sizes = _singular_values(backend, x)
    else:
        sizes = xp.sum(xp.abs(x), axis=-1 if math.isinf(order) else -2)
    if order == "nuc" or sizes.shape[-1] == 0:
        return xp.sum(sizes, axis=-1)
    return (xp.max if order > 0 else xp.min)(sizes, axis=-1)


def _singular_values(backend: Backend, x: Array) -> Array:
    """All NaN for a matrix that is not finite, on which backends may raise instead."""
    xp = backend.xp
    if 0 in x.shape:
        return xp.sum(xp.abs(x), axis=-1)[..., : min(x.shape[-2:])]
    is_finite = xp.isfinite(x)
    values = xp.linalg.svdvals(xp.where(is_finite, x, 0.0))
    return xp.where(xp.all(is_finite, axis=(-2, -1))[..., None], values, math.nan)


@op
def cond(call: Call, x: ArrayLike, p: Order = None) -> Array:
    """Compute each matrix's condition number: its norm times the norm of its inverse.

    `p` is a matrix order of `norm`. With the default, 2, and with -2, the matrices need not be
    square. A singular matrix gives inf, and one that holds NaN gives NaN. It waits for a GPU.

    Examples
    --------
    >>> x = np.array([[1, 0], [0, 4]])
    >>> float(xops.namespace(x).linalg.cond(x))
    4.0
    """
    backend, (x,) = operands(call, ANY, x=x)
    check_ndim(call, "x", x, 2)
    order = 2 if p is None else _matrix_order(call, "p", p)
    rows, columns = x.shape[-2:]
    if rows == 0 or columns == 0 or (rows != columns and order not in (2, -2)):
        wanted = "non-empty" if order in (2, -2) else "non-empty square"
        raise call.value_error(f"x must hold {wanted} matrices, got shape {tuple(x.shape)}")
    xp, real = backend.xp, backend.dtypes[backend.traits[x.dtype].component.name]
    x, axes = without_half(backend, x), (x.ndim - 2, x.ndim - 1)
    with backend.quiet():
        if order in (2, -2):
            values = _singular_values(backend, x)
            ratio = (
                values[..., 0] / values[..., -1] if order == 2 else values[..., -1] / values[..., 0]
            )
        else:
            ratio = _matrix_norm(backend, x, order, axes)
            ratio = ratio * _matrix_norm(backend, _inverse(backend, x), order, axes)
    is_unbounded = xp.isnan(ratio) & ~xp.any(xp.isnan(x), axis=axes)
    return backend.cast(xp.where(is_unbounded, math.inf, ratio), real)


def _inverse(backend: Backend, x: Array) -> Array:
    """All NaN for a singular matrix, on which backends may raise instead."""
    if (inverse := backend.shortcut("inverse", x)) is not None:
        return inverse
    xp = backend.xp
    is_regular = xp.isfinite(xp.linalg.slogdet(backend.detach(x))[1])[..., None, None]
    identity = xp.eye(x.shape[-1], dtype=x.dtype, device=backend.device(x))
    return xp.where(is_regular, xp.linalg.inv(xp.where(is_regular, x, identity)), math.nan)
