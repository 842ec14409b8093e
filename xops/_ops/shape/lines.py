"""Calling a user's function on each 1-d slice of an array."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axis, check_known_sizes
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike


@op
def apply_along_axis(
    call: Call,
    /,
    func1d: Callable[..., ArrayLike],
    axis: int,
    arr: ArrayLike,
    *args: Any,
    **kwargs: Any,
) -> Array:
    """Call a function on each 1-d slice along an axis, and stack the results.

    This is a Python loop, so prefer a function that takes `axis` where there is one.

    Parameters
    ----------
    func1d : callable
        Called as ``func1d(line, *args, **kwargs)`` on each 1-d slice. Every call must return the
        same shape.
    axis : int
        The axis along which the slices run.
    arr : array_like
        The array to slice.
    *args, **kwargs
        Further arguments for `func1d`.

    Returns
    -------
    array
        The shape of `arr`, with the axes of one result in place of `axis`. The dtypes of the
        results are promoted, where NumPy casts them all to that of the first.

    Raises
    ------
    TypeError
        If `func1d` is not callable, or `arr` or a result is not numeric.
    ValueError
        If another axis of `arr` is empty, so that there is no slice, or if the results differ in
        shape.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.vmap : Maps a function over an axis without a loop, on PyTorch, JAX and MLX.

    Examples
    --------
    >>> xops.apply_along_axis(lambda line: line[-1] - line[0], 1, [[1, 2, 4], [1, 3, 9]])
    array([3, 8])
    """
    backend, arr = as_array(call, "arr", arr)
    axis = as_axis(call, axis, arr.ndim)
    if not callable(func1d):
        raise call.type_error(f"func1d must be callable, got {describe(func1d)}")
    if 0 in (*arr.shape[:axis], *arr.shape[axis + 1 :]):
        raise call.value_error(
            f"arr of shape {tuple(arr.shape)} has no slice along axis {axis} to call func1d on"
        )
    return map_lines(call, backend, lambda line: func1d(line, *args, **kwargs), arr, axis)


def map_lines(
    call: Call, backend: Backend, function: Callable[[Array], ArrayLike], x: Array, axis: int
) -> Array:
    """Replace each 1-d slice along `axis` with `function`'s result. There must be at least one."""
    xp = backend.xp
    check_known_sizes(call, *[x.shape[each] for each in range(x.ndim) if each != axis])
    lines = xp.moveaxis(x, axis, -1)
    outer = tuple(lines.shape[:-1])
    lines = xp.reshape(lines, (math.prod(outer), x.shape[axis]))

    def stacked_results(lines: Sequence[Array]) -> Array:
        results = [function(line) for line in lines]
        return as_arrays(call, **{"the array": x, "the function's output": results})[1][1]

    stacked = prims.map_rows(backend, stacked_results, lines)
    stacked = xp.reshape(stacked, (*outer, *stacked.shape[1:]))
    inner = range(len(outer), stacked.ndim)
    return xp.permute_dims(stacked, (*range(axis), *inner, *range(axis, len(outer))))
