"""The products that both the main namespace and `linalg` offer."""

from collections.abc import Sequence

from .. import _primitives as prims
from .._args import as_array, as_axes, as_axis, as_count
from .._args.scalars import describe
from .._backends import Backend
from .._call import Call, op
from .._shapes import extent
from .._types import Array, ArrayLike, Axes
from ._operands import array_pair


@op
def matmul(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute the matrix product ``x1 @ x2``, for matrices or stacks of them that broadcast.

    A vector counts as a row in `x1` and as a column in `x2`, and the result lacks that axis.

    Notes
    -----
    On PyTorch, xops adds bools, the unsigned dtypes wider than 8 bits, and integers on a GPU. On
    JAX, it asks for full precision, where a GPU or TPU would round the factors.
    """
    backend, x1, x2 = array_pair(call, x1, x2)
    return prims.matrix_product(backend, x1, x2)


@op
def matrix_transpose(call: Call, x: ArrayLike, /) -> Array:
    """Transpose each matrix in `x`, by swapping the last two axes."""
    backend, x = as_array(call, "x", x, 2)
    return backend.xp.matrix_transpose(x)


@op
def tensordot(call: Call, x1: ArrayLike, x2: ArrayLike, /, axes: int | Sequence[Axes] = 2) -> Array:
    """Contract `x1` with `x2`: multiply them, and sum over pairs of axes.

    An int `axes` pairs that many of the last axes of `x1` with the first ones of `x2`. Otherwise,
    `axes` holds two sequences: the axes of `x1`, and their partners in `x2`.

    Notes
    -----
    On PyTorch, xops adds bools, the unsigned dtypes wider than 8 bits, and integers on a GPU. On
    JAX, it asks for full precision, where a GPU or TPU would round the factors.
    """
    backend, x1, x2 = array_pair(call, x1, x2)
    if not isinstance(axes, (tuple, list)):
        count = as_count(call, "axes", axes)
        if count:
            as_axis(call, count - 1, min(x1.ndim, x2.ndim), "axes")
        axes1, axes2 = tuple(range(x1.ndim - count, x1.ndim)), tuple(range(count))
    elif len(axes) == 2:
        axes1, axes2 = (
            as_axes(call, axes[0], x1.ndim, "axes"),
            as_axes(call, axes[1], x2.ndim, "axes"),
        )
    else:
        raise call.value_error(f"axes must be a count or a pair, got {describe(axes)}")
    _check_contraction(call, x1, axes1, x2, axes2)
    return prims.tensor_product(backend, x1, x2, axes1, axes2)


@op
def vecdot(call: Call, x1: ArrayLike, x2: ArrayLike, /, axis: int = -1) -> Array:
    """Compute the dot product of the vectors along `axis` of `x1` and `x2`, conjugating `x1`.

    The other axes broadcast.

    Notes
    -----
    In float32 and narrower, xops keeps rounding errors from building up in long sums. On PyTorch,
    xops adds bools and the unsigned dtypes wider than 8 bits.
    """
    backend, x1, x2 = array_pair(call, x1, x2)
    if axis != -1 or not (x1.ndim and x1.shape == x2.shape):
        x1, x2 = vectors_last(call, backend, x1, x2, axis)
    return backend.xp.vecdot(x1, x2)


def vectors_last(
    call: Call, backend: Backend, x1: Array, x2: Array, axis: int
) -> tuple[Array, Array]:
    """Move `axis` of each array to the end, and check that the two have the same length."""
    if axis != -1 or not x1.ndim or not x2.ndim:
        x1 = backend.xp.moveaxis(x1, as_axis(call, axis, x1.ndim), -1)
        x2 = backend.xp.moveaxis(x2, as_axis(call, axis, x2.ndim), -1)
    if x1.shape[-1] != x2.shape[-1]:
        _check_contraction(call, x1, (-1,), x2, (-1,))
    return x1, x2


def _check_contraction(
    call: Call, x1: Array, axes1: Sequence[int], x2: Array, axes2: Sequence[int]
) -> None:
    # Checked here because some backends would broadcast a length of 1 instead of raising.
    lengths1, lengths2 = [extent(x1, axis) for axis in axes1], [extent(x2, axis) for axis in axes2]
    if lengths1 != lengths2 and None not in lengths1 + lengths2:
        raise call.value_error(f"the paired axes have different lengths: {lengths1} and {lengths2}")
