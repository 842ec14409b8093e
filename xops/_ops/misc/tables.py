"""Arrays laid out from smaller ones."""

import math

from ... import _primitives as prims
from ..._args import (
    Place,
    as_array,
    as_axis,
    as_count,
    broadcast_shape,
    check_allocatable,
    check_ndim,
    each_named,
    locate,
    promoted,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import along
from ..._types import Array, ArrayLike, DTypeLike, Shape
from .._indices import update_indices
from .._lifting import with_leading_axes
from ..creation.matrices import dtype_or_float


@op
def one_hot(
    call: Call, x: ArrayLike, /, num_classes: int, *, dtype: DTypeLike | None = None, axis: int = -1
) -> Array:
    """Turn each class index into a vector that is 1 at that index and 0 elsewhere.

    Parameters
    ----------
    x : array_like of integers
        From 0 to ``num_classes - 1``: a check that waits for a GPU. Under tracing, any other
        index gives only zeros.
    num_classes : int
    dtype : dtype, optional
        By default, the backend's default float.
    axis : int
        Where the new axis goes in the result.

    Examples
    --------
    >>> xops.one_hot([2, 0], 3)
    array([[0., 0., 1.],
           [1., 0., 0.]])
    """
    backend, x = as_array(call, "x", x)
    xp, device = backend.xp, backend.device(x)
    count = as_count(call, "num_classes", num_classes)
    dtype = dtype_or_float(call, Place(backend, device), dtype)
    axis = as_axis(call, axis, x.ndim + 1)
    check_allocatable(call, "num_classes", (*x.shape, count))
    indices = update_indices(call, "x", backend, x, count, negative=False)[along(axis, None)]
    classes = xp.arange(count, dtype=indices.dtype, device=device)
    return backend.cast(indices == xp.reshape(classes, (count, *(1,) * (x.ndim - axis))), dtype)


@op
def block_diag(call: Call, *xs: ArrayLike) -> Array:
    """Put matrices corner to corner along the diagonal of a matrix of zeros.

    A vector or a scalar counts as one row. Stacks of matrices broadcast together.

    Examples
    --------
    >>> xops.block_diag([[1, 2], [3, 4]], 5)
    array([[1, 2, 0],
           [3, 4, 0],
           [0, 0, 5]])
    """
    if not xs:
        return locate(call, {}).backend.xp.zeros((1, 0))
    named = each_named(call, "xs", xs)
    backend, blocks = promoted(call, floating=False, **named)
    blocks = [with_leading_axes(x, 2) for x in blocks]
    stack: Shape = ()
    if any(x.ndim > 2 for x in blocks):
        stack = stack_shape(call, backend, dict(zip(named, blocks, strict=True)))
        blocks = [backend.xp.broadcast_to(x, (*stack, *x.shape[-2:])) for x in blocks]
    shape = (*stack, *[sum([x.shape[axis] for x in blocks]) for axis in (-2, -1)])
    check_allocatable(call, "xs", shape)
    return prims.block_diagonal(backend, blocks, shape)


def stack_shape(call: Call, backend: Backend, matrices: dict[str, Array]) -> Shape:
    """What the axes before the last two broadcast to."""
    zero = backend.xp.zeros(())
    stacks = {
        f"the stack of {name}": backend.xp.broadcast_to(zero, tuple(x.shape[:-2]))
        for name, x in matrices.items()
    }
    return broadcast_shape(call, **stacks)


@op
def cartesian_prod(call: Call, *xs: ArrayLike) -> Array:
    """List every way of taking one element from each vector, a row each, the last varying fastest.

    As in PyTorch, a single vector is returned as it is, and not as a column.

    Examples
    --------
    >>> xops.cartesian_prod([1, 2], [8, 9])
    array([[1, 8],
           [1, 9],
           [2, 8],
           [2, 9]])
    """
    named = each_named(call, "xs", xs)
    backend, vectors = promoted(call, floating=False, **named)
    xp = backend.xp
    for name, x in zip(named, vectors, strict=True):
        check_ndim(call, name, x, 1, 1)
    if len(vectors) == 1:
        return vectors[0]
    lengths = tuple([x.shape[0] for x in vectors])
    shape = (math.prod(lengths), len(vectors))
    check_allocatable(call, "xs", shape)
    last = len(vectors) - 1
    grids = [
        xp.broadcast_to(xp.reshape(x, (x.shape[0], *(1,) * (last - axis))), lengths)
        for axis, x in enumerate(vectors)
    ]
    return xp.reshape(xp.stack(grids, axis=-1), shape)
