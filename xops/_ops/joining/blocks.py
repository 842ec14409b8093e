"""Assembling an array from nested lists of blocks."""

from typing import Any

from ..._args import check_known_sizes, promoted
from ..._args.placement import MAX_DIMENSIONS
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, Shape
from .._lifting import with_leading_axes


@op
def block(call: Call, arrays: Any) -> Array:
    """Assemble a new array from nested lists of blocks.

    The innermost lists are joined along the last axis, the lists of those along the axis before
    it, and so on. Blocks gain leading axes as needed, but do not broadcast. Only lists nest, and
    all to the same depth; tuples are refused.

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
    shape, corners = _layout(call, "arrays", arrays, by_name, ndim - depth)
    result = backend.shortcut("assemble", shape, corners, list(by_name.values()))
    return _joined(backend, "arrays", arrays, by_name, ndim - depth) if result is None else result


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


def _layout(
    call: Call, name: str, tree: Any, blocks: dict[str, Array], axis: int
) -> tuple[Shape, list[Shape]]:
    """The shape of the whole, and the index at which each block starts."""
    if not isinstance(tree, list):
        return tuple(blocks[name].shape), [(0,) * blocks[name].ndim]
    parts = [_layout(call, f"{name}[{i}]", item, blocks, axis + 1) for i, item in enumerate(tree)]
    first, length, corners = parts[0][0], 0, []
    for shape, own_corners in parts:
        if shape[:axis] != first[:axis] or shape[axis + 1 :] != first[axis + 1 :]:
            raise call.value_error(
                f"the items of {name} must match on every axis but {axis}, "
                f"got shapes {first} and {shape}"
            )
        corners += [(*corner[:axis], length, *corner[axis + 1 :]) for corner in own_corners]
        length += shape[axis]
    return (*first[:axis], length, *first[axis + 1 :]), corners


def _joined(backend: Backend, name: str, tree: Any, blocks: dict[str, Array], axis: int) -> Array:
    if not isinstance(tree, list):
        return blocks[name]
    parts = [
        _joined(backend, f"{name}[{i}]", item, blocks, axis + 1) for i, item in enumerate(tree)
    ]
    return backend.xp.concat(parts, axis=axis)
