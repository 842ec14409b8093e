"""Assembling an array from blocks."""

from typing import Any

from ... import _primitives as prims
from ..._args import (
    check_allocatable,
    check_known_sizes,
    each_named,
    locate,
    promoted,
)
from ..._args.placement import MAX_DIMENSIONS
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, Shape
from .._lifting import with_leading_axes
from .._stacks import stack_shape


@op
def block(call: Call, arrays: Any) -> Array:
    """Assemble an array, such as a block matrix, from nested lists of blocks.

    The innermost lists are joined along the last axis, the lists of those along the axis before it,
    and so on.

    Parameters
    ----------
    arrays : nested list of array_like
        The blocks, all at the same depth. They gain leading axes as needed, but do not broadcast.
        Only lists nest; tuples are refused.

    Returns
    -------
    array
        A new array, in the dtype that the blocks promote to. Its number of dimensions is the depth
        of the lists, or the most that any block has if that is greater.

    Raises
    ------
    TypeError
        If `arrays` is or holds a tuple or None, or a block is not numeric.
    ValueError
        If a list is empty, the depths differ, or the shapes of the blocks do not fit together.

    See Also
    --------
    xops.block_diag : Places blocks on the diagonal, with zeros elsewhere.
    xops.numpy.concat : Joins arrays along a single axis.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not widen the dtype: float32 stays float32, and an int
    that does not fit the arrays' integer dtype is a `ValueError`.

    Examples
    --------
    >>> xops.block([[np.eye(2), np.ones((2, 1))], [np.zeros(2), 5]])
    array([[1., 0., 1.],
           [0., 1., 1.],
           [0., 0., 5.]])
    """
    named: dict[str, ArrayLike] = {}
    depth = _collect(call, "arrays", arrays, named)
    backend, blocks = promoted(call, floating=False, **named)
    ndim = max(depth, *[x.ndim for x in blocks])
    by_name = {name: with_leading_axes(x, ndim) for name, x in zip(named, blocks, strict=True)}
    if depth == 0:
        return backend.xp.asarray(blocks[0], copy=True)
    check_known_sizes(call, *[length for x in blocks for length in x.shape])
    return _joined(call, backend, "arrays", arrays, by_name, ndim - depth)


def _collect(call: Call, name: str, tree: Any, named: dict[str, ArrayLike]) -> int:
    """Put each block in `named`, and return the depth of the lists."""
    if isinstance(tree, tuple) or tree is None:
        raise call.type_error(f"{name} must be a list or an array, got {type(tree).__name__}")
    if not isinstance(tree, list):
        named[name] = tree
        return 0
    if not tree:
        raise call.value_error(f"{name} must not be an empty list")
    if name.count("[") == MAX_DIMENSIONS:
        raise call.value_error(f"arrays is nested more than {MAX_DIMENSIONS} deep")
    depths = [_collect(call, f"{name}[{i}]", item, named) for i, item in enumerate(tree)]
    if min(depths) != max(depths):
        raise call.value_error(f"the items of {name} must be nested equally deep, got {depths}")
    return depths[0] + 1


def _joined(
    call: Call, backend: Backend, name: str, tree: Any, blocks: dict[str, Array], axis: int
) -> Array:
    if not isinstance(tree, list):
        return blocks[name]
    parts = [
        _joined(call, backend, f"{name}[{i}]", item, blocks, axis + 1)
        for i, item in enumerate(tree)
    ]
    first = tuple(parts[0].shape)
    for shape in [tuple(part.shape) for part in parts]:
        if shape[:axis] != first[:axis] or shape[axis + 1 :] != first[axis + 1 :]:
            raise call.value_error(
                f"the items of {name} must match on every axis but {axis}, "
                f"got shapes {first} and {shape}"
            )
    return backend.xp.concat(parts, axis=axis)


@op
def block_diag(call: Call, *xs: ArrayLike) -> Array:
    """Build a block diagonal matrix, with zeros outside the blocks.

    Parameters
    ----------
    *xs : array_like
        The blocks, from the top left down. A vector or a scalar counts as one row. Leading axes
        hold stacks of matrices, and broadcast together.

    Returns
    -------
    array
        Shape ``(..., total rows, total columns)``, in the dtype that the blocks promote to. With no
        blocks, the shape is ``(1, 0)``.

    Raises
    ------
    TypeError
        If a block is not numeric.
    ValueError
        If the leading axes do not broadcast.

    See Also
    --------
    xops.block : Assembles a matrix in which every block is given.
    xops.diag : Puts single elements on a diagonal.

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
